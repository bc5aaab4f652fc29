import { Stack, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import type { Project } from "#core/contract/schemas/files.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { uploadInto } from "#src/state/add-files.ts";
import type { Incoming } from "#src/state/incoming.ts";
import { closeDialog } from "#src/state/panels.ts";
import { openProject } from "#src/state/project.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { useLacking, useSpace } from "#src/state/space.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import { useForm } from "#src/ui/use-form.ts";

const schema = z.object({ name });

/** Changes `project`, or else creates one and uploads what is `incoming` into it. */
export default function ProjectDialog({ project, incoming = [] }: { project?: Project; incoming?: Incoming[] }) {
  const { t } = useTranslation();
  const spaceId = useSpace().id;
  const lacking = useLacking("editor");
  const context = useSystemContext();
  const create = useWrite("createProject", ["project"], { quiet: true });
  const update = useWrite("updateProject", ["project"], { quiet: true });
  const files = incoming.flatMap(({ file }) => file ?? []);
  const [first] = incoming;
  // A dropped folder becomes the project, not a folder in it.
  const folder = incoming.every(({ folders }) => folders[0] === first?.folders[0]) ? first?.folders[0] : undefined;
  const form = useForm(
    schema,
    { name: project?.name ?? folder ?? files[0]?.name.replace(/\.[^.]*$/, "") ?? "" },
    { name: t("projects.name") },
  );
  const [system, setSystem] = useState(project?.system ?? null);
  const error = create.error ?? update.error;
  const pending = create.isPending || update.isPending;

  function submit() {
    const values = form.submit();
    if (!values || pending || lacking) return;
    if (project)
      return update.mutate({ params: { id: project.id }, body: { ...values, system } }, { onSuccess: closeDialog });
    const onSuccess = ({ id }: Project) => {
      closeDialog();
      openProject(id);
      attempt(
        uploadInto(
          id,
          incoming.map((each) => ({ ...each, folders: each.folders.slice(folder ? 1 : 0) })),
        ),
      );
    };
    create.mutate({ body: { ...values, spaceId, system } }, { onSuccess });
  }

  const footer = (
    <FormFooter onClose={closeDialog} loading={pending} disabled={lacking !== null}>
      {project ? t("common.save") : t("projects.create")}
    </FormFooter>
  );
  return (
    <Modal
      title={project ? t("projects.settings") : t("projects.new")}
      width="520px"
      onClose={closeDialog}
      onSubmit={submit}
      footer={footer}
    >
      <Stack asChild gap="4" minW="0">
        <fieldset disabled={lacking !== null}>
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
          {lacking && (
            <Message tone="info" boxed>
              {lacking}
            </Message>
          )}
          <Failure error={error} />
        </fieldset>
      </Stack>
    </Modal>
  );
}
