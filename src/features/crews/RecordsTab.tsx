import { Box, Flex, Input, Text } from "@chakra-ui/react";
import { BellOff, Check, ChevronLeft, ChevronRight, TriangleAlert } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import type { WarningRecord } from "#core/contract/schemas/crews.ts";
import { formatDate } from "#src/i18n/format.ts";
import { showRecord, useCrewDrawer } from "#src/state/crews.ts";
import { useWrite } from "#src/state/server-data.ts";
import { useLacking, useSpace } from "#src/state/space.ts";
import { Select } from "#src/ui/fields.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { Simulated } from "./DeviceList.tsx";
import { RecordsMenu } from "./RecordsMenu.tsx";
import { RECORDS_IN_PAGE, useCrewChoices, useRecords } from "./use-crew.ts";

type Choice = ReturnType<typeof useCrewChoices.getState>["records"];
const choose = (change: Partial<Choice>) =>
  useCrewChoices.setState(({ records }) => ({ records: { ...records, page: 1, ...change } }));

function RecordRow({ record, onAcknowledge }: { record: WarningRecord; onAcknowledge: () => void }) {
  const { t } = useTranslation();
  const [lacking, isChosen] = [useLacking("editor"), useCrewDrawer((drawer) => drawer.record?.id === record.id)];
  const { latitude, longitude, height, acknowledgedAt } = record;
  const facts: [string, string | undefined | null][] = [
    [t("notes.crews.column.device"), record.deviceName],
    [t("notes.crews.column.warning"), record.warningName],
    [
      t("crews.records.place"),
      latitude === null ? t("notes.verdict.solution.none") : `${latitude.toFixed(6)}, ${longitude!.toFixed(6)}`,
    ],
    [t("crews.fact.height"), height?.toFixed(1)],
    [
      t("crews.records.raised"),
      Date.parse(record.createdAt) - Date.parse(record.time) > 60_000 ? formatDate(record.createdAt) : null,
    ],
    [t("crews.records.acknowledged"), acknowledgedAt && `${record.acknowledgedBy}, ${formatDate(acknowledgedAt)}`],
  ];
  return (
    <>
      <ListRow
        icon={
          acknowledgedAt ? (
            <Check size={16} />
          ) : (
            <Box color="fg.error">
              <TriangleAlert size={16} />
            </Box>
          )
        }
        title={`${t(`notes.crews.kind.${record.kind}`)} · ${record.deviceName}`}
        detail={`${formatDate(record.time)} · ${record.warningName}`}
        current={isChosen}
        onOpen={() => (isChosen ? useCrewDrawer.setState({ record: null }) : showRecord(record, record.spaceId))}
      >
        {record.simulated && <Simulated />}
        {!acknowledgedAt && (
          <ToolButton
            icon={Check}
            label={t("crews.records.acknowledge")}
            disabledReason={lacking}
            onClick={onAcknowledge}
          />
        )}
      </ListRow>
      {isChosen && (
        <Box as="li" px="4" py="2" mb="1" borderBottomWidth="1px" borderColor="border.muted">
          <Facts rows={facts.filter(([, value]) => value)} />
        </Box>
      )}
    </>
  );
}

export function RecordsTab() {
  const { t } = useTranslation();
  const [{ id: spaceId }, { filter, query }] = [useSpace(), useRecords()];
  const { state, day, page } = useCrewChoices(({ records }) => records);
  const acknowledge = useWrite("acknowledgeWarnings", ["warning"]);
  const { items = [], total = 0 } = query.data ?? {};
  const pages = Math.max(1, Math.ceil(total / RECORDS_IN_PAGE));
  const isPastEnd = query.data && page > pages;
  useEffect(() => {
    if (isPastEnd) choose({ page: pages });
  }, [isPastEnd, pages]);

  return (
    <>
      <Flex gap="2" ps="4" pe="2" py="2" borderBottomWidth="1px" borderColor="border.muted">
        <Select
          aria-label={t("crews.records.which")}
          value={state}
          options={(["open", "all"] as const).map((each) => [each, t(`crews.records.${each}`)] as const)}
          onChange={(own) => choose({ state: own })}
        />
        <Input
          type="date"
          aria-label={t("crews.replay.day")}
          w="136px"
          flexShrink="0"
          min="2000-01-01"
          max="2999-12-31"
          value={day}
          onChange={({ target }) => choose({ day: target.value })}
        />
        <RecordsMenu filter={filter} query={query} />
      </Flex>
      <Loaded query={query}>
        {() =>
          total === 0 ? (
            <Empty
              icon={BellOff}
              title={t(state === "open" ? "crews.records.noneOpen" : "crews.records.none")}
              text={t("crews.records.noneHelp")}
            />
          ) : (
            <Box as="ul" aria-label={t("crews.tab.records")} py="2">
              {items.map((record) => (
                <RecordRow
                  key={record.id}
                  record={record}
                  onAcknowledge={() => acknowledge.mutate({ body: { spaceId, ids: [record.id] } })}
                />
              ))}
            </Box>
          )
        }
      </Loaded>
      {pages > 1 && (
        <Flex align="center" justify="center" gap="2" pb="3">
          <ToolButton
            icon={ChevronLeft}
            label={t("crews.records.newer")}
            onClick={() => choose({ page: Math.max(1, page - 1) })}
          />
          <Text fontVariantNumeric="tabular-nums">{`${page} / ${pages}`}</Text>
          <ToolButton
            icon={ChevronRight}
            label={t("crews.records.older")}
            onClick={() => choose({ page: Math.min(pages, page + 1) })}
          />
        </Flex>
      )}
    </>
  );
}
