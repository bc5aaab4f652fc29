import { Box, chakra, Flex, Grid, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { areaContains } from "#core/geodesy/known-systems.ts";
import { type CoordinateSystem, LENGTH_UNITS } from "#core/geodesy/system.ts";
import { withAxesSwapped } from "#core/survey/road/convert-plan.ts";
import { pointName } from "#core/survey/road/main-points.ts";
import { NOTATIONS, POINT_NAMINGS } from "#core/survey/road/road.ts";
import { writeStation } from "#core/survey/road/stations.ts";
import { usePlacers } from "#src/features/roads/placing.ts";
import { useBinding } from "#src/features/roads/RoadMenu.tsx";
import type { OpenRoad } from "#src/features/roads/use-road.ts";
import { showWholeRoad } from "#src/features/roads/view.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { go, usePlace } from "#src/state/address.ts";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Facts, Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import { showToast } from "#src/ui/toast.ts";
import { Findings } from "./Findings.tsx";

/** A road is often carried on in the zone that it began in. */
const AREA_MARGIN_DEGREES = 1;

function Placement({ open: { road, design, change } }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const { system, plan } = road;
  const { place } = usePlacers(system);
  const start = design.elements[0];
  const landed = start && place(start);
  const isAway =
    start &&
    system?.kind === "projected" &&
    (!landed || (system.area && !areaContains(system.area, landed.east, landed.north, AREA_MARGIN_DEGREES)));
  function choose(chosen: CoordinateSystem | null) {
    if (chosen?.kind === "geographic") showToast({ type: "error", title: t("roads.needsGrid") });
    else change({ system: chosen, unit: chosen?.unit ?? design.unit }, "system");
  }
  function swap() {
    change({ plan: withAxesSwapped(plan, false) });
    showWholeRoad();
  }
  return (
    <Section title={t("systems.title")}>
      <SystemField {...useSystemContext()} value={system} onChange={choose} noneLabel={t("layers.notPlacedOption")} />
      {!system && (
        <SelectField
          label={t("systems.unit")}
          value={road.unit}
          options={LENGTH_UNITS.map((unit) => [unit, t(`units.name.${unit}`)])}
          onChange={(unit) => change({ unit })}
        />
      )}
      {isAway && (
        <>
          <Message tone="warning" boxed>
            {t("roads.outsideArea")}
          </Message>
          <QuietButton alignSelf="start" onClick={swap}>
            {t("roads.swapAxes")}
          </QuietButton>
        </>
      )}
    </Section>
  );
}

function LetteringFields({
  open: {
    road: { lettering },
    change,
  },
}: {
  open: OpenRoad;
}) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<string | null>(null);
  const isPrefix = (text: string) => /^(?:[A-Z][A-Z\d]{0,3})?K$|^$/.test(text);
  function typePrefix(text: string) {
    const prefix = text.trim().toUpperCase();
    setTyped(prefix);
    if (isPrefix(prefix)) change({ lettering: { ...lettering, prefix } }, "prefix");
  }
  return (
    <Section title={t("roads.lettering")}>
      <Grid templateColumns="repeat(2, minmax(0, 1fr))" gap="2" alignItems="start">
        <SelectField
          label={t("roads.notation")}
          value={lettering.notation}
          options={NOTATIONS.map((notation) => [
            notation,
            writeStation({ value: 1234.567 }, { ...lettering, notation }),
          ])}
          onChange={(notation) => change({ lettering: { ...lettering, notation } })}
        />
        <SelectField
          label={t("roads.sheet.points")}
          value={lettering.pointNames}
          options={POINT_NAMINGS.map((naming) => [
            naming,
            (["TS", "SC", "CS"] as const).map((kind) => pointName(kind, naming)).join(", "),
          ])}
          onChange={(pointNames) => change({ lettering: { ...lettering, pointNames } })}
        />
        {lettering.notation === "kilometre" && (
          <TextField
            label={t("roads.prefix")}
            placeholder="K, DK, AK"
            maxLength={5}
            value={typed ?? lettering.prefix}
            error={typed !== null && !isPrefix(typed) ? t("roads.prefixRule") : undefined}
            onChange={typePrefix}
            onBlur={() => setTyped(null)}
          />
        )}
      </Grid>
    </Section>
  );
}

function Uses({ open: { info } }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const [binding, projectId] = [useBinding(info), usePlace("project")];
  const { projects } = info;
  return (
    <Section title={projects.length > 0 ? t("roads.usedIn", { count: projects.length }) : t("roads.unused")}>
      <Box as="ul">
        {projects.map(({ id, name, trashed }) => (
          <li key={id}>
            {trashed || id === projectId ? (
              <Text>{trashed ? t("roads.inTrash", { name }) : name}</Text>
            ) : (
              <chakra.button
                type="button"
                color="accent.fg"
                cursor="pointer"
                textAlign="start"
                focusVisibleRing="outside"
                onClick={() => go({ project: id, road: info.id })}
              >
                {name}
              </chakra.button>
            )}
          </li>
        ))}
      </Box>
      {projectId && (
        <Flex>
          <QuietButton
            disabled={Boolean(binding.disabledReason)}
            title={binding.disabledReason ?? undefined}
            onClick={binding.run}
          >
            <binding.icon /> {binding.label}
          </QuietButton>
        </Flex>
      )}
    </Section>
  );
}

export function RoadTab({ open }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const { design, readOnly } = open;
  const { chainage, length, elements, unit } = design;
  return (
    <>
      <Findings design={design} />
      {!design.blocked && (
        <Section title={t("roads.sheet.plan")}>
          <Facts
            rows={[
              [t("roads.start"), chainage.textAt(0)],
              [t("roads.end"), chainage.textAt(length)],
              [`${t("roads.column.elements.length")}, ${t(`units.symbol.${unit}`)}`, length.toFixed(3)],
              [t("roads.method.elements"), elements.length],
            ]}
          />
        </Section>
      )}
      <Uses open={open} />
      <chakra.fieldset minW="0" disabled={readOnly !== null} title={readOnly ?? undefined}>
        <Placement open={open} />
        <LetteringFields open={open} />
      </chakra.fieldset>
    </>
  );
}
