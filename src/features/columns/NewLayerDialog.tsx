import { Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import type { Project } from "#core/contract/schemas/files.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { go, placeOf } from "#src/state/address.ts";
import { createLayer } from "#src/state/editing.ts";
import { closeDialog, type TemplateFile } from "#src/state/panels.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import { askedOf, type ColumnDraft, draftOf, problemOf } from "./column-drafts.ts";
import { ColumnList } from "./ColumnList.tsx";
import { loadTemplate, useTemplates } from "./layer-templates.ts";
import { useTargetProjects } from "./use-target-projects.ts";

/** With no project open, as in the folder of templates, it asks which one the layer is for. */
export default function NewLayerDialog({
  project: open,
  template: given,
}: {
  project?: Project;
  template?: TemplateFile;
}) {
  const { t } = useTranslation();
  const { files } = useTemplates();
  const targets = useTargetProjects(!open);
  const context = useSystemContext();
  const active = useActiveLayer()?.version;
  const [name, setName] = useState("");
  const [projectId, setProjectId] = useState<string>();
  const [chosenSystem, setSystem] = useState<CoordinateSystem | null>();
  const [drafts, setDrafts] = useState<ColumnDraft[]>([]);
  const [submitted, setSubmitted] = useState(false);
  const project = open ?? targets.find(({ id }) => id === projectId) ?? targets[0];
  // Beside a layer that is not placed, a new one shares its plain grid.
  const usual = project?.system ?? (active ? (active.placement?.system ?? null) : WGS84);
  const system = chosenSystem === undefined ? usual : chosenSystem;

  const template = useMutation({
    mutationFn: loadTemplate,
    onSuccess(loaded) {
      setDrafts(loaded.columns.map(draftOf));
      setName((typed) => typed || loaded.name);
    },
  });
  const { mutate: startFrom } = template;
  useEffect(() => given && startFrom(given), [given, startFrom]);

  const create = useMutation({
    mutationFn: ({ id }: Project) =>
      createLayer(
        { projectId: id, name: name.trim(), system, setup: { columns: askedOf(drafts) }, style: template.data?.style },
        { quiet: true },
      ),
    onSuccess(layer) {
      closeDialog();
      go({
        project: layer.projectId,
        layer: layer.id,
        ...(placeOf("project") !== layer.projectId && { drawer: "/map" }),
      });
    },
  });
  function submit() {
    setSubmitted(true);
    const isSound = name.trim() && !drafts.some((draft) => problemOf(t, draft, drafts));
    if (project && isSound && !create.isPending && !template.isPending) create.mutate(project);
  }
  function choose(versionId: string) {
    const file = files.find(({ version }) => version.id === versionId);
    if (file) return startFrom(file);
    template.reset();
    setDrafts([]);
  }

  const footer = (
    <FormFooter onClose={closeDialog} disabled={!project} loading={create.isPending || template.isPending}>
      {t("columns.create")}
    </FormFooter>
  );
  return (
    <Modal title={t("columns.newLayer")} width="520px" onClose={closeDialog} onSubmit={submit} footer={footer}>
      <Stack gap="4">
        <TextField
          data-autofocus
          label={t("columns.layerName")}
          error={submitted && !name.trim() ? t("columns.needsName") : undefined}
          maxLength={LIMITS.nameLength}
          value={name}
          onChange={setName}
        />
        {!open && (
          <SelectField
            label={t("columns.project")}
            help={project ? undefined : t("columns.noProject")}
            value={project?.id ?? ""}
            options={targets.map(({ id, title }) => [id, title])}
            onChange={setProjectId}
          />
        )}
        <SelectField
          label={t("columns.template.label")}
          help={files.length === 0 ? t("columns.template.noneSaved") : undefined}
          value={template.variables?.version.id ?? ""}
          options={[
            ["", t("columns.template.none")],
            ...files.map((file) => [file.version.id, file.name.replace(/\.json$/i, "")] as const),
          ]}
          onChange={choose}
        />
        <Failure error={template.error} />
        <Group title={t("columns.title")}>
          <ColumnList drafts={drafts} onChange={setDrafts} showProblems={submitted} />
        </Group>
        <Group title={t("columns.system")}>
          <SystemField {...context} value={system} onChange={setSystem} noneLabel={t("layers.notPlacedOption")} />
        </Group>
        <Failure error={create.error} />
      </Stack>
    </Modal>
  );
}
