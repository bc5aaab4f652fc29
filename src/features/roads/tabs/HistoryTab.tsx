import { Box, Flex, Stack, Text } from "@chakra-ui/react";
import { Fragment, useState } from "react";
import { useTranslation } from "react-i18next";
import { designOf } from "#core/survey/road/design.ts";
import { differing } from "#machines/road/road-draft.ts";
import { offerUndo, type OpenRoad } from "#src/features/roads/use-road.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useReply } from "#src/state/server-data.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { ChevronDown, ChevronRight } from "lucide-react";

const PAGE_SIZE = 50;

function Version({ open: { info, road, editor, change, readOnly }, versionId }: { open: OpenRoad; versionId: string }) {
  const { t } = useTranslation();
  return (
    <Loaded query={useReply("getRoad", { params: { id: info.id }, query: { versionId } })}>
      {({ road: then, versionNumber: number }) => {
        const parts = differing(road, then);
        const { blocked, length, unit } = designOf(then);
        function restore() {
          change(then);
          offerUndo(editor, t("editing.history.restored", { number }));
        }
        return (
          <Stack gap="2" ps="10" pe="4" pb="3">
            <Text textStyle="caption" color="fg.muted">
              {!blocked && `${length.toFixed(3)} ${t(`units.symbol.${unit}`)} · `}
              {parts.length > 0
                ? t("roads.differsIn", { parts: parts.map((part) => t(`roads.part.${part}`)).join(t("common.comma")) })
                : t("roads.sameAsNow")}
            </Text>
            {parts.length > 0 && (
              <QuietButton
                alignSelf="start"
                disabled={readOnly !== null}
                title={readOnly ?? undefined}
                onClick={restore}
              >
                {t("editing.history.restore", { number })}
              </QuietButton>
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}

export function HistoryTab({ open }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const [page, setPage] = useState(1);
  const [openId, setOpenId] = useState<string | null>(null);
  return (
    <Loaded
      query={useReply("listFileVersions", { params: { id: open.info.id }, query: { page, pageSize: PAGE_SIZE } })}
    >
      {({ items, total }) => (
        <>
          <Box as="ol" py="2">
            {items.map(({ id, number, author, createdAt }) => (
              <Fragment key={id}>
                <ListRow
                  icon={id === openId ? <ChevronDown size={14} /> : <ChevronRight size={14} />}
                  title={t("editing.history.version", { number })}
                  detail={[author, formatDate(createdAt)].filter(Boolean).join(" · ")}
                  onOpen={() => setOpenId(id === openId ? null : id)}
                />
                {id === openId && (
                  <li>
                    <Version open={open} versionId={id} />
                  </li>
                )}
              </Fragment>
            ))}
          </Box>
          <Flex gap="2" px="4" pb="3">
            {page > 1 && <QuietButton onClick={() => setPage(page - 1)}>{t("roads.newer")}</QuietButton>}
            {page * PAGE_SIZE < total && (
              <QuietButton onClick={() => setPage(page + 1)}>{t("roads.older")}</QuietButton>
            )}
          </Flex>
        </>
      )}
    </Loaded>
  );
}
