import { Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { reaches } from "#core/contract/roles.ts";
import type { ArchiveRun } from "#core/contract/schemas/archives.ts";
import { closeDialog } from "#src/state/panels.ts";
import { openProject } from "#src/state/project.ts";
import { useChosenSpace, useSpace, useSpaces } from "#src/state/space.ts";
import { SelectField } from "#src/ui/fields.tsx";
import { ArchiveDialog } from "./ArchiveDialog.tsx";

export default function RestoreDialog({ file }: { file: { versionId: string; name: string } }) {
  const { t } = useTranslation();
  const targets = useSpaces().filter(({ role }) => reaches(role, "editor"));
  const [chosenId, choose] = useState(useSpace().id);
  const spaceId = (targets.find(({ id }) => id === chosenId) ?? targets[0]!).id;

  const outcome = ({ project }: ArchiveRun) => ({
    message: t("archives.restored", { name: project!.name }),
    label: t("archives.open"),
    act() {
      closeDialog();
      useChosenSpace.setState({ id: project!.spaceId });
      openProject(project!.id);
    },
  });
  return (
    <ArchiveDialog
      title={t("archives.restoreTitle")}
      startLabel={t("archives.restore")}
      request={{ fileVersionId: file.versionId, spaceId }}
      outcome={outcome}
    >
      <Text>{t("archives.restoreHelp", { name: file.name })}</Text>
      {targets.length > 1 && (
        <SelectField
          label={t("archives.into")}
          value={spaceId}
          onChange={choose}
          options={targets.map(({ id, kind, name }) => [id, kind === "personal" ? t("groups.personal") : name])}
        />
      )}
    </ArchiveDialog>
  );
}
