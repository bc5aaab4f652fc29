import { AREA_MARGIN_DEGREES, areaContains, WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform, type Position } from "#core/geodesy/transform.ts";
import type { Note } from "#core/survey/note.ts";

/** A note for each system whose area some of `points`, given in `from`, lie outside. */
export function outsideAreaNotes(from: CoordinateSystem, to: CoordinateSystem, points: Position[]): Note[] {
  if (from.kind === "local") return [];
  const toDegrees = createTransform(from, WGS84);
  const places = points.map((point) => toDegrees.point(point));
  return (from.epsg !== null && from.epsg === to.epsg ? [from] : [from, to]).flatMap(({ name, area }): Note[] => {
    const outside = places.flatMap((place, i) =>
      area && place && !areaContains(area, place.east, place.north, AREA_MARGIN_DEGREES) ? i + 1 : [],
    );
    if (outside.length === 0) return [];
    return [
      {
        code: "pointsOutsideArea",
        level: "warning",
        params: { system: name, number: outside.length, first: outside[0]! },
      },
    ];
  });
}
