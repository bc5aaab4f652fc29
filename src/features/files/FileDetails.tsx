import { Box, Button, Grid, Stack, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { Download, FileClock, RefreshCw, Undo2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Entry } from "#core/contract/schemas/folders.ts";
import { download } from "#src/api/download.ts";
import { formatDate, formatSize } from "#src/i18n/format.ts";
import { awaitImport } from "#src/state/map-focus.ts";
import { openDialog } from "#src/state/panels.ts";
import { attempt, replyOptions, useList, useWrite } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import { FilePreview } from "#src/ui/FilePreview.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { OutdatedReasons } from "#src/ui/Outdated.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { closeFileDialog } from "./file-dialogs.ts";
import { useOutdatedCopy } from "./use-outdated-copy.ts";

/** A file's preview beside its versions, any of which can be looked at, downloaded or made the newest. */
export function FileDetails({ entry: { id, name, remark, version } }: { entry: Entry }) {
  const { t } = useTranslation();
  const versions = useList("listFileVersions", { params: { id }, query: {} });
  const restore = useWrite("restoreFileVersion", ["file", "import"]);
  const lacking = useLacking("editor");
  const [pickedId, pick] = useState<string>();
  const shown = versions.data?.find((each) => each.id === pickedId) ?? versions.data?.[0] ?? version!;
  const address = useQuery({
    ...replyOptions("getDownloadUrl", { body: { kind: "preview", id: shown.id } }),
    gcTime: 0,
  });
  const outdated = useOutdatedCopy(shown.id);

  function exportAgain() {
    closeFileDialog();
    openDialog({ kind: "repeatExport", id: outdated!.exportId });
  }
  function onSuccess({ importId }: { importId: string | null }) {
    if (importId) awaitImport(importId);
    pick(undefined);
  }
  const footer = (
    <Button onClick={() => attempt(download("file-version", shown.id))}>
      <Download /> {t("files.download")}
    </Button>
  );
  return (
    <Modal title={name} width="1100px" onClose={closeFileDialog} footer={footer}>
      <Grid templateColumns={{ base: "minmax(0, 1fr)", md: "minmax(0, 1fr) 300px" }} gap="5">
        <Box h="min(540px, 62dvh)" borderWidth="1px" rounded="md" overflow="hidden">
          <Loaded query={address}>{({ url }) => <FilePreview name={name} size={shown.size} url={url} />}</Loaded>
        </Box>
        <Stack gap="4" maxH="min(540px, 62dvh)" overflowY="auto">
          {outdated && (
            <Stack gap="2" align="start">
              <OutdatedReasons reasons={outdated.outdated} />
              <QuietButton onClick={exportAgain}>
                <RefreshCw /> {t("outdated.repeat")}
              </QuietButton>
            </Stack>
          )}
          {remark && (
            <Group title={t("files.remark")}>
              <Text overflowWrap="anywhere">{remark}</Text>
            </Group>
          )}
          <Group title={t("files.versions")}>
            <Loaded query={versions}>
              {(all) => (
                <ul>
                  {all.map(({ id: versionId, number, size, author, createdAt }, i) => (
                    <ListRow
                      key={versionId}
                      mx="0"
                      icon={<FileClock size={16} />}
                      title={`${t("files.version", { number })} · ${formatSize(size)}`}
                      detail={
                        <>
                          <Box truncate>{author}</Box>
                          {formatDate(createdAt)}
                        </>
                      }
                      current={versionId === shown.id}
                      onOpen={() => pick(versionId)}
                    >
                      {i > 0 && (
                        <ToolButton
                          icon={Undo2}
                          label={t("inspector.restoreVersion", { number })}
                          disabledReason={lacking}
                          onClick={() => restore.mutate({ params: { id: versionId } }, { onSuccess })}
                        />
                      )}
                    </ListRow>
                  ))}
                </ul>
              )}
            </Loaded>
          </Group>
        </Stack>
      </Grid>
    </Modal>
  );
}
