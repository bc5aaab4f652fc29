import { Box, Flex, Text } from "@chakra-ui/react";
import { Download, FileDown, RefreshCw } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { ExportInfo } from "#core/contract/schemas/exports.ts";
import { download } from "#src/api/download.ts";
import { formatDate, formatSize } from "#src/i18n/format.ts";
import { closeDialog, openDialog } from "#src/state/panels.ts";
import { attempt, useList } from "#src/state/server-data.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { OutdatedBadge, outdatingText } from "#src/ui/Outdated.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";

function ExportRow({ id, fileName, count, size, createdAt, outdated, expired }: ExportInfo) {
  const { t } = useTranslation();
  const facts = [formatDate(createdAt), t("export.features", { count: count ?? 0 }), formatSize(size ?? 0)];
  return (
    <Flex
      as="li"
      aria-label={fileName}
      gap="1"
      py="2"
      align="start"
      borderBottomWidth="1px"
      borderColor="border.muted"
      _last={{ borderBottomWidth: "0" }}
    >
      <Box flex="1" minW="0">
        <Flex gap="2" align="center">
          <Text fontWeight="medium" truncate title={fileName}>
            {fileName}
          </Text>
          {outdated.length > 0 && <OutdatedBadge reasons={outdated} />}
        </Flex>
        <Box textStyle="caption" color="fg.muted" overflowWrap="anywhere">
          {facts.join(" · ")}
          {outdated.map((reason, at) => (
            <Text key={at}>{outdatingText(t, reason)}</Text>
          ))}
        </Box>
      </Box>
      <ToolButton
        icon={RefreshCw}
        label={t("outdated.repeat")}
        onClick={() => openDialog({ kind: "repeatExport", id })}
      />
      <ToolButton
        icon={Download}
        label={t("files.download")}
        disabledReason={expired ? t("outdated.expired") : null}
        onClick={() => attempt(download("export", id))}
      />
    </Flex>
  );
}

export default function ExportsDialog({ projectId }: { projectId: string }) {
  const { t } = useTranslation();
  return (
    <Modal title={t("outdated.list")} width="560px" onClose={closeDialog}>
      <Loaded query={useList("listExports", { query: { projectId } })}>
        {(all) => {
          const made = all.filter(({ job }) => job.status === "done");
          if (made.length === 0)
            return <Empty icon={FileDown} title={t("outdated.none")} text={t("outdated.noneHelp")} />;
          return (
            <Box as="ul" my="-2">
              {made.map((info) => (
                <ExportRow key={info.id} {...info} />
              ))}
            </Box>
          );
        }}
      </Loaded>
    </Modal>
  );
}
