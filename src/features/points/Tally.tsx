import { Text } from "@chakra-ui/react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { isAllPoints } from "#core/survey/shapes/counts.ts";
import { numbersOf, sumOf } from "#core/survey/statistics.ts";
import { cellsOf } from "#core/survey/table/cells.ts";
import { useSelection } from "#src/state/selection.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import type { View } from "./use-cursor.ts";

/** Measuring more would hold the table up. Their sums are then in the statistics. */
const MOST_VERTICES_SUMMED = 100_000;

/** How many rows there are, and the total length and area of those on show. */
export function Tally({ view: { layer, table, rows, columns }, filtering }: { view: View; filtering: boolean }) {
  const { t } = useTranslation();
  const selected = useSelection(table).rows.length;
  const sums = useMemo(() => {
    const sized = columns.filter(({ key }) => key === "length" || key === "area");
    const { vertexStarts } = table;
    if (
      sized.length === 0 ||
      rows.reduce((sum, row) => sum + vertexStarts[row + 1]! - vertexStarts[row]!, 0) > MOST_VERTICES_SUMMED
    )
      return [];
    return sized.map(
      ({ key, title }) =>
        `Σ ${title}: ${sumOf(numbersOf(cellsOf(table, key, rulerOfLayer(layer.version)), rows)).toFixed(3)}`,
    );
  }, [layer.version, table, rows, columns]);
  const total = table.count;
  const onlyPoints = isAllPoints(table);
  const counts = [
    filtering
      ? t("points.shownOf", { shown: rows.length, total })
      : t(onlyPoints ? "layers.pointCount" : "table.rowCount", { count: total }),
    selected > 0 && t("points.selected", { count: selected }),
    ...sums,
  ];
  const text = counts.filter(Boolean).join(" · ");
  return (
    <Text
      role="status"
      title={text}
      flexShrink="0"
      px="3"
      py="0.5"
      borderTopWidth="1px"
      bg="bg.subtle"
      truncate
      color="fg.muted"
      textStyle="caption"
      fontVariantNumeric="tabular-nums"
    >
      {text}
    </Text>
  );
}
