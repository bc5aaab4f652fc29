import type { FeatureTable } from "#core/survey/features.ts";
import { bulkReader, type TextColumn } from "#core/survey/text-column.ts";
import { type Quantity, qualityColumnsOf } from "./headings.ts";
import { SOLUTIONS, solutionOf } from "./solution.ts";
import { readTimes, type Times } from "./times.ts";

/** A value for each row, NaN where there is none. Null when no row has one. */
type Values = Float64Array | null;

/** How a layer's points were observed, from whichever columns say so. Lengths are in metres. */
export interface Observations {
  /** Positions in `SOLUTIONS`. */
  solution: Uint8Array | null;
  horizontalRms: Values;
  verticalRms: Values;
  pdop: Values;
  satellites: Values;
  /** In seconds. */
  age: Values;
  pole: Values;
  /** Positive down. */
  depth: Values;
  times: Times | null;
  baseName: ((row: number) => string) | null;
  /** As written: degrees, or the layer's grid. */
  base: { coordinates: "grid" | "geographic"; north: Float64Array; east: Float64Array; height: Values } | null;
}

/** With either decimal mark. NaN for an empty cell. */
export const numberInCell = (cell: string): number => Number(cell.replace(",", ".") || NaN);

export function numbersInColumn(column: TextColumn, count: number, factor = 1): Float64Array {
  const [cellAt, values] = [bulkReader(column), new Float64Array(count)];
  for (let row = 0; row < count; row++) values[row] = numberInCell(cellAt(row)) * factor;
  return values;
}

function combined(parts: Values[], combine: (sum: number, value: number) => number): Values {
  const present = parts.filter((part) => part !== null);
  if (present.length === 0) return null;
  const joined = (a: number, b: number) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : combine(a, b));
  return present.reduce((sum, part) => sum.map((value, row) => joined(value, part[row]!)));
}

/** After a merge, each make of receiver has columns of its own. A row takes the first that it has a value in. */
const firstOfEach = (parts: Values[]): Values => combined(parts, (first) => first);

function solutionsOf(count: number, cellAt: (row: number) => string): Uint8Array | null {
  const cells = new Set<string>();
  for (let row = 0; row < count && cells.size < 1000; row++) cells.add(cellAt(row));
  const codes = new Map([...cells].map((cell) => [cell, SOLUTIONS.indexOf(solutionOf(cell, cells.has("4")))]));
  const solution = new Uint8Array(count).map((_, row) => codes.get(cellAt(row)) ?? 0);
  return solution.some(Boolean) ? solution : null;
}

/** A length whose heading names no unit is in the layer's, which is `metresPerUnit` long. */
export function observationsOf(table: FeatureTable, metresPerUnit: number): Observations {
  const { count } = table;
  const columns = qualityColumnsOf(table).filter(({ column }) => column.values.bytes.length > 0);
  const all = (quantity: Quantity) => columns.filter((column) => column.quantity === quantity);
  const texts = (quantity: Quantity) => all(quantity).map(({ column }) => bulkReader(column.values));

  function numbersOf(quantity: Quantity, isLength = false): Values[] {
    return all(quantity).map(({ column, metres = metresPerUnit }) => {
      const values = numbersInColumn(column.values, count, isLength ? metres : 1);
      return values.some(Number.isFinite) ? values : null;
    });
  }
  const number = (quantity: Quantity) => firstOfEach(numbersOf(quantity));
  const length = (quantity: Quantity) => firstOfEach(numbersOf(quantity, true));
  function baseIn(coordinates: "grid" | "geographic", north: Values, east: Values): Observations["base"] {
    return north && east && { coordinates, north, east, height: length("baseHeight") };
  }

  const anyOf = (readers: ((row: number) => string)[]) => (row: number) =>
    readers.reduce((cell, cellAt) => cell || cellAt(row), "");
  const dateAt = anyOf(texts("date"));
  const withDate = (timeAt: (row: number) => string) => (row: number) => {
    const time = timeAt(row);
    return /^\d\d?:/.test(time) ? `${dateAt(row)} ${time}`.trim() : time;
  };
  const times = [...texts("time").map(withDate), ...texts("date")].flatMap((cellAt) => readTimes(count, cellAt) ?? []);
  const solutions = texts("solution").flatMap((cellAt) => [solutionsOf(count, cellAt)].filter((each) => each !== null));
  const baseNames = texts("base");
  return {
    solution: solutions[0]?.map((_, row) => solutions.reduce((code, each) => code || each[row]!, 0)) ?? null,
    horizontalRms: firstOfEach([
      length("horizontalRms"),
      combined([length("northRms"), length("eastRms")], Math.hypot),
    ]),
    verticalRms: length("verticalRms"),
    pdop: number("pdop"),
    satellites: firstOfEach([number("satellites"), combined(numbersOf("constellation"), (sum, value) => sum + value)]),
    age: number("age"),
    pole: length("pole"),
    depth: length("depth"),
    times: times[0] ? { ...times[0], milliseconds: firstOfEach(times.map((each) => each.milliseconds))! } : null,
    baseName: baseNames.length > 0 ? anyOf(baseNames) : null,
    base:
      baseIn("grid", number("baseNorth"), number("baseEast")) ??
      baseIn("geographic", number("baseLatitude"), number("baseLongitude")),
  };
}
