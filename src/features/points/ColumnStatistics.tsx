import { Stack } from "@chakra-ui/react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { writtenDigits } from "#core/survey/digits.ts";
import { COMPUTED } from "#core/survey/features.ts";
import { attributeOf } from "#core/survey/query.ts";
import { statisticsOf } from "#core/survey/statistics.ts";
import { cellsOf, isAxis } from "#core/survey/table/cells.ts";
import type { TableColumn } from "#src/ui/cells/table-columns.ts";
import { placesOf, rulerOfLayer } from "#src/ui/coordinates.ts";
import { Facts, Group } from "#src/ui/Panel.tsx";
import type { View } from "./use-cursor.ts";

/** An attribute may be of any size, so it gets significant digits: few enough to shed the noise of binary sums. */
const DIGITS = { min: 15, max: 15, sum: 14, mean: 10, median: 15, deviation: 6 };

/** Of the rows on show. */
export function ColumnStatistics({
  view: { layer, table, rows },
  column: { key, label },
}: {
  view: View;
  column: TableColumn;
}) {
  const { t } = useTranslation();
  const { version } = layer;
  const { count, empty, distinct, numbers, span, commonest } = useMemo(
    () => statisticsOf(cellsOf(table, key, rulerOfLayer(version)), rows),
    [table, key, version, rows],
  );
  const places = isAxis(key) ? placesOf(rulerOfLayer(version), key) : key === "length" || key === "area" ? 3 : null;
  const counted = (number: number) => t("table.number", { number });
  const figures: Record<string, string> = { count: counted(count), empty: counted(empty), distinct: counted(distinct) };
  if (span) [figures.earliest, figures.latest] = span;
  // Names and codes may be digits, but are no quantities.
  for (const name of numbers && (places !== null || attributeOf(key) !== null)
    ? (Object.keys(DIGITS) as (keyof typeof DIGITS)[])
    : []) {
    const value = numbers![name];
    if (value === null) continue;
    figures[name] =
      places === null ? String(Number(value.toPrecision(DIGITS[name]))) : writtenDigits(value, COMPUTED, places);
  }
  const shown = (value: string) =>
    places === null ? label(value).slice(0, 80) : writtenDigits(Number(value), COMPUTED, places);
  return (
    <Stack gap="3" px="1" userSelect="text">
      <Facts wide rows={Object.entries(figures).map(([name, figure]) => [t(`table.statistic.${name}`), figure])} />
      {commonest.length > 0 && (
        <Group title={t("table.statistic.commonest")} gap="0.5">
          <Facts wide rows={commonest.map(([value, times]) => [shown(value), counted(times)])} />
        </Group>
      )}
    </Stack>
  );
}
