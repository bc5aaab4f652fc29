import type { FeatureTable } from "#core/survey/features.ts";
import { readMoment } from "#core/survey/quality/times.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import type { Bed } from "./step.ts";
import { onDayOfTable } from "./tide-clock.ts";

/** A straight line between readings an hour apart misses a 4 m tide by 6 cm, and beyond two hours by far more. */
const LONGEST_TIDE_GAP_MS = 2 * 3_600_000;

/** NaN outside the table and within a gap: a tide is never extrapolated. */
function tideAt(readings: [time: number, level: number][], time: number): number {
  let [low, high] = [0, readings.length - 1];
  if (!(time >= readings[low]![0] && time <= readings[high]![0])) return NaN;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (readings[middle]![0] <= time) low = middle;
    else high = middle;
  }
  const [[from, before], [to, after]] = [readings[low]!, readings[high]!];
  if (time === from || time === to) return time === from ? before : after;
  return to - from > LONGEST_TIDE_GAP_MS ? NaN : before + ((after - before) * (time - from)) / (to - from);
}

export const depthOf = (cell: string): number => Number(cell.replace(",", ".").replace(/(?<=\d) ?\p{L}+$/u, "") || NaN);

/** Gives a row's bed level from the height of its position; NaN where it lacks a depth, a height or a tide. */
export function bedLevels({ attributes }: FeatureTable, { depthColumn, depthFactor, draft, level }: Bed) {
  const cells = (key: string) => {
    const column = attributes.find(({ name }) => name === key);
    return column ? bulkReader(column.values) : () => "";
  };
  const depthAt = cells(depthColumn);
  const clocks = level.from === "tide" ? level.timeColumns.map(cells) : [];
  function waterAt(row: number, height: number): number {
    if (level.from === "rtk") return height - level.antenna;
    const moment = readMoment(clocks.map((cellAt) => cellAt(row)).join(" "), level.order);
    return tideAt(level.readings, onDayOfTable(moment?.milliseconds ?? NaN, level.readings[0]![0]));
  }
  return (row: number, height: number): number => {
    const depth = depthOf(depthAt(row)) * depthFactor;
    // A sounder that has lost the bottom writes 0 or -1.
    return depth > 0 ? waterAt(row, height) - draft - depth : NaN;
  };
}
