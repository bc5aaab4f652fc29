import { Button, Stack, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Entry } from "#core/contract/schemas/folders.ts";
import { placeOf } from "#src/state/address.ts";
import { openProject, useProjects } from "#src/state/project.ts";
import { loadSystem } from "#src/state/saved-systems.ts";
import { useWrite } from "#src/state/server-data.ts";
import { systemTitle } from "#src/ui/coordinates.ts";
import { SelectField } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { closeFileDialog } from "./file-dialogs.ts";

export function ApplySystemDialog({ entry: { version } }: { entry: Entry }) {
  const { t } = useTranslation();
  const saved = useQuery({ queryKey: ["savedSystem", version!.id], queryFn: () => loadSystem(version!.id) });
  const projects = useProjects().data ?? [];
  const update = useWrite("updateProject", ["project"]);
  // Never the first in the list: one click would change a project that the user had not thought of.
  const [chosenId, choose] = useState(placeOf("project"));
  const project = projects.find(({ id }) => id === chosenId);
  const inUse = project && JSON.stringify(project.system) === JSON.stringify(saved.data);
  const help = inUse
    ? t("files.hasSystem")
    : project?.system
      ? t("files.replacesSystem", { name: systemTitle(project.system) })
      : undefined;

  function apply() {
    if (!project || !saved.data || inUse) return;
    update.mutate(
      { params: { id: project.id }, body: { system: saved.data } },
      {
        onSuccess({ id, name }) {
          showToast({ type: "success", title: t("files.action.systemChanged", { subject: name }) });
          closeFileDialog();
          openProject(id);
        },
      },
    );
  }
  const footer = (
    <>
      <QuietButton onClick={closeFileDialog}>{t("common.cancel")}</QuietButton>
      <Button loading={update.isPending} disabled={!project || !saved.data || inUse} onClick={apply}>
        {t("systems.use")}
      </Button>
    </>
  );
  return (
    <Modal title={t("files.applySystem")} onClose={closeFileDialog} footer={footer}>
      <Loaded query={saved}>
        {(system) => (
          <Stack gap="3">
            <Message tone="success" boxed>
              {systemTitle(system)}
            </Message>
            {projects.length > 0 ? (
              <SelectField
                label={t("files.kind.project")}
                value={project?.id ?? ""}
                help={help}
                options={[["", t("files.chooseProject")], ...projects.map(({ id, name }) => [id, name] as const)]}
                onChange={choose}
              />
            ) : (
              <Text>{t("projects.empty")}</Text>
            )}
            <Text color="fg.muted">{t("projects.systemChangeHelp")}</Text>
          </Stack>
        )}
      </Loaded>
    </Modal>
  );
}
