import { Box, Flex, Heading, Text } from "@chakra-ui/react";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { ArrowLeft, ChevronLeft, ChevronRight, Download, Inbox, SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { SensorFilter } from "#core/contract/schemas/public-pages.ts";
import { call } from "#src/api/client.ts";
import { saveBlob } from "#src/api/download.ts";
import { queryClient, replyOptions } from "#src/state/server-data.ts";
import { FilterChip } from "#src/ui/FilterChip.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { SensorRow } from "./SensorRow.tsx";
import { WidePage } from "./WidePage.tsx";

const PAGE_SIZE = 50;
const STATUSES: SensorFilter["status"][] = ["open", "done", "all"];

const reload = () => void queryClient.invalidateQueries({ queryKey: ["listSensorEntries"] });

/** The administrator's list of what came through the form. */
export function SensorEntries() {
  const { t } = useTranslation();
  const [{ typed, status, page }, setView] = useState({ typed: "", status: STATUSES[0]!, page: 1 });
  const filter = { search: useSettled(typed), status };
  // No live event tells of a new request, so the list is fetched whenever it is looked at.
  const entries = useQuery({
    ...replyOptions("listSensorEntries", { query: { ...filter, page, pageSize: PAGE_SIZE } }),
    staleTime: 0,
    refetchOnWindowFocus: true,
    placeholderData: keepPreviousData,
  });
  const exporting = useMutation({
    mutationFn: () => call("exportSensorEntries", { query: filter }),
    onSuccess: ({ fileName, text }) => saveBlob(new Blob([text], { type: "text/csv" }), fileName),
  });
  const total = entries.data?.total ?? 0;
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const turnTo = (to: number) => setView({ typed, status, page: to });
  if (page > pages && entries.isSuccess) turnTo(pages);

  const title = t("publicPages.entries.title");
  const toForm = (
    <QuietButton asChild minH={{ base: "44px", sm: "0" }}>
      <Link href="/submitsensorinfo">
        <ArrowLeft />
        {t("publicPages.entries.toForm")}
      </Link>
    </QuietButton>
  );
  return (
    <WidePage title={title} tools={toForm}>
      <Flex gap="3" align="center" justify="space-between" wrap="wrap">
        <Heading as="h1" fontSize="18px" lineHeight="28px">
          {title}
        </Heading>
        <QuietButton disabled={total === 0} loading={exporting.isPending} onClick={() => exporting.mutate()}>
          <Download />
          {t("publicPages.entries.export", { total })}
        </QuietButton>
      </Flex>
      <Flex gap="2" align="center" wrap="wrap">
        <Box flex="1 1 260px">
          <SearchInput
            label={t("publicPages.entries.search")}
            value={typed}
            onChange={(text) => setView({ typed: text, status, page: 1 })}
          />
        </Box>
        <Flex gap="1">
          {STATUSES.map((each) => (
            <FilterChip key={each} isOn={each === status} onChange={() => setView({ typed, status: each, page: 1 })}>
              {t(`publicPages.entries.status.${each}`)}
            </FilterChip>
          ))}
        </Flex>
      </Flex>
      <Loaded query={entries}>
        {({ items }) =>
          items.length > 0 ? (
            <ul aria-label={title}>
              {items.map((entry) => (
                <SensorRow key={entry.id} entry={entry} onChanged={reload} />
              ))}
            </ul>
          ) : filter.search.trim() ? (
            <Empty icon={SearchX} title={t("common.nothingFound")} text={t("publicPages.entries.notFoundHelp")} />
          ) : (
            <Empty
              icon={Inbox}
              title={t(`publicPages.entries.empty.${status}`)}
              text={t("publicPages.entries.emptyHelp", { address: `${location.origin}/submitsensorinfo` })}
            />
          )
        }
      </Loaded>
      {pages > 1 && (
        <Flex gap="2" align="center" justify="center">
          <ToolButton
            icon={ChevronLeft}
            label={t("publicPages.entries.newer")}
            visibility={page > 1 ? "visible" : "hidden"}
            onClick={() => turnTo(page - 1)}
          />
          <Text fontVariantNumeric="tabular-nums">{`${page} / ${pages}`}</Text>
          <ToolButton
            icon={ChevronRight}
            label={t("publicPages.entries.older")}
            visibility={page < pages ? "visible" : "hidden"}
            onClick={() => turnTo(page + 1)}
          />
        </Flex>
      )}
    </WidePage>
  );
}
