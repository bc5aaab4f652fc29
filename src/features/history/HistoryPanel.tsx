import { Box, chakra, Flex, Stack, Text } from "@chakra-ui/react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { ChevronDown, ChevronRight, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { HistoryEntry, Layer } from "#core/contract/schemas/layers.ts";
import { call } from "#src/api/client.ts";
import { formatDate } from "#src/i18n/format.ts";
import { showComparison } from "#src/state/comparison.ts";
import { restoreVersion, undo, useWaitingEdits } from "#src/state/editing.ts";
import { closeHistory } from "#src/state/editing-panels.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useActiveLayer, useReadOnly } from "#src/state/project.ts";
import { Panel } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { tallyText } from "./tally-text.ts";
import { VersionDetails } from "./VersionDetails.tsx";

const PAGE_SIZE = 50;

function RestoreButton({ layer, entry: { id, number, system } }: { layer: Layer; entry: HistoryEntry }) {
  const { t } = useTranslation();
  const readOnly = useReadOnly();
  const [busy, setBusy] = useState(false);
  async function restore() {
    setBusy(true);
    if (await restoreVersion(layer, id)) {
      const action = { label: t("common.undo"), onClick: () => void undo() };
      showToast({ type: "info", title: t("editing.history.restored", { number }), action });
      if (system !== (layer.version.placement?.system.name ?? null)) zoomTo(layer);
    }
    setBusy(false);
  }
  return (
    <QuietButton
      alignSelf="start"
      loading={busy}
      disabled={readOnly !== null}
      title={readOnly ?? undefined}
      onClick={() => void restore()}
    >
      {t("editing.history.restore", { number })}
    </QuietButton>
  );
}

function Entry({ layer, entry }: { layer: Layer; entry: HistoryEntry }) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const { id, number, cause, count, author, createdAt, tally, system } = entry;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <Box as="li" borderBottomWidth="1px" borderColor="border.muted">
      <chakra.button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        display="flex"
        gap="1"
        w="full"
        ps="2"
        pe="4"
        py="2"
        textAlign="start"
        cursor="pointer"
        focusVisibleRing="inside"
        _hover={{ bg: "bg.muted" }}
      >
        <Box color="fg.muted" pt="0.5" _rtl={{ scale: "-1 1" }}>
          <Chevron size={14} />
        </Box>
        <Box flex="1" minW="0">
          <Flex justify="space-between" align="baseline" gap="2">
            <Text _firstLetter={{ textTransform: "uppercase" }}>
              {(tally && tallyText(t, tally)) || t(`editing.cause.${cause}`)}
            </Text>
            <Text textStyle="caption" color="fg.muted" flexShrink="0">
              {t("editing.history.version", { number })}
            </Text>
          </Flex>
          <Flex justify="space-between" gap="2" textStyle="caption" color="fg.muted">
            <Text truncate>{author}</Text>
            <Text flexShrink="0" fontVariantNumeric="tabular-nums">
              {formatDate(createdAt)}
            </Text>
          </Flex>
        </Box>
      </chakra.button>
      {isOpen && (
        <Stack gap="3" px="4" pb="3">
          <Text textStyle="caption" color="fg.muted">
            {t("editing.features", { count })} · {system ?? t("layers.notPlaced")}
          </Text>
          {id !== layer.version.id && (
            <Flex gap="2" wrap="wrap">
              <RestoreButton layer={layer} entry={entry} />
              <QuietButton onClick={() => showComparison(layer, id)}>{t("compare.withNewest")}</QuietButton>
            </Flex>
          )}
          <VersionDetails id={id} geographic={layer.version.coordinates === "geographic"} />
        </Stack>
      )}
    </Box>
  );
}

function History({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const waiting = useWaitingEdits([layer.id]);
  const params = { id: layer.id };
  const history = useInfiniteQuery({
    queryKey: ["listLayerHistory", params],
    queryFn: ({ pageParam: page, signal }) =>
      call("listLayerHistory", { params, query: { page, pageSize: PAGE_SIZE } }, { signal, quiet: true }),
    initialPageParam: 1,
    getNextPageParam: ({ total }, { length }) => (length * PAGE_SIZE < total ? length + 1 : undefined),
    // A version that came between two pages pushes an entry onto both.
    select: ({ pages }) => [...new Map(pages.flatMap(({ items }) => items.map((entry) => [entry.id, entry]))).values()],
  });
  return (
    <Loaded query={history}>
      {(entries) => (
        <>
          {waiting > 0 && (
            <Text px="4" py="2" color="fg.warning" borderBottomWidth="1px" borderColor="border.muted">
              {t("status.waiting", { count: waiting })}
            </Text>
          )}
          <ol>
            {entries.map((entry) => (
              <Entry key={entry.id} layer={layer} entry={entry} />
            ))}
          </ol>
          {history.hasNextPage && (
            <QuietButton m="4" loading={history.isFetchingNextPage} onClick={() => void history.fetchNextPage()}>
              {t("common.showMore")}
            </QuietButton>
          )}
        </>
      )}
    </Loaded>
  );
}

export default function HistoryPanel() {
  const { t } = useTranslation();
  const layer = useActiveLayer();
  const close = <ToolButton icon={X} label={t("common.close")} onClick={closeHistory} />;
  return (
    layer && (
      <Panel title={t("editing.history.title", { name: layer.name })} actions={close}>
        <History key={layer.id} layer={layer} />
      </Panel>
    )
  );
}
