import { hasFraction, isMarkedAngle, isMeasure, roughNumber, unitSuffixOf } from "./numbers.ts";
import { commonest, type Row } from "./rows.ts";

/** What the sampled cells of a column look like. */
export interface Profile {
  filled: boolean;
  numeric: boolean;
  fractional: boolean;
  /** It mostly goes up by one, as point numbers do. */
  counting: boolean;
  markedAngles: boolean;
  /** The median of the absolute values. */
  magnitude: number;
  /** What most of its numbers end with, such as "m". */
  unitSuffix: string | undefined;
  cells: string[];
}

export function profileColumn(rows: Row[], column: number): Profile {
  const cells = rows.map((row) => row.cells[column] ?? "").filter((cell) => cell !== "");
  const values = cells.map((cell) => roughNumber(cell)).filter((value) => !Number.isNaN(value));
  const halfOrMore = (count: number) => count > 0 && count >= cells.length / 2;
  const fractional = cells.some(hasFraction) && cells.filter(hasFraction).length >= cells.length / 5;
  return {
    filled: cells.length > 0,
    numeric: halfOrMore(cells.filter((cell) => isMeasure(cell)).length),
    fractional,
    counting: !fractional && halfOrMore(values.filter((value, at) => value - values[at - 1]! === 1).length),
    markedAngles: halfOrMore(cells.filter((cell) => isMarkedAngle(cell)).length),
    magnitude: values.map(Math.abs).toSorted((a, b) => a - b)[values.length >> 1] ?? 0,
    unitSuffix: commonest(cells.map(unitSuffixOf)),
    cells,
  };
}

/** Heights, codes and point numbers seldom reach this, while national grids nearly always do. */
const GRID_SIZED = 10_000;

/**
 * Finds the two neighbouring columns that hold the coordinates of a table with no usable header.
 * `customary` is where the format puts them. Null when no two numeric columns are neighbours.
 */
export function guessPair(profiles: Profile[], customary?: number): { first: number; certain: boolean } | null {
  const scoreAt = (first: number): number => {
    const [before, a, b, after] = [-1, 0, 1, 2].map((step) => profiles[first + step]);
    if (!a?.numeric || !b?.numeric) return -Infinity;
    const evidence: [boolean | undefined, number][] = [
      [a.markedAngles && b.markedAngles, 10],
      [a.magnitude >= GRID_SIZED && b.magnitude >= GRID_SIZED, 4],
      [a.counting, -3],
      [after && after.magnitude >= GRID_SIZED && after.fractional, -1],
      [!a.fractional && b.fractional && after?.fractional, -2],
      [after?.numeric, 1],
      [first === customary, 1],
      [before && !before.fractional, 0.5],
    ];
    return evidence.reduce((sum, [holds, weight]) => (holds ? sum + weight : sum), 0);
  };
  const scores = profiles.map((_, first) => scoreAt(first));
  const best = Math.max(...scores);
  if (best === -Infinity) return null;
  const first = scores.indexOf(best);
  const isGridSized = (column: number) => profiles[column]?.fractional && profiles[column].magnitude >= GRID_SIZED;
  const hasRival = [...profiles.keys()].some(
    (at) => Math.abs(at - first) > 1 && isGridSized(at) && isGridSized(at + 1),
  );
  return { first, certain: first === scores.lastIndexOf(best) && !hasRival };
}
