import type { FeatureTable } from "#core/survey/features.ts";
import { attributeKey, type ColumnKey } from "#core/survey/query.ts";
import { bulkReader, textAt } from "#core/survey/text-column.ts";
import type { LayerStyle } from "./layer-style.ts";

const YEAR_FIRST = /^\s*(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?!\d)/;
/** Only with points: `03/05/2024` is another day on each side of the Atlantic. */
const DAY_FIRST = /^\s*(\d\d?)\.(\d\d?)\.(\d{4})(?!\d)/;

/** The day as written, with no regard to time zones, as the number 20240503. Zero for any other text. */
export function dayOf(text: string): number {
  const parts = YEAR_FIRST.exec(text)?.slice(1) ?? DAY_FIRST.exec(text)?.slice(1).reverse() ?? [];
  const [year = 0, month = 0, day = 0] = parts.map(Number);
  return year >= 1000 && month >= 1 && month <= 12 && day >= 1 && day <= 31 ? year * 10_000 + month * 100 + day : 0;
}

export const isoOfDay = (day: number): string => String(day).replace(/(\d\d)(\d\d)$/, "-$1-$2");

type Attribute = FeatureTable["attributes"][number];

/** Typed as dates, or text whose first value is one. */
export function dateColumnsOf({ attributes }: FeatureTable): Attribute[] {
  return attributes.filter(({ type = "text", values }) => {
    const first = values.offsets.findIndex((offset) => offset > values.offsets[0]!) - 1;
    return type === "date" || (type === "text" && first >= 0 && dayOf(textAt(values, first)) > 0);
  });
}

function timeAttributeOf(table: FeatureTable, { timeColumn }: LayerStyle): Attribute | undefined {
  if (timeColumn === null) return undefined;
  const columns = dateColumnsOf(table);
  return columns.find(({ name }) => attributeKey(name) === timeColumn) ?? columns[0];
}

export function timeColumnOf(table: FeatureTable, style: LayerStyle): ColumnKey | null {
  const column = timeAttributeOf(table, style);
  return column ? attributeKey(column.name) : null;
}

export interface Days {
  /** Zero where the cell has no date. */
  byRow: Uint32Array;
  distinct: number[];
}

const known = new WeakMap<Attribute["values"], Days>();

/** Null for a layer with no column of dates in use. */
export function daysOf(table: FeatureTable, style: LayerStyle): Days | null {
  const values = timeAttributeOf(table, style)?.values;
  if (!values) return null;
  if (!known.has(values)) {
    const text = bulkReader(values);
    const byRow = new Uint32Array(table.count).map((_, row) => dayOf(text(row)));
    known.set(values, { byRow, distinct: [...new Set(byRow)] });
  }
  return known.get(values)!;
}
