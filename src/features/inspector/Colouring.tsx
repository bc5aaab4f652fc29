import { chakra, Flex, Grid, Stack, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { classesOf } from "#core/survey/style/classes.ts";
import { CLASS_LIMITS, type Colouring as Rule, RAMP_NAMES } from "#core/survey/style/layer-style.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { useRestyle } from "#src/state/project.ts";
import { classTitle } from "#src/ui/class-title.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { SelectField } from "#src/ui/fields.tsx";
import { useStyleColumns } from "#src/ui/style-columns.ts";
import { ColourInput } from "#src/ui/ColourInput.tsx";
import { Colours } from "./Colours.tsx";

const WAYS = ["file", "layer", "category", "range"] as const;
const COUNTS = Array.from({ length: CLASS_LIMITS.most - CLASS_LIMITS.least + 1 }, (_, i) =>
  String(CLASS_LIMITS.least + i),
);
const MOST_CHOSEN = 200;

export function Colouring({ layer }: { layer: Layer }) {
  const { t, i18n } = useTranslation();
  const restyle = useRestyle();
  const table = useFeatureTable(layer.version).data;
  const columns = useStyleColumns(table);
  const { colouring: rule = { by: "file" } } = layer.style;
  const classes = table && classesOf(table, rule, rulerOfLayer(layer.version))?.list.filter(({ count }) => count > 0);
  const set = (colouring: Rule) => restyle(layer, { colouring });
  const named = <Name extends string>(area: string, names: readonly Name[]) =>
    names.map((name) => [name, t(`projectMap.${area}.${name}`)] as const);

  function start(by: (typeof WAYS)[number]) {
    const hasCodes = table?.codes.bytes.length;
    if (by === "category") set({ by, column: hasCodes ? "code" : (columns[3]?.[0] ?? "code") });
    else if (by === "range") set({ by, column: "height", classes: 5, breaks: "equal", ramp: "terrain" });
    else set({ by });
  }
  function recolour(value: string, colour: string) {
    if (rule.by === "category")
      set({ ...rule, colours: [...new Map(rule.colours).set(value, colour)].slice(-MOST_CHOSEN) });
  }
  return (
    <>
      <SelectField label={t("projectMap.colourBy")} value={rule.by} options={named("by", WAYS)} onChange={start} />
      {"column" in rule ? (
        <SelectField
          label={t("projectMap.byColumn")}
          value={rule.column}
          options={columns.some(([key]) => key === rule.column) ? columns : [[rule.column, "—"], ...columns]}
          onChange={(column) => set({ ...rule, column })}
        />
      ) : (
        <Colours layer={layer} />
      )}
      {rule.by === "range" && (
        <Grid templateColumns="minmax(0, 1fr) minmax(0, 2fr)" gap="2">
          <SelectField
            label={t("projectMap.classes")}
            value={String(rule.classes)}
            options={COUNTS.map((count) => [count, count])}
            onChange={(count) => set({ ...rule, classes: Number(count) })}
          />
          <SelectField
            label={t("projectMap.breaksTitle")}
            value={rule.breaks}
            options={named("breaks", ["equal", "quantile"] as const)}
            onChange={(breaks) => set({ ...rule, breaks })}
          />
          <chakra.div gridColumn="1 / -1">
            <SelectField
              label={t("projectMap.rampTitle")}
              value={rule.ramp}
              options={named("ramp", RAMP_NAMES)}
              onChange={(ramp) => set({ ...rule, ramp })}
            />
          </chakra.div>
        </Grid>
      )}
      {classes && (
        <Stack as="ul" gap="1">
          {classes.map((each, i) => (
            <Flex as="li" key={i} align="center" gap="2">
              <ColourInput
                label={classTitle(t, each, classes)}
                colour={each.colour}
                onChange={each.kind === "value" ? (colour) => recolour(each.value, colour) : undefined}
              />
              <Text flex="1" truncate>
                {classTitle(t, each, classes)}
              </Text>
              <Text textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums">
                {each.count.toLocaleString(i18n.language)}
              </Text>
            </Flex>
          ))}
        </Stack>
      )}
    </>
  );
}
