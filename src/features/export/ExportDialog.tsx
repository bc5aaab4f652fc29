import { Box, Button, Stack, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import type { Project } from "#core/contract/schemas/files.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Format } from "#core/formats/format.ts";
import { WRITABLE_FORMATS } from "#core/formats/registry.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { TableLayout } from "#core/survey/read-settings.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { useWaitingEdits } from "#src/state/editing.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { isOnEarth } from "#src/state/map-focus.ts";
import { closeDialog } from "#src/state/panels.ts";
import { ExportLayout } from "#src/ui/ExportLayout.tsx";
import { columnsFor } from "#src/ui/export-layout.ts";
import { CheckField, TextField } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { Choices } from "./Choices.tsx";
import { ExportPlot, scaleOf, USUAL_PLOT } from "./ExportPlot.tsx";
import { ExportResult } from "./ExportResult.tsx";
import { ExportScope, useScopeChoice } from "./ExportScope.tsx";
import { useExport } from "./use-export.ts";

const schema = z.object({ name });

/** The layer's own system, so that the digits come back as they went in, unless the format needs a grid. */
function usualSystem(format: Format, { version }: Layer, project: Project): CoordinateSystem | null {
  const own = version.placement?.system ?? null;
  return own?.kind === "geographic" && format.systems === "grid" && project.system?.kind === "projected"
    ? project.system
    : own;
}

export default function ExportDialog({ project, layer }: { project: Project; layer: Layer }) {
  const { t } = useTranslation();
  const [state, send] = useExport();
  const systemContext = useSystemContext();
  const choice = useScopeChoice(layer);
  const { scope, count } = choice;
  const waitingEdits = useWaitingEdits(scope.layers.map(({ id }) => id));
  const attributeCount = useFeatureTable(layer.version).data?.attributes.length ?? 0;
  const form = useForm(schema, { name: layer.name }, { name: t("export.fileName") });
  const [format, setFormat] = useState(WRITABLE_FORMATS[0]!);
  const [chosenSystem, setSystem] = useState<CoordinateSystem | null>(null);
  const [layout, setLayout] = useState<Partial<TableLayout>>({});
  const [plot, setPlot] = useState(USUAL_PLOT);
  const [wantsLegacyCrs, setLegacyCrs] = useState(false);

  const { info, failure } = state.context;
  if (state.matches("written")) {
    return (
      <ExportResult
        info={info!}
        pointsAlone={scope.pointsAlone}
        failure={failure?.message}
        onSave={() => send({ type: "save" })}
        onEdit={() => send({ type: "edit" })}
      />
    );
  }

  const onEarth = scope.layers.every(({ version }) => isOnEarth(version));
  const lead = scope.layers.includes(layer) ? layer : (scope.layers[0] ?? layer);
  const system = chosenSystem ?? usualSystem(format, lead, project);
  const legacyCrs = format.takesLegacyCrs && wantsLegacyCrs;
  const inWgs84 = format.systems === "wgs84" && !legacyCrs;
  const [isDrawing, scale] = [format.holds === "drawing", scaleOf(plot)];
  const losesShapes = !scope.pointsAlone && (format.holds === "points" || (format.takesLayout && layout.columns));
  const ready = scope.layers.length > 0 && waitingEdits === 0 && !(isDrawing && scale === null);
  const geographic = system ? system.kind === "geographic" : lead.version.coordinates === "geographic";
  const columns = columnsFor(layout.columns, geographic, attributeCount);
  const busy = !state.matches("editing");

  function submit() {
    const values = form.submit();
    if (!values || !ready) return;
    const request = {
      ...values,
      projectId: project.id,
      format: format.id,
      layers: scope.request(choice),
      system: inWgs84 ? undefined : (system ?? undefined),
      legacyCrs,
      plot: isDrawing
        ? { scale: scale ?? undefined, labels: plot.labels, heightDecimals: plot.heightDecimals }
        : undefined,
      layout: format.takesLayout ? { ...layout, columns: layout.columns && columns } : undefined,
    };
    send({ type: "start", request });
  }
  function close() {
    send({ type: "cancel" });
    closeDialog();
  }

  const footer = (
    <>
      <Box flex="1" me="2">
        {busy && <ProgressBar label={t("export.title")} fraction={info?.job.progress || null} />}
      </Box>
      <QuietButton onClick={busy ? () => send({ type: "cancel" }) : close}>{t("common.cancel")}</QuietButton>
      <Button type="submit" loading={busy} disabled={!ready}>
        {t(scope.pointsAlone ? "export.count" : "export.countFeatures", { count })}
      </Button>
    </>
  );
  return (
    <Modal title={t("export.title")} width="720px" onClose={close} onSubmit={submit} footer={footer}>
      <Stack gap="4">
        <ExportScope choice={choice} />
        <Choices
          label={t("import.format")}
          columns={4}
          value={format.id}
          onChange={(id) => setFormat(WRITABLE_FORMATS.find((each) => each.id === id)!)}
          options={WRITABLE_FORMATS.map(({ id, name: title, extensions, systems }) => {
            const disabled = systems === "wgs84" && !onEarth;
            return { value: id, title, disabled, detail: disabled ? t("export.needsPlace") : `.${extensions[0]}` };
          })}
        />
        <Group title={t("systems.title")}>
          {inWgs84 || !system ? (
            <Text color="fg.muted">
              {inWgs84
                ? t(format.takesLegacyCrs ? "export.usuallyWgs84" : "export.alwaysWgs84", { format: format.name })
                : t("export.asWritten")}
            </Text>
          ) : (
            <SystemField
              {...systemContext}
              horizontalOnly
              value={system}
              onChange={setSystem}
              noneLabel={t("export.ownSystem")}
            />
          )}
          {format.takesLegacyCrs && (
            <CheckField label={t("export.legacyCrs")} checked={wantsLegacyCrs} onChange={setLegacyCrs} />
          )}
        </Group>
        {isDrawing && <ExportPlot plot={plot} inFeet={system !== null && system.unit !== "metre"} onChange={setPlot} />}
        {format.takesLayout && (
          <ExportLayout
            layout={{ ...layout, columns }}
            geographic={geographic}
            attributeCount={attributeCount}
            text={format.mediaType.startsWith("text/")}
            onChange={(change) => setLayout({ ...layout, ...change })}
          />
        )}
        {!scope.pointsAlone && (losesShapes || format.takesLayout) && (
          <Message tone={losesShapes ? "warning" : "info"}>
            {t(losesShapes ? "export.pointsOnly" : "export.withWkt")}
          </Message>
        )}
        {waitingEdits > 0 && <Message tone="warning">{t("export.waitingEdits", { count: waitingEdits })}</Message>}
        <TextField {...form.field("name")} autoComplete="off" />
        {failure && (
          <Message tone="error" boxed>
            {failure.message}
          </Message>
        )}
        {info?.job.status === "failed" && <Notes notes={info.notes} boxed />}
      </Stack>
    </Modal>
  );
}
