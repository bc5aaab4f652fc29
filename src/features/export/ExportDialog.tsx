import { Box, Button, Stack, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import type { Project } from "#core/contract/schemas/files.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Format } from "#core/formats/format.ts";
import { FORMATS } from "#core/formats/registry.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { TableLayout } from "#core/survey/read-settings.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { isOnEarth } from "#src/state/map-focus.ts";
import { closeDialog } from "#src/state/panels.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { Choices } from "./Choices.tsx";
import { columnsFor } from "./export-layout.ts";
import { ExportLayout } from "./ExportLayout.tsx";
import { ExportResult } from "./ExportResult.tsx";
import { useExport } from "./use-export.ts";
import { type ScopeName, useScopes } from "./use-scopes.ts";

const WRITABLE = FORMATS.filter((format) => format.loadWriter);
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
  const scopes = useScopes(layer);
  const attributeCount = useFeatureTable(layer.version).data?.attributes.length ?? 0;
  const form = useForm(schema, { name: layer.name }, { name: t("export.fileName") });
  // One picked point is more often being looked at than meant for a file of its own.
  const [scopeName, setScope] = useState<ScopeName>(
    (scopes.selected?.count ?? 0) > 1 ? "selected" : scopes.filtered ? "filtered" : "all",
  );
  const [format, setFormat] = useState(WRITABLE[0]!);
  const [chosenSystem, setSystem] = useState<CoordinateSystem | null>(null);
  const [layout, setLayout] = useState<Partial<TableLayout>>({});

  const { info, failure } = state.context;
  if (state.matches("written")) {
    return (
      <ExportResult
        info={info!}
        failure={failure?.message}
        onSave={() => send({ type: "save" })}
        onEdit={() => send({ type: "edit" })}
      />
    );
  }

  const scope = scopes[scopeName] ?? scopes.all!;
  const onEarth = scope.layers.every(({ version }) => isOnEarth(version));
  const system = chosenSystem ?? usualSystem(format, layer, project);
  const geographic = system ? system.kind === "geographic" : layer.version.coordinates === "geographic";
  const columns = columnsFor(layout.columns, geographic, attributeCount);
  const busy = !state.matches("editing");

  function submit() {
    const values = form.submit();
    if (!values) return;
    const request = {
      ...values,
      projectId: project.id,
      format: format.id,
      layers: scope.request(),
      system: format.systems === "wgs84" ? undefined : (system ?? undefined),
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
      <Button type="submit" loading={busy}>
        {t("export.count", { count: scope.count })}
      </Button>
    </>
  );
  return (
    <Modal title={t("export.title")} width="720px" onClose={close} onSubmit={submit} footer={footer}>
      <Stack gap="4">
        <Choices
          label={t("export.from", { name: layer.name })}
          columns={4}
          value={scopeName}
          onChange={setScope}
          options={(Object.keys(scopes) as ScopeName[]).map((each) => ({
            value: each,
            title: t(`export.scope.${each}`),
            detail: scopes[each] ? t("layers.pointCount", { count: scopes[each].count }) : t(`export.noScope.${each}`),
            disabled: !scopes[each]?.count,
          }))}
        />
        <Choices
          label={t("import.format")}
          columns={WRITABLE.length}
          value={format.id}
          onChange={(id) => setFormat(WRITABLE.find((each) => each.id === id)!)}
          options={WRITABLE.map(({ id, name: title, extensions, systems }) => {
            const disabled = systems === "wgs84" && !onEarth;
            return { value: id, title, disabled, detail: disabled ? t("export.needsPlace") : `.${extensions[0]}` };
          })}
        />
        <Group title={t("systems.title")}>
          {format.systems === "wgs84" || !system ? (
            <Text color="fg.muted">
              {format.systems === "wgs84" ? t("export.alwaysWgs84", { format: format.name }) : t("export.asWritten")}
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
        </Group>
        {format.takesLayout && (
          <ExportLayout
            layout={{ ...layout, columns }}
            geographic={geographic}
            attributeCount={attributeCount}
            text={format.mediaType.startsWith("text/")}
            onChange={(change) => setLayout({ ...layout, ...change })}
          />
        )}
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
