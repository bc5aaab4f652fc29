import { Button, Stack, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import type { Project } from "#core/contract/schemas/files.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { closeDialog } from "#src/state/panels.ts";
import { openProject } from "#src/state/project.ts";
import { useWrite } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";
import { uploads } from "#src/state/uploads.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import { useForm } from "#src/ui/use-form.ts";

const schema = z.object({ name });

/** Changes `project`, or else creates one and uploads `files` into it. */
export default function ProjectDialog({ project, files = [] }: { project?: Project; files?: File[] }) {
  const { t } = useTranslation();
  const spaceId = useSpace().id;
  const context = useSystemContext();
  const create = useWrite("createProject", ["project"], { quiet: true });
  const update = useWrite("updateProject", ["project"], { quiet: true });
  const form = useForm(
    schema,
    { name: project?.name ?? files[0]?.name.replace(/\.[^.]*$/, "") ?? "" },
    { name: t("projects.name") },
  );
  const [system, setSystem] = useState(project?.system ?? null);
  const error = create.error ?? update.error;
  const pending = create.isPending || update.isPending;

  function submit() {
    const values = form.submit();
    if (!values || pending) return;
    if (project)
      return update.mutate({ params: { id: project.id }, body: { ...values, system } }, { onSuccess: closeDialog });
    const onSuccess = ({ id }: Project) => {
      closeDialog();
      openProject(id);
      if (files.length > 0) uploads.add(files, id);
    };
    create.mutate({ body: { ...values, spaceId, system } }, { onSuccess });
  }

  const footer = (
    <>
      <QuietButton onClick={closeDialog}>{t("common.cancel")}</QuietButton>
      <Button type="submit" loading={pending}>
        {project ? t("common.save") : t("projects.create")}
      </Button>
    </>
  );
  return (
    <Modal
      title={project ? t("projects.settings") : t("projects.new")}
      width="520px"
      onClose={closeDialog}
      onSubmit={submit}
      footer={footer}
    >
      <Stack gap="4">
        {files.length > 0 && (
          <Message tone="info" boxed>
            {t("projects.forFiles", { count: files.length })}
          </Message>
        )}
        <TextField {...form.field("name")} data-autofocus autoComplete="off" />
        <Stack gap="1">
          <Text textStyle="caption" color="fg.muted" fontWeight="medium">
            {t("systems.title")}
          </Text>
          <SystemField {...context} value={system} onChange={setSystem} noneLabel={t("projects.noSystem")} />
          <Text textStyle="caption" color="fg.muted" mt="1">
            {project ? t("projects.systemChangeHelp") : t("projects.systemHelp")}
          </Text>
        </Stack>
        {error && (
          <Message tone="error" boxed>
            {error.message}
          </Message>
        )}
      </Stack>
    </Modal>
  );
}
