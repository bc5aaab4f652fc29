import { Grid } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { WRITABLE_FORMATS } from "#core/formats/registry.ts";
import { MOST_PLOT_SCALE } from "#core/survey/plot.ts";
import { HeightFields } from "#src/features/roads/HeightFields.tsx";
import { StationField } from "#src/features/roads/StationField.tsx";
import type { OpenRoad } from "#src/features/roads/use-road.ts";
import { ExportLayout } from "#src/ui/ExportLayout.tsx";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { type ExportChoices, STAKE_ATTRIBUTES } from "./use-export-choices.ts";

const PAIRS = { templateColumns: "repeat(2, minmax(0, 1fr))", gap: "2", alignItems: "start" };

interface Props {
  open: OpenRoad;
  choices: ExportChoices;
}

/** The fields of what is chosen for export. */
export function ExportOptions({ open, choices }: Props) {
  const { t } = useTranslation();
  const { choice, otherSystem } = choices;
  return (
    <>
      {choice === "stakes" && <StakeOptions open={open} choices={choices} />}
      {(choice === "dxf" || choice === "kml") && <DrawingOptions choices={choices} />}
      {otherSystem && (
        <Tick choices={choices} name="inProject" label={t("roads.export.inProject", { name: otherSystem.name })} />
      )}
    </>
  );
}

function StakeOptions({ open, choices }: Props) {
  const { t } = useTranslation();
  const { design } = open;
  const { fields, interval, offsets, areOffsetsRead, from, to, chosen, format, layout, columns, system } = choices;
  return (
    <>
      <Grid {...PAIRS}>
        <TextField {...interval.field} inputMode="decimal" />
        <TextField
          {...fields.read(
            "offsets",
            fields.inUnit(t("roads.field.offsets")),
            offsets,
            !areOffsetsRead && t("roads.offsetsHelp"),
          ).field}
          title={t("roads.offsetsHelp")}
          dir="ltr"
        />
        <StationField read={from} design={design} usual={0} />
        <StationField read={to} design={design} usual={design.length} />
      </Grid>
      <Tick choices={choices} name="mainPoints" label={t("roads.export.mainPoints")} />
      {open.road.templates.length > 0 && <Tick choices={choices} name="edges" label={t("roads.export.edges")} />}
      <HeightFields open={open} fields={fields} chosen={chosen} />
      <SelectField
        label={t("import.format")}
        value={format.id}
        options={WRITABLE_FORMATS.map(({ id, name }) => [id, name])}
        onChange={choices.setFormat}
      />
      {format.takesLayout && (
        <ExportLayout
          layout={{ ...layout, columns }}
          geographic={system?.kind === "geographic"}
          attributeCount={STAKE_ATTRIBUTES}
          text={format.mediaType.startsWith("text/")}
          onChange={(change) => choices.setLayout({ ...layout, ...change })}
        />
      )}
    </>
  );
}

function DrawingOptions({ choices: { fields, interval, scale } }: { choices: ExportChoices }) {
  const { t } = useTranslation();
  return (
    <Grid {...PAIRS}>
      <TextField {...interval.field} label={fields.inUnit(t("roads.export.ticks"))} inputMode="decimal" />
      <TextField
        {...fields.read(
          "scale",
          t("roads.field.scale"),
          scale,
          !scale && t("roads.export.scaleRule", { most: MOST_PLOT_SCALE }),
        ).field}
      />
    </Grid>
  );
}

function Tick({
  choices,
  name,
  label,
}: {
  choices: ExportChoices;
  name: keyof ExportChoices["ticked"];
  label: string;
}) {
  const { ticked, setTicked } = choices;
  return (
    <CheckField
      label={label}
      checked={ticked[name]}
      onChange={(checked) => setTicked({ ...ticked, [name]: checked })}
    />
  );
}
