import { Box, Flex, Text } from "@chakra-ui/react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { formatDate } from "#src/i18n/format.ts";
import { closeDialog } from "#src/state/panels.ts";
import { replyOptions } from "#src/state/server-data.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";

const pageSize = 100;

export default function ActivityDialog({ projectId }: { projectId: string }) {
  const { t } = useTranslation();
  const [page, setPage] = useState(1);
  const activity = useQuery({
    ...replyOptions("listActivity", { params: { id: projectId }, query: { page, pageSize } }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  function explained(action: string, detail: string): string {
    if (action === "renamed") return t("files.formerly", { name: detail });
    // Beside a new system's name, the only detail is the number of the version that the deed made.
    return !["systemChanged", "controlChanged", "placed"].includes(action) && /^\d+$/.test(detail)
      ? t("files.version", { number: detail })
      : detail;
  }
  const total = activity.data?.total ?? 0;
  const footer = total > pageSize && (
    <>
      <QuietButton disabled={page === 1} onClick={() => setPage(page - 1)}>
        {t("files.newer")}
      </QuietButton>
      <QuietButton disabled={page * pageSize >= total} onClick={() => setPage(page + 1)}>
        {t("files.older")}
      </QuietButton>
    </>
  );
  return (
    <Modal title={t("files.activity")} width="720px" onClose={closeDialog} footer={footer}>
      <Loaded query={activity}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={History} title={t("files.noActivity")} text={t("files.noActivityHelp")} />
          ) : (
            <ol>
              {items.map(({ id, author, action, subject, detail, createdAt }) => (
                <Flex
                  as="li"
                  key={id}
                  gap="4"
                  py="1.5"
                  borderBottomWidth="1px"
                  borderColor="border.muted"
                  _last={{ border: "0" }}
                >
                  <Box flex="1" minW="0" overflowWrap="anywhere">
                    {t(`files.action.${action}`, { subject })}{" "}
                    {detail && (
                      <Text as="span" color="fg.muted">
                        · {explained(action, detail)}
                      </Text>
                    )}
                  </Box>
                  <Box
                    textStyle="caption"
                    color="fg.muted"
                    textAlign="end"
                    flexShrink="0"
                    maxW="40%"
                    fontVariantNumeric="tabular-nums"
                  >
                    <Box truncate>{author}</Box>
                    <Box whiteSpace="nowrap">{formatDate(createdAt)}</Box>
                  </Box>
                </Flex>
              ))}
            </ol>
          )
        }
      </Loaded>
    </Modal>
  );
}
