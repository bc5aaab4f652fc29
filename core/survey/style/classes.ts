import type { Space } from "#core/survey/drawing/space.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { cellsOf } from "#core/survey/table/cells.ts";
import { alongRamp } from "./colours.ts";
import { type Colouring, RAMPS } from "./layer-style.ts";

/** A line of the legend. A range holds its `from`, and only the last its `to`. */
export type ColourClass = { colour: string; count: number } & (
  | { kind: "value"; value: string }
  | { kind: "range"; from: number; to: number }
  | { kind: "other" | "empty" }
);

export interface Classes {
  list: ColourClass[];
  /** Per row, a position in `list`. */
  indexes: Uint8Array;
}

// prettier-ignore
const CATEGORY_COLOURS = [
  "#1c7ed6", "#e8590c", "#2f9e44", "#ae3ec9", "#e03131", "#0c9aad", "#b8860b", "#e64997",
  "#7950f2", "#74a80f", "#a0522d", "#4263eb", "#0ca678", "#c2255c", "#d9822b", "#5c7c99",
];
const [OTHER_COLOUR, EMPTY_COLOUR] = ["#6b7480", "#9aa3ad"];
/** Enough for quantiles to be right to the eye. */
const SAMPLE_SIZE = 20_000;

const naturalOrder = new Intl.Collator("en", { numeric: true });

function classified(list: ColourClass[], count: number, classOf: (row: number) => number): Classes {
  const indexes = new Uint8Array(count);
  for (let row = 0; row < count; row++) list[(indexes[row] = classOf(row))]!.count++;
  return { list, indexes };
}

/** The commonest values get a colour each, and the rest share one. */
function categories(count: number, text: (row: number) => string, chosen: Map<string, string>): Classes {
  const counts = new Map<string, number>();
  for (let row = 0; row < count; row++) {
    const value = text(row).trim();
    if (value !== "") counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const values = [...counts.keys()]
    .sort((a, b) => counts.get(b)! - counts.get(a)!)
    .slice(0, CATEGORY_COLOURS.length)
    .sort(naturalOrder.compare);
  const places = new Map(values.map((value, i) => [value, i])).set("", values.length + 1);
  const list: ColourClass[] = [
    ...values.map((value, i) => ({
      kind: "value" as const,
      value,
      colour: chosen.get(value) ?? CATEGORY_COLOURS[i]!,
      count: 0,
    })),
    { kind: "other", colour: OTHER_COLOUR, count: 0 },
    { kind: "empty", colour: EMPTY_COLOUR, count: 0 },
  ];
  return classified(list, count, (row) => places.get(text(row).trim()) ?? values.length);
}

function ranges(values: Float64Array, { classes, breaks, ramp }: Extract<Colouring, { by: "range" }>): Classes {
  const known = values.filter(Number.isFinite);
  let [least, most] = [Infinity, -Infinity];
  for (const value of known) [least, most] = [Math.min(least, value), Math.max(most, value)];
  const stride = Math.ceil(known.length / SAMPLE_SIZE);
  const sample = known.filter((_, i) => i % stride === 0).sort();
  // Breaks are rounded before they are used, so that the legend's numbers are the true limits.
  const places = Math.min(Math.max(1 - Math.floor(Math.log10((most - least) / classes)), 0), 12) || 0;
  const inner = Array.from({ length: classes - 1 }, (_, i) =>
    breaks === "equal"
      ? Number((least + ((most - least) * (i + 1)) / classes).toFixed(places))
      : sample[Math.floor((sample.length * (i + 1)) / classes)]!,
  );
  const starts = known.length === 0 ? [] : [least, ...new Set(inner.filter((at) => at > least && at <= most))];
  const list: ColourClass[] = [
    ...starts.map((from, i) => ({
      kind: "range" as const,
      from,
      to: starts[i + 1] ?? most,
      colour: alongRamp(RAMPS[ramp], i / Math.max(starts.length - 1, 1)),
      count: 0,
    })),
    { kind: "empty", colour: EMPTY_COLOUR, count: 0 },
  ];
  return classified(list, values.length, (row) =>
    Number.isFinite(values[row]) ? starts.findLastIndex((from) => from <= values[row]!) : starts.length,
  );
}

/** Midway between a feature's lowest and highest vertex. */
function middleHeight({ vertexStarts, height }: FeatureTable, row: number): number {
  let [low, high] = [Infinity, -Infinity];
  for (let at = vertexStarts[row]!; at < vertexStarts[row + 1]!; at++) {
    if (height[at]! < low) low = height[at]!;
    if (height[at]! > high) high = height[at]!;
  }
  return (low + high) / 2;
}

const lastClasses = new WeakMap<FeatureTable, { key: string; classes: Classes }>();

/** Null unless the layer is coloured by a column. */
export function classesOf(table: FeatureTable, colouring: Colouring | undefined, space: Space): Classes | null {
  if (!colouring || !("column" in colouring)) return null;
  const key = JSON.stringify(colouring);
  if (lastClasses.get(table)?.key === key) return lastClasses.get(table)!.classes;
  const cells = cellsOf(table, colouring.column, space);
  const number = colouring.column === "height" ? (row: number) => middleHeight(table, row) : cells.number;
  const classes =
    colouring.by === "category"
      ? categories(table.count, cells.text, new Map(colouring.colours))
      : ranges(
          new Float64Array(table.count).map((_, row) => number(row)),
          colouring,
        );
  lastClasses.set(table, { key, classes });
  return classes;
}

/** The fewest decimal places that spell every limit, up to 3, or more where ranges are so narrow as to need them. */
export function placesOfRanges(list: ColourClass[]): number {
  const all = list.filter((each) => each.kind === "range");
  const narrowest = Math.min(...all.map(({ from, to }) => to - from || Infinity));
  const most = Math.min(Math.max(1 - Math.floor(Math.log10(narrowest)), 3), 12);
  const limits = all.flatMap(({ from, to }) => [from, to]);
  let places = 0;
  while (places < most && limits.some((limit) => Number(limit.toFixed(places)) !== limit)) places++;
  return places;
}
