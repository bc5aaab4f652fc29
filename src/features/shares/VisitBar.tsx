import { Box, Button, Flex, Heading, Text } from "@chakra-ui/react";
import { Download, FolderInput } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Visit } from "#core/contract/schemas/shares.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useAuth } from "#src/state/auth.ts";
import { useWrite } from "#src/state/server-data.ts";
import { downloadShared } from "#src/state/visit.ts";
import { BrandLogo } from "#src/ui/BrandLogo.tsx";
import { LanguageSelect } from "#src/ui/LanguageSelect.tsx";
import { showToast } from "#src/ui/toast.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";

function SaveCopy() {
  const { t } = useTranslation();
  const save = useWrite("saveSharedCopy", []);
  const signedIn = useAuth().status === "signedIn";
  function onSuccess({ folderId }: { folderId: string }) {
    // A new page, so that nothing of the link stays in the workspace.
    const action = { label: t("shares.open"), onClick: () => location.assign(`/file?folder=${folderId}`) };
    showToast({ type: "success", title: t("shares.saved"), action });
  }
  return (
    <ToolButton
      icon={FolderInput}
      label={t("shares.save")}
      disabledReason={signedIn ? null : t("shares.saveNeedsAccount")}
      loading={save.isPending}
      onClick={() => save.mutate({}, { onSuccess })}
    />
  );
}

export function VisitBar({ visit: { kind, subjectId, name, rights, frozenAt, expiresAt } }: { visit: Visit }) {
  const { t } = useTranslation();
  const terms = [
    frozenAt && t("shares.frozenAt", { date: formatDate(frozenAt) }),
    kind === "project" && !frozenAt && t("shares.live"),
    rights === "view" && t("shares.rights.view"),
    expiresAt && t("shares.until", { date: formatDate(expiresAt) }),
  ]
    .filter(Boolean)
    .join(" · ");
  const download = kind === "file" ? t("shares.download") : t("shares.downloadAll");
  return (
    <Flex
      as="header"
      align="center"
      gap="2"
      minH="44px"
      px="3"
      py="1"
      flexShrink="0"
      bg="bg.panel"
      borderBottomWidth="1px"
    >
      <BrandLogo height={24} />
      <Box flex="1" minW="0">
        <Heading as="h1" fontSize="14px" lineHeight="20px" truncate title={name}>
          {name}
        </Heading>
        <Text textStyle="caption" color="fg.muted" truncate title={terms}>
          {terms}
        </Text>
      </Box>
      {rights === "download" && <SaveCopy />}
      {rights === "download" && kind !== "project" && (
        <Button
          aria-label={download}
          onClick={() => downloadShared({ kind: kind === "file" ? "file" : "zip", id: subjectId })}
        >
          <Download />{" "}
          <Box as="span" hideBelow="md">
            {download}
          </Box>
        </Button>
      )}
      <Box w="28" flexShrink="0">
        <LanguageSelect />
      </Box>
    </Flex>
  );
}
