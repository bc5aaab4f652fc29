import { isVisiting } from "#src/api/visit.ts";
import { Flex } from "@chakra-ui/react";
import { Copy, FileDown, ScanSearch } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { COMPUTED, EXACT, type FeatureTable } from "#core/survey/features.ts";
import { AREA, POINT, TEXT } from "#core/survey/shapes/shape-index.ts";
import { cellsOf } from "#core/survey/table/cells.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { openDialog } from "#src/state/panels.ts";
import { AXES, placesOf, type Ruler, rulerOfLayer } from "#src/ui/coordinates.ts";
import { copyRows } from "#src/ui/copy-rows.ts";
import { countText } from "#src/ui/feature-count.ts";
import { Facts, Panel, Section } from "#src/ui/Panel.tsx";
import { pointColumns } from "#src/ui/point-columns.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { LayerLink } from "./LayerLink.tsx";
import { Sizes } from "./ShapeFacts.tsx";

/** The vertices with the least and the greatest value; -1 where none has one. */
function extremes({ vertexStarts, shapes }: FeatureTable, values: Float64Array, rows: Uint32Array): number[] {
  let [least, most, leastAt, mostAt] = [Infinity, -Infinity, -1, -1];
  for (const row of rows) {
    const end = shapes[row] === TEXT ? vertexStarts[row]! + 1 : vertexStarts[row + 1]!;
    for (let at = vertexStarts[row]!; at < end; at++) {
      if (values[at]! < least) [least, leastAt] = [values[at]!, at];
      if (values[at]! > most) [most, mostAt] = [values[at]!, at];
    }
  }
  return [leastAt, mostAt];
}

/** More would hold up the page. The table's statistics have no such limit. */
const MOST_SUMMED = 20_000;

/** The length of the lines, and the area of the areas. */
function totalsOf(table: FeatureTable, rows: Uint32Array, ruler: Ruler) {
  const areas = rows.filter((row) => table.shapes[row] === AREA);
  const lines = rows.filter((row) => ![POINT, AREA, TEXT].includes(table.shapes[row]!));
  if (areas.length + lines.length === 0 || areas.length + lines.length > MOST_SUMMED) return null;
  function sum(key: string, some: Uint32Array) {
    const { number } = cellsOf(table, key, ruler);
    return some.length > 0 ? some.reduce((total, row) => total + number(row), 0) : undefined;
  }
  return { length: sum("length", lines), area: sum("area", areas) };
}

export function SelectionSummary({
  layer,
  table,
  rows,
  close,
}: {
  layer: Layer;
  table: FeatureTable;
  rows: Uint32Array;
  close: ReactNode;
}) {
  const { t } = useTranslation();
  const { coordinates, all } = pointColumns(t, layer.version, table);
  const ranges = useMemo(() => AXES.map((axis) => extremes(table, table[axis], rows)), [table, rows]);
  const ruler = useMemo(() => rulerOfLayer(layer.version), [layer.version]);
  const totals = useMemo(() => totalsOf(table, rows, ruler), [table, rows, ruler]);
  const points = useMemo(() => rows.every((row) => table.shapes[row] === POINT), [table, rows]);
  function digitsOf(axis: number, at: number): string {
    if (at < 0) return "—";
    const [written, places] = [table.decimals[at * 3 + axis]!, placesOf(ruler, AXES[axis]!)];
    return writtenDigits(table[AXES[axis]!][at]!, written >= EXACT ? COMPUTED : Math.max(written, places), places);
  }
  const actions = (
    <>
      <ToolButton icon={ScanSearch} label={t("inspector.zoom")} onClick={() => zoomTo(layer, "selection")} />
      {close}
    </>
  );
  return (
    <Panel title={countText(t, rows.length, points)} actions={actions}>
      <Section title={t("inspector.selection")}>
        <Facts rows={[[t("points.layer"), <LayerLink key="layer" layer={layer} />]]} />
        <Flex gap="2" wrap="wrap">
          {!isVisiting() && (
            <QuietButton onClick={() => openDialog({ kind: "export" })}>
              <FileDown /> {t("export.confirm")}
            </QuietButton>
          )}
          <QuietButton onClick={() => copyRows(all, rows)}>
            <Copy /> {t("inspector.copyRows")}
          </QuietButton>
        </Flex>
      </Section>
      {totals && <Sizes ruler={ruler} sizes={totals} />}
      {[t("inspector.least"), t("inspector.greatest")].map((title, end) => (
        <Section key={title} title={title}>
          <Facts rows={coordinates.map((column, axis) => [column.title, digitsOf(axis, ranges[axis]![end]!)])} />
        </Section>
      ))}
    </Panel>
  );
}
