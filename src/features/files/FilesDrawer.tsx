import { Box } from "@chakra-ui/react";
import { Download, FileUp, Layers } from "lucide-react";
import { createElement } from "react";
import { useTranslation } from "react-i18next";
import type { FileInfo, Project } from "#core/contract/schemas/files.ts";
import type { ImportInfo } from "#core/contract/schemas/imports.ts";
import { download } from "#src/api/download.ts";
import { formatDate, formatSize } from "#src/i18n/format.ts";
import { openDialog } from "#src/state/panels.ts";
import { useImports } from "#src/state/project.ts";
import { attempt, useList, useWrite } from "#src/state/server-data.ts";
import { AddFilesButton } from "#src/ui/AddFilesButton.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { NeedsProject } from "#src/ui/NeedsProject.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { iconOf } from "./file-icons.ts";

export default function FilesDrawer() {
  const { t } = useTranslation();
  return (
    <Panel title={t("files.title")} actions={<AddFilesButton />}>
      <NeedsProject>{(project) => <FileList project={project} />}</NeedsProject>
    </Panel>
  );
}

function FileList({ project }: { project: Project }) {
  const { t } = useTranslation();
  const files = useList("listFiles", { query: { spaceId: project.spaceId, folderId: project.id } });
  const imports = useImports().data;
  return (
    <Loaded query={files}>
      {(items) =>
        items.length === 0 ? (
          <Empty icon={FileUp} title={t("files.empty")} text={t("files.emptyHelp")} />
        ) : (
          <Box as="ul" py="2">
            {items.map((file) => (
              <FileRow
                key={file.id}
                file={file}
                pending={imports?.find((each) => each.files[0]?.versionId === file.versionId)}
              />
            ))}
          </Box>
        )
      }
    </Loaded>
  );
}

function FileRow({ file, pending }: { file: FileInfo; pending?: ImportInfo }) {
  const { t } = useTranslation();
  const createImport = useWrite("createImport", ["import"]);
  const { name, size, versionId, versionNumber, updatedAt } = file;
  const open = (subject: ImportInfo) => openDialog({ kind: "import", subject });
  const facts = [
    formatSize(size),
    formatDate(updatedAt),
    versionNumber > 1 && t("files.version", { number: versionNumber }),
  ];
  return (
    <ListRow icon={createElement(iconOf(name), { size: 16 })} title={name} detail={facts.filter(Boolean).join(" · ")}>
      <ToolButton
        icon={Layers}
        label={t("files.import", { name })}
        disabledReason={pending?.status === "reading" ? t("import.reading") : null}
        loading={createImport.isPending}
        onClick={() =>
          pending ? open(pending) : createImport.mutate({ body: { fileVersionId: versionId } }, { onSuccess: open })
        }
      />
      <ToolButton
        icon={Download}
        label={t("files.downloadNamed", { name })}
        onClick={() => attempt(download("file-version", versionId))}
      />
    </ListRow>
  );
}
