import { markNameAt, OPEN_COLOUR, QUALITY_MARKS, type QualityMark } from "#core/survey/quality/marks.ts";
import type { Series } from "#core/survey/quality/series.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";

export const PLOT_HEIGHT = 96;
const MARGIN = 6;

/** Where a series' points fall on a chart of this width: by time, or where the file has none, in its order. */
export function plotOf({ job }: Verdict, { valueAt, limit, name }: Series, width: number) {
  const { times } = job.observations;
  const alongAt = (row: number) => (times ? times.milliseconds[row]! : row);
  const rows = job.points.filter((row) => Number.isFinite(alongAt(row) + valueAt(row)));
  let [first, last] = [Infinity, -Infinity];
  let [low, high] = [name === "height" ? Infinity : 0, limit ?? -Infinity];
  for (const row of rows) {
    [first, last] = [Math.min(first, alongAt(row)), Math.max(last, alongAt(row))];
    // A rejected blunder would flatten the rest.
    if (job.decisions.get(row) !== "rejected")
      [low, high] = [Math.min(low, valueAt(row)), Math.max(high, valueAt(row))];
  }
  const share = (value: number, from: number, to: number) => (to > from ? (value - from) / (to - from) : 0.5);
  const yOf = (value: number) =>
    MARGIN + (1 - Math.max(0, Math.min(1, share(value, low, high)))) * (PLOT_HEIGHT - 2 * MARGIN);
  const xAt = (row: number) => MARGIN + share(alongAt(row), first, last) * (width - 2 * MARGIN);
  const yAt = (row: number) => yOf(valueAt(row));

  function nearest(x: number, y: number): number | undefined {
    let [best, least]: [number | undefined, number] = [undefined, Infinity];
    for (const row of rows) {
      const distance = (xAt(row) - x) ** 2 + (yAt(row) - y) ** 2 / 4;
      if (distance < least) [best, least] = [row, distance];
    }
    return best;
  }
  return { width, rows, first, last, low, high, limitY: limit && yOf(limit), xAt, yAt, nearest };
}
export type Plot = ReturnType<typeof plotOf>;

const PATHS: Record<QualityMark["shape"], string> = {
  disc: "m-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  ring: "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  cross: "m-3-3 6 6m0-6-6 6",
  plus: "m-3.5 0h7m-3.5-3.5v7",
};

/** An SVG path for each kind of mark, with one mark to a pixel or two, so that a million points are a few thousand. */
export function marksOf({ rows, xAt, yAt }: Plot, { job, isOpen }: Verdict, isSelected: (row: number) => boolean) {
  const cells = new Map<string, Set<number>>();
  for (const row of rows) {
    const cell = Math.round(xAt(row) / 2) * 1000 + Math.round(yAt(row));
    for (const name of [markNameAt(job, row), isOpen[row] && "open", isSelected(row) && "selected"])
      if (name) (cells.get(name) ?? cells.set(name, new Set()).get(name)!).add(cell);
  }
  const pathOf = (name: string, mark: (y: number) => string) =>
    [...(cells.get(name) ?? [])].map((cell) => `M${2 * Math.floor(cell / 1000)} ${mark(cell % 1000)}`).join("");
  return {
    selected: pathOf("selected", (y) => `${y}h0`),
    marks: [
      { name: "open", colour: OPEN_COLOUR, path: pathOf("open", () => `${PLOT_HEIGHT}v-3`) },
      ...Object.entries(QUALITY_MARKS).map(([name, { shape, colour }]) => ({
        name,
        colour,
        path: pathOf(name, (y) => `${y}${PATHS[shape]}`),
      })),
    ],
  };
}
