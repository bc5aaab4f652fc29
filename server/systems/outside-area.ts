import { areaCheck } from "#core/geodesy/outside-area.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Position } from "#core/geodesy/transform.ts";
import type { Note } from "#core/survey/note.ts";

/** A note for each system whose area some of `points`, given in `from`, lie outside. */
export function outsideAreaNotes(from: CoordinateSystem, to: CoordinateSystem, points: Position[]): Note[] {
  const areasLeft = points.map(areaCheck(from, to));
  return [...new Set([from, to])].flatMap((system): Note[] => {
    const outside = areasLeft.flatMap((left, i) => (left.includes(system) ? i + 1 : []));
    if (outside.length === 0) return [];
    const params = { system: system.name, number: outside.length, first: outside[0]! };
    return [{ code: "pointsOutsideArea", level: "warning", params }];
  });
}
