import { parseAngle } from "#core/geodesy/angles.ts";
import { geodesicDistance } from "#core/geodesy/distance.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { ANGLE_NOTATIONS, type AngleNotation } from "#core/survey/read-settings.ts";
import { roughNumber } from "./numbers.ts";
import type { Row } from "./rows.ts";

/** Below this length, in grid units, rounding could pass for a scale. */
const SHORTEST_BASE = 5;
const SCALE_TOLERANCE = 0.01;

/**
 * Where a file gives its points both on a grid and as angles, the distance between two of them tells
 * the angles' notation and the grid's unit, though the grid is unknown. Null when it tells nothing.
 */
export function twinScale(
  rows: Row[],
  grid: [number, number],
  geographic: [number, number],
): { angles: AngleNotation; inFeet: boolean } | null {
  const points = rows
    .map(({ cells }) => ({ cells, a: roughNumber(cells[grid[0]]), b: roughNumber(cells[grid[1]]) }))
    .filter(({ a, b }) => !Number.isNaN(a + b));
  const [start] = points;
  if (!start) return null;
  const ends = points
    .map(({ cells, a, b }) => ({ cells, length: Math.hypot(a - start.a, b - start.b) }))
    .filter(({ length }) => length >= SHORTEST_BASE);

  const fitting = ANGLE_NOTATIONS.flatMap((angles) => {
    const place = (cells: string[]): [number, number] => [
      parseAngle(cells[geographic[1]] ?? "", angles),
      parseAngle(cells[geographic[0]] ?? "", angles),
    ];
    const scales = ends.map(({ cells, length }) => geodesicDistance(place(start.cells), place(cells)) / length);
    return [1, METRES_PER_UNIT.foot]
      .filter((unit) => scales.filter((scale) => Math.abs(scale / unit - 1) < SCALE_TOLERANCE).length > ends.length / 2)
      .map((unit) => ({ angles, inFeet: unit !== 1 }));
  });
  return fitting[0] ?? null;
}
