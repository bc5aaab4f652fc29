import { Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { ArchiveRun } from "#core/contract/schemas/archives.ts";
import { download } from "#src/api/download.ts";
import { formatSize } from "#src/i18n/format.ts";
import { attempt } from "#src/state/server-data.ts";
import { ArchiveDialog } from "./ArchiveDialog.tsx";

export default function BackupDialog({ project }: { project: { id: string; name: string } }) {
  const { t } = useTranslation();
  const outcome = ({ file }: ArchiveRun) => ({
    message: t("archives.backedUp", { name: file!.name, size: formatSize(file!.size) }),
    label: t("archives.download"),
    act: () => attempt(download("file-version", file!.versionId)),
  });
  return (
    <ArchiveDialog
      title={t("archives.backupTitle", { name: project.name })}
      startLabel={t("archives.backUp")}
      request={{ projectId: project.id }}
      outcome={outcome}
    >
      <Text>{t("archives.backupHelp")}</Text>
      <Text color="fg.muted">{t("archives.backupPlace")}</Text>
    </ArchiveDialog>
  );
}
