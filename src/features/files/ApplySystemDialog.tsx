import { Button, Stack, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Entry } from "#core/contract/schemas/folders.ts";
import { openProject, useProjects } from "#src/state/project.ts";
import { loadSystem } from "#src/state/saved-systems.ts";
import { useWrite } from "#src/state/server-data.ts";
import { systemTitle } from "#src/ui/coordinates.ts";
import { SelectField } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { closeFileDialog } from "./file-dialogs.ts";

export function ApplySystemDialog({ entry: { version } }: { entry: Entry }) {
  const { t } = useTranslation();
  const saved = useQuery({ queryKey: ["savedSystem", version!.id], queryFn: () => loadSystem(version!.id) });
  const projects = useProjects().data ?? [];
  const update = useWrite("updateProject", ["project"]);
  const [chosenId, choose] = useState<string>();
  const project = projects.find(({ id }) => id === chosenId) ?? projects[0];

  const footer = project && saved.data && (
    <Button
      loading={update.isPending}
      onClick={() =>
        update.mutate(
          { params: { id: project.id }, body: { system: saved.data } },
          { onSuccess: ({ id }) => openProject(id) },
        )
      }
    >
      {t("systems.use")}
    </Button>
  );
  return (
    <Modal title={t("files.applySystem")} onClose={closeFileDialog} footer={footer}>
      <Loaded query={saved}>
        {(system) => (
          <Stack gap="3">
            <Message tone="success" boxed>
              {systemTitle(system)}
            </Message>
            {project ? (
              <SelectField
                label={t("projects.name")}
                value={project.id}
                help={project.system ? t("files.replacesSystem", { name: systemTitle(project.system) }) : undefined}
                options={projects.map(({ id, name }) => [id, name])}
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
