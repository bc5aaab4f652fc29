import { Box, Button, Flex, Grid, Stack } from "@chakra-ui/react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { containing } from "#core/survey/condition.ts";
import type { FeatureQuery } from "#core/survey/query.ts";
import { naturalOrder, queryRows } from "#core/survey/run-query.ts";
import { valueCounts } from "#core/survey/statistics.ts";
import { cellsOf } from "#core/survey/table/cells.ts";
import type { TableColumn } from "#src/ui/cells/table-columns.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { conditionOf, setCondition, setValueFilter, valueFilterOf } from "./filters.ts";
import type { View } from "./use-cursor.ts";

const MOST_LISTED = 200;
/** Beyond this, a list of values is no way to filter. */
const MOST_TICKED = 20_000;

const LIST_LOOK = {
  "& label": {
    display: "flex",
    alignItems: "center",
    gap: "2",
    minH: "7",
    px: "1",
    rounded: "sm",
    _hover: { bg: "bg.subtle" },
  },
  "& input": { accentColor: "accent.solid", minW: "0!", minH: "0!" },
  "& span": { flex: "1", truncate: true },
  "& small": { color: "fg.muted", textStyle: "caption", fontVariantNumeric: "tabular-nums" },
};

function DateRange({ layerId, column, query }: { layerId: string; column: TableColumn; query: FeatureQuery }) {
  const { t } = useTranslation();
  const [, from = "", to = ""] = /^([\d-]*)\.\.([\d-]*)$/.exec(conditionOf(query, column.key)) ?? [];
  const set = (...ends: string[]) => setCondition(layerId, column.key, ends.some(Boolean) ? ends.join("..") : "");
  return (
    <Grid templateColumns="1fr 1fr" gap="2" _dark={{ colorScheme: "dark" }}>
      <TextField type="date" max="9999-12-31" label={t("table.from")} value={from} onChange={(date) => set(date, to)} />
      <TextField type="date" max="9999-12-31" label={t("table.to")} value={to} onChange={(date) => set(from, date)} />
    </Grid>
  );
}

/** A column's values to tick, counted among the rows that pass every other filter. */
export function ValueList({
  view: { layer, table },
  column,
  query,
}: {
  view: View;
  column: TableColumn;
  query: FeatureQuery;
}) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim());
  const { key, label, numeric } = column;
  const filter = valueFilterOf(query, key);
  // By value, so that a tick in this list does not count it again.
  const rest = JSON.stringify({
    ...query,
    sort: undefined,
    values: (query.values ?? []).filter((each) => each.column !== key),
  });
  const counts = useMemo(() => {
    const space = rulerOfLayer(layer.version);
    return [...valueCounts(cellsOf(table, key, space), queryRows(table, JSON.parse(rest), space))];
  }, [layer.version, table, key, rest]);
  const [matching, listed] = useMemo(() => {
    const matches = containing(search);
    const all = search ? counts.filter(([value]) => matches(label(value))) : counts;
    const commonest = all.length > MOST_LISTED ? all.toSorted((a, b) => b[1] - a[1]).slice(0, MOST_LISTED) : all;
    return [
      all,
      commonest.toSorted(([a], [b]) => (numeric && a && b ? Number(a) - Number(b) : naturalOrder.compare(a, b))),
    ];
  }, [counts, search, label, numeric]);

  const named = new Set(filter.values);
  const toggle = (value: string) =>
    setValueFilter(layer.id, {
      ...filter,
      values: named.has(value) ? filter.values.filter((each) => each !== value) : [...named, value],
    });
  const only = (values: string[], except = false) => setValueFilter(layer.id, { column: key, values, except });
  return (
    <Stack gap="1.5">
      {column.type === "date" && <DateRange layerId={layer.id} column={column} query={query} />}
      <Flex gap="0.5" align="center">
        <SearchInput label={t("table.findValue")} value={typed} onChange={setTyped} />
        {search ? (
          <Button
            variant="ghost"
            px="1.5"
            disabled={matching.length > MOST_TICKED}
            onClick={() => only(matching.map(([value]) => value))}
          >
            {t("table.onlyThese")}
          </Button>
        ) : (
          <>
            <Button variant="ghost" px="1.5" onClick={() => only([], true)}>
              {t("table.all")}
            </Button>
            <Button variant="ghost" px="1.5" onClick={() => only([])}>
              {t("table.none")}
            </Button>
          </>
        )}
      </Flex>
      <Box css={LIST_LOOK}>
        {listed.map(([value, count]) => (
          <label key={value} title={label(value)}>
            <input
              type="checkbox"
              checked={named.has(value) !== Boolean(filter.except)}
              onChange={() => toggle(value)}
            />
            <span>{value === "" ? t("table.emptyValue") : label(value)}</span>
            <small>{t("table.number", { number: count })}</small>
          </label>
        ))}
      </Box>
      {listed.length === 0 && <Message tone="info">{t("common.nothingFound")}</Message>}
      {matching.length > listed.length && (
        <Message tone="info">{t("table.more", { count: matching.length - listed.length })}</Message>
      )}
    </Stack>
  );
}
