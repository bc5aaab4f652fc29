import { Box, Button, Flex, Heading, Stack, Text } from "@chakra-ui/react";
import { ChevronDown, CircleCheck, Pause, Play, RotateCw, X } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { formatSize } from "#src/i18n/format.ts";
import { type UploadItem, uploads, useUploads } from "#src/state/uploads.ts";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { WayOut } from "./WayOut.tsx";

const MOST_LISTED = 12;
const urgencyOf = ({ isFail, phase }: UploadItem) => (isFail ? 0 : phase === "done" ? 3 : phase === "queued" ? 2 : 1);

export function UploadCentre() {
  const { t } = useTranslation();
  const { open, items } = useUploads();
  if (!open) return null;
  const done = items.filter(({ phase }) => phase === "done").length;
  // Of a whole folder, those that need a look: the failed, then the running, then the next.
  const listed =
    items.length <= MOST_LISTED ? items : items.toSorted((a, b) => urgencyOf(a) - urgencyOf(b)).slice(0, MOST_LISTED);
  return (
    <Flex
      as="section"
      aria-label={t("uploads.title")}
      direction="column"
      w="340px"
      maxW="full"
      maxH="min(360px, 100%)"
      bg="bg.panel"
      borderWidth="1px"
      rounded="lg"
      shadow="md"
      pointerEvents="auto"
    >
      <Flex align="center" ps="3" pe="1" py="1" borderBottomWidth="1px" gap="2">
        <Heading as="h2" textStyle="sm" fontWeight="semibold">
          {t("uploads.title")}
        </Heading>
        <Text flex="1" color="fg.muted" aria-live="polite">
          {items.length > 0 && t("uploads.doneOf", { done, total: items.length })}
        </Text>
        {items.length - done > 1 && (
          <Button
            variant="ghost"
            colorPalette="gray"
            color="fg.muted"
            onClick={() => items.toReversed().forEach(({ fid, phase }) => phase !== "done" && uploads.cancel(fid))}
          >
            {t("uploads.cancelAll")}
          </Button>
        )}
        <ToolButton icon={ChevronDown} label={t("uploads.hide")} onClick={() => uploads.setOpen(false)} />
      </Flex>
      {items.length === 0 && (
        <Text p="4" color="fg.muted">
          {t("uploads.empty")}
        </Text>
      )}
      <Box as="ul" overflowY="auto">
        {listed.map((item) => (
          <UploadRow key={item.fid} item={item} />
        ))}
      </Box>
    </Flex>
  );
}

/** Each step of one upload renders the tray, which must not mean every row. */
const UploadRow = memo(function UploadRow({
  item: { fid, name, size, sentBytes, phase, error, isFail, isStop },
}: {
  item: UploadItem;
}) {
  const { t } = useTranslation();
  const done = phase === "done";
  const amount = done ? formatSize(size) : `${formatSize(sentBytes)} / ${formatSize(size)}`;
  return (
    <Flex as="li" aria-label={name} align="center" gap="1" ps="3" pe="1" py="2">
      <Stack flex="1" minW="0" gap="1" me="1">
        <Text truncate fontWeight="medium" title={name}>
          {name}
        </Text>
        {!done && (
          <ProgressBar
            label={name}
            fraction={size === 0 ? 0 : sentBytes / size}
            idle={isStop || phase === "waitingForNetwork"}
          />
        )}
        <Text
          textStyle="caption"
          color={isFail ? "fg.error" : "fg.muted"}
          fontVariantNumeric="tabular-nums"
          role={isFail ? "alert" : undefined}
        >
          {isFail && error ? error : `${t(`uploads.phase.${phase}`)} · ${amount}`}
        </Text>
        {isFail && <WayOut fid={fid} />}
      </Stack>
      {done && (
        <Box color="fg.success" p="2">
          <CircleCheck size={16} />
        </Box>
      )}
      {isFail && <ToolButton icon={RotateCw} label={t("common.retry")} onClick={() => uploads.retry(fid)} />}
      {isStop && !isFail && <ToolButton icon={Play} label={t("uploads.resume")} onClick={() => uploads.resume(fid)} />}
      {!isStop && !done && phase !== "committing" && (
        <ToolButton icon={Pause} label={t("uploads.pause")} onClick={() => uploads.pause(fid)} />
      )}
      {!done && phase !== "committing" && (
        <ToolButton icon={X} label={t("uploads.cancel")} onClick={() => uploads.cancel(fid)} />
      )}
    </Flex>
  );
});
