import { decimalOf } from "#core/formats/instruments/fields.ts";
import { COLUMNS } from "#core/formats/instruments/point-log.ts";
import { geodesicDistance } from "#core/geodesy/distance.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { quantile } from "#core/survey/strays.ts";
import { textAt } from "#core/survey/text-column.ts";
import { TWIN_POINTS, TWIN_TOLERANCE_METRES } from "./doubts.ts";
import { columnNamed } from "./vector-heights.ts";

/** Checks a system against the latitudes and longitudes that a controller stored beside its grid coordinates. */
export function degreesContradict(table: FeatureTable, system: CoordinateSystem): Note[] {
  const [latitudes, longitudes] = [columnNamed(table, COLUMNS.latitude), columnNamed(table, COLUMNS.longitude)];
  if (!latitudes || !longitudes || system.kind !== "projected") return [];
  const toDegrees = createTransform(system, WGS84);
  const misses: number[] = [];
  for (let row = 0; row < table.count && misses.length < TWIN_POINTS; row++) {
    const [latitude, longitude] = [decimalOf(textAt(latitudes.values, row)), decimalOf(textAt(longitudes.values, row))];
    if (Number.isNaN(latitude + longitude)) continue;
    const place = toDegrees.point({ north: table.north[row]!, east: table.east[row]!, height: null });
    if (place) misses.push(geodesicDistance([place.east, place.north], [longitude, latitude]));
  }
  const miss = misses.length > 0 ? quantile(misses, 0.5) : 0;
  const params = { system: system.name, metres: Math.round(miss) };
  return miss > TWIN_TOLERANCE_METRES ? [{ code: "gridDisagreesWithDegrees", level: "warning", params }] : [];
}
