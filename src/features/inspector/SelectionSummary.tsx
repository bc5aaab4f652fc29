import { isVisiting } from "#src/api/visit.ts";
import { Flex } from "@chakra-ui/react";
import { Copy, FileDown, ScanSearch } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { openDialog } from "#src/state/panels.ts";
import { AXES } from "#src/ui/coordinates.ts";
import { copyRows } from "#src/ui/copy-rows.ts";
import { Facts, Panel, Section } from "#src/ui/Panel.tsx";
import { pointColumns } from "#src/ui/point-columns.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { LayerLink } from "./LayerLink.tsx";

/** The rows with the least and the greatest value; -1 where none has one. */
function extremes({ vertexStarts }: FeatureTable, values: Float64Array, rows: Uint32Array): number[] {
  let [least, most, leastRow, mostRow] = [Infinity, -Infinity, -1, -1];
  for (const row of rows) {
    const value = values[vertexStarts[row]!]!;
    if (value < least) [least, leastRow] = [value, row];
    if (value > most) [most, mostRow] = [value, row];
  }
  return [leastRow, mostRow];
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
  const actions = (
    <>
      <ToolButton icon={ScanSearch} label={t("inspector.zoom")} onClick={() => zoomTo(layer, "selection")} />
      {close}
    </>
  );
  return (
    <Panel title={t("layers.pointCount", { count: rows.length })} actions={actions}>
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
      {[t("inspector.least"), t("inspector.greatest")].map((title, end) => (
        <Section key={title} title={title}>
          <Facts
            rows={coordinates.map((column, axis) => [
              column.title,
              ranges[axis]![end]! < 0 ? "—" : column.text(ranges[axis]![end]!),
            ])}
          />
        </Section>
      ))}
    </Panel>
  );
}
