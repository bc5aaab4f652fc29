import { Button, Flex, Grid, Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { Download, Layers } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { RoadExportRequest } from "#core/contract/schemas/roads.ts";
import { formatById, FORMATS } from "#core/formats/registry.ts";
import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import { MOST_PLOT_SCALE, parsePlotScale } from "#core/survey/plot.ts";
import type { TableLayout } from "#core/survey/read-settings.ts";
import { readOffsets } from "#core/survey/road/cells.ts";
import type { StakeOrder } from "#core/survey/road/stake-list.ts";
import { HeightFields, useHeights } from "#src/features/roads/HeightFields.tsx";
import { StationField } from "#src/features/roads/StationField.tsx";
import { useFields } from "#src/features/roads/use-fields.ts";
import { type OpenRoad, useSay } from "#src/features/roads/use-road.ts";
import { useProject } from "#src/state/project.ts";
import { columnsFor } from "#src/ui/export-layout.ts";
import { ExportLayout } from "#src/ui/ExportLayout.tsx";
import { Failure } from "#src/ui/Failure.tsx";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { downloadRoad, saveStakesAsLayer } from "./export-files.ts";
import { AuditNotice } from "./Findings.tsx";

const CHOICES = ["stakes", "landxml", "dxf", "kml", "curves", "road"] as const;
type Choice = (typeof CHOICES)[number];

const WRITABLE = FORMATS.filter((format) => format.loadWriter);
/** Station, offset, azimuth and what the height is of. */
const STAKE_ATTRIBUTES = 4;
const PAIRS = { templateColumns: "repeat(2, minmax(0, 1fr))", gap: "2", alignItems: "start" };

const scrollTo = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

export function ExportTab({ open }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const { road, design, readOnly } = open;
  const [say, project, fields] = [useSay(), useProject().data, useFields(open)];
  const chosen = useHeights(open, fields);
  const [wanted, setChoice] = useState<Choice>("stakes");
  const [formatId, setFormat] = useState("csv");
  const [layout, setLayout] = useState<Partial<TableLayout>>({});
  const [ticked, setTicked] = useState({ mainPoints: true, edges: false, inProject: false });
  const offered = CHOICES.filter((each) => each !== "kml" || road.system?.kind === "projected");
  const choice = design.blocked ? "road" : wanted;
  const format = formatById(choice === "stakes" ? formatId : choice)!;

  const [interval, from, to] = [fields.length("interval", 0.001), fields.station("from"), fields.station("to")];
  const offsets = readOffsets(fields.forms.offsets, fields.spelling);
  const areOffsetsRead =
    offsets.every(Number.isFinite) && offsets.length <= 100 && (offsets.length > 0 || ticked.edges);
  const scale = parsePlotScale(fields.forms.scale);
  const order: StakeOrder | null =
    from.value !== null && to.value !== null && areOffsetsRead && interval.value > 0
      ? {
          interval: interval.value,
          offsets,
          edges: ticked.edges,
          mainPoints: ticked.mainPoints,
          from: from.value,
          to: to.value,
        }
      : null;
  const other = project?.system && road.system && !sameCoordinates(project.system, road.system) ? project.system : null;
  const mayConvert = other && (choice === "dxf" || (choice === "stakes" && format.systems !== "wgs84"));
  const system = (mayConvert && ticked.inProject && other) || undefined;
  const columns = columnsFor(layout.columns, system?.kind === "geographic", STAKE_ATTRIBUTES);

  function requestOf(): RoadExportRequest | null {
    if (choice === "curves" || choice === "road") return { content: choice };
    if (choice === "landxml") return { content: "alignment", format: choice };
    if (choice !== "stakes")
      return scale && interval.value > 0
        ? { content: "alignment", format: choice, system, interval: interval.value, scale }
        : null;
    if (!order || !chosen.heights) return null;
    const heights = {
      depth: chosen.heights.depth,
      slope: chosen.heights.slope,
      surfaceVersionId: chosen.layer?.version.id,
    };
    return {
      content: choice,
      format: formatId,
      system,
      ...order,
      ...heights,
      layout: { ...layout, columns: layout.columns && columns },
    };
  }
  const request = requestOf();

  const exporting = useMutation({
    async mutationFn(asLayer: boolean) {
      if (asLayer) {
        const { name, notes } = await saveStakesAsLayer(open, project!.id, order!, chosen.heights!, say);
        return { text: t("roads.export.layerMade", { name }), notes };
      }
      const { fileName, notes } = await downloadRoad(t, open, request!);
      return { text: t("roads.export.saved", { name: fileName }), notes };
    },
  });
  const tick = (name: keyof typeof ticked, label: string) => (
    <CheckField
      label={label}
      checked={ticked[name]}
      onChange={(checked) => setTicked({ ...ticked, [name]: checked })}
    />
  );

  return (
    <>
      <AuditNotice design={design} />
      <Stack gap="3" px="4" py="3" onChange={() => exporting.isPending || exporting.reset()}>
        <SelectField
          label={t("roads.export.what")}
          value={choice}
          options={(design.blocked ? (["road"] as const) : offered).map((each) => [
            each,
            t(`roads.export.choice.${each}`),
          ])}
          help={t(`roads.export.help.${choice}`)}
          onChange={setChoice}
        />
        {choice === "stakes" && (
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
            {tick("mainPoints", t("roads.export.mainPoints"))}
            {road.templates.length > 0 && tick("edges", t("roads.export.edges"))}
            <HeightFields open={open} fields={fields} chosen={chosen} />
            <SelectField
              label={t("import.format")}
              value={formatId}
              options={WRITABLE.map(({ id, name }) => [id, name])}
              onChange={setFormat}
            />
            {format.takesLayout && (
              <ExportLayout
                layout={{ ...layout, columns }}
                geographic={system?.kind === "geographic"}
                attributeCount={STAKE_ATTRIBUTES}
                text={format.mediaType.startsWith("text/")}
                onChange={(change) => setLayout({ ...layout, ...change })}
              />
            )}
          </>
        )}
        {(choice === "dxf" || choice === "kml") && (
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
        )}
        {mayConvert && tick("inProject", t("roads.export.inProject", { name: other.name }))}
        <Flex gap="2" wrap="wrap">
          <Button disabled={!request} loading={exporting.isPending} onClick={() => exporting.mutate(false)}>
            <Download /> {t("roads.export.download")}
          </Button>
          {choice === "stakes" && project && !readOnly && (
            <QuietButton disabled={!request || exporting.isPending} onClick={() => exporting.mutate(true)}>
              <Layers /> {t("roads.export.asLayer")}
            </QuietButton>
          )}
        </Flex>
        <Failure error={exporting.error} />
        {exporting.data && (
          <Stack ref={scrollTo} role="status" gap="2">
            <Message tone="success">{exporting.data.text}</Message>
            <Notes notes={exporting.data.notes} />
          </Stack>
        )}
      </Stack>
    </>
  );
}
