import type { Cells } from "./table/cells.ts";

interface NumberStatistics {
  min: number;
  max: number;
  sum: number;
  mean: number;
  median: number;
  /** Of a sample, with n − 1, as a spreadsheet's STDEV has it. Null for one number. */
  deviation: number | null;
}

export interface Statistics {
  /** Of the cells that are not empty. */
  count: number;
  empty: number;
  distinct: number;
  /** Null unless every cell that is not empty is a number. */
  numbers: NumberStatistics | null;
  /** Of a column of dates. */
  span: [earliest: string, latest: string] | null;
  /** Only values that occur more than once. */
  commonest: [value: string, count: number][];
}

const COMMONEST = 5;

/** How often each cell's text occurs, in the order of first meeting. */
export function valueCounts({ text }: Cells, rows: Iterable<number>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const row of rows) {
    const value = text(row);
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}

/** Neumaier's summation: a million northings would otherwise lose their millimetres. */
export function sumOf(values: Iterable<number>): number {
  let [sum, lost] = [0, 0];
  for (const value of values) {
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
  }
  return sum + lost;
}

export function numbersOf({ number }: Cells, rows: Uint32Array): Float64Array {
  const numbers = new Float64Array(rows.length);
  let count = 0;
  for (const row of rows) if (!Number.isNaN((numbers[count] = number(row)))) count++;
  return numbers.subarray(0, count);
}

function ofSorted(values: Float64Array): NumberStatistics {
  const { length } = values;
  const sum = sumOf(values);
  const mean = sum / length;
  return {
    min: values[0]!,
    max: values[length - 1]!,
    sum,
    mean,
    median: (values[(length - 1) >> 1]! + values[length >> 1]!) / 2,
    deviation: length > 1 ? Math.sqrt(sumOf(values.map((value) => (value - mean) ** 2)) / (length - 1)) : null,
  };
}

/** Equal numbers are one value, however they were written. Sorted, they need no million texts. */
function* runsOf(sorted: Float64Array): Generator<[number, number]> {
  for (let start = 0, at = 1; at <= sorted.length; at++) {
    if (sorted[at] === sorted[start]) continue;
    yield [sorted[start]!, at - start];
    start = at;
  }
}

export function statisticsOf(cells: Cells, rows: Uint32Array): Statistics {
  const sorted = numbersOf(cells, rows).sort();
  const texts = cells.type === "number" ? null : valueCounts(cells, rows);
  const count = texts ? rows.length - (texts.get("") ?? 0) : sorted.length;
  texts?.delete("");

  let distinct = 0;
  const repeated: [string | number, number][] = [];
  for (const entry of texts ?? runsOf(sorted)) {
    distinct++;
    if (entry[1] > 1) repeated.push(entry);
  }
  const dates = cells.type === "date" ? [...texts!.keys()].sort() : [];
  return {
    count,
    empty: rows.length - count,
    distinct,
    numbers: count > 0 && sorted.length === count ? ofSorted(sorted) : null,
    span: dates.length > 0 ? [dates[0]!, dates.at(-1)!] : null,
    commonest: repeated
      .sort((a, b) => b[1] - a[1])
      .slice(0, COMMONEST)
      .map(([value, times]) => [String(value), times]),
  };
}
