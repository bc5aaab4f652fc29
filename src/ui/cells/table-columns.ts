import type { TFunction } from "i18next";
import type { LayerVersion } from "#core/contract/schemas/layers.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { attributeKey, type ColumnKey } from "#core/survey/query.ts";
import { shapeCountsOf } from "#core/survey/shapes/counts.ts";
import { cellsOf, isAxis } from "#core/survey/table/cells.ts";
import type { PasteColumn } from "#core/survey/table/paste.ts";
import { cellText } from "#core/survey/table/write-cell.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { type PointColumn, pointColumns } from "#src/ui/point-columns.ts";

export interface TableColumn extends PointColumn, PasteColumn {
  /** How a value that a filter holds is shown. */
  label: (value: string) => string;
  /** What an editor starts from and a copy holds: every digit, and a photo's digest. */
  source: (row: number) => string;
}

/** Every column that a layer can show, in the attribute table's order. */
export function tableColumns(t: TFunction, version: LayerVersion, table: FeatureTable): TableColumn[] {
  const space = rulerOfLayer(version);
  const unit = space.system?.unit ?? (space.geographic ? "metre" : null);
  const symbol = unit && t(`units.symbol.${unit}`);
  const { name, code, coordinates } = pointColumns(t, version, table);

  function column(key: ColumnKey, title: string, own: Partial<TableColumn> = {}): TableColumn {
    const { type, text } = cellsOf(table, key, space, true);
    const { editable = true, label = (value: string) => value } = own;
    const source = editable ? (row: number) => cellText(featureAt(table, row), key, space) : text;
    return { key, title, type, numeric: type === "number", editable, label, text, source, ...own };
  }
  const shapeName = (shape: string) => t(`table.shapes.${shape}`);
  const shapeAt = (row: number) => shapeName(SHAPES[table.shapes[row]!]!);
  return [
    column("shape", t("table.shape"), { editable: false, label: shapeName, text: shapeAt, source: shapeAt }),
    column("name", name.title),
    column("code", code.title),
    // A code set gives the groups.
    column("group", t("table.group"), { editable: version.setup.codeSet === null }),
    column("length", t("table.length") + (symbol ? `, ${symbol}` : ""), { editable: false }),
    column("area", t("table.area") + (symbol ? `, ${symbol}²` : ""), { editable: false }),
    ...coordinates.map(({ key, title, text }) => column(key, title, { text })),
    ...table.attributes.map(({ name }) =>
      column(attributeKey(name), name, { choices: version.setup.columns?.find((each) => each.name === name)?.choices }),
    ),
  ];
}

export type TableKind = "points" | "attributes";

const POINTS_FIRST = ["name", "north", "east", "height", "code"];

/** Those that mean something for this layer. One that is filtered or sorted by is never out of sight. */
export function columnsToShow(all: TableColumn[], table: FeatureTable, kind: TableKind, used: ColumnKey[]) {
  const has = new Set(SHAPES.filter((shape) => shapeCountsOf(table)[shape] > 0));
  const positioned = table.count === 0 || has.has("point") || has.has("text");
  const onlyPoints = positioned && has.size <= 1;
  const asPoints = kind === "points" && positioned;
  const meaningful: Record<ColumnKey, boolean> = {
    shape: !(asPoints && onlyPoints),
    group: !asPoints && Boolean(table.looks?.list.some(({ group }) => group)),
    length: !asPoints && (has.has("line") || has.has("arc") || has.has("area")),
    area: !asPoints && has.has("area"),
    north: positioned,
    east: positioned,
    height: positioned || table.height.some((height) => !Number.isNaN(height)),
  };
  const shown = all.filter(({ key }) => (meaningful[key] ?? true) || used.includes(key));
  const rank = ({ key }: TableColumn) => {
    if (asPoints) return POINTS_FIRST.includes(key) ? POINTS_FIRST.indexOf(key) : POINTS_FIRST.length;
    // Among other shapes most coordinate cells are empty.
    return Number(isAxis(key) && !onlyPoints);
  };
  return shown.sort((a, b) => rank(a) - rank(b));
}

/** A coordinate is copied padded, as it is shown, unless that would cut its digits. */
export function copied({ key, text, source, ...column }: TableColumn): PointColumn {
  const fuller = (row: number) => (Number(text(row)) === Number(source(row)) ? text(row) : source(row));
  return { ...column, key, text: isAxis(key) ? fuller : column.type === "photo" ? source : text };
}
