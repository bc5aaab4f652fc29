import { wrapDegrees } from "#core/geodesy/projection.ts";
import { geodesicDistance } from "#core/geodesy/distance.ts";
import { AREA_MARGIN_DEGREES, areaContains, WGS84 } from "#core/geodesy/known-systems.ts";
import type { Area, CoordinateSystem } from "#core/geodesy/system.ts";
import { type Columns, createTransform } from "#core/geodesy/transform.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { bulkOf, quantile } from "#core/survey/strays.ts";

/** Where a file's points come down on Earth. */
export interface Landing {
  verdict: "well" | "farFromProject" | "outsideArea" | "unconvertible";
  /** Metres from the project's nearest layer to the typical point. NaN when either is missing. */
  distance: number;
}

const FAR_METRES = 50_000;
/** Within this distance the points are, for any purpose, on the project's site. */
const ON_SITE_METRES = 1000;
const SHARE_THAT_MUST_LAND = 0.9;
/** A transverse Mercator grid is out by more than 1% this far from its meridian, so none is used there. */
const WIDEST_HALF_ZONE_DEGREES = 10;

/** `[longitude, latitude]` of the positions that can be converted. */
export function placesOf(positions: Columns, system: CoordinateSystem): [number, number][] {
  const { north, east } = createTransform(system, WGS84).columns(positions);
  return Array.from(north, (latitude, at): [number, number] => [east[at]!, latitude]).filter(
    ([longitude]) => !Number.isNaN(longitude),
  );
}

export function landingOf(
  positions: Pick<Columns, "north" | "east">,
  system: CoordinateSystem,
  sites: Bounds[],
): Landing {
  const bulk = bulkOf(positions, system.kind === "geographic" ? "geographic" : "grid");
  const needed = Math.max(1, bulk.north.length * SHARE_THAT_MUST_LAND);
  const places = placesOf(bulk, system);
  if (places.length < needed) return { verdict: "unconvertible", distance: NaN };

  const distances = sites.length > 0 ? places.map((place) => distanceTo(sites, place)) : [];
  const distance = quantile(distances, 0.5);
  const area = system.area ?? zoneOf(system);
  const inside = places.filter(
    ([longitude, latitude]) => !area || areaContains(area, longitude, latitude, AREA_MARGIN_DEGREES),
  );
  if (inside.length < needed) return { verdict: "outsideArea", distance };
  // A road or a pipeline may start at the project and run far from it.
  return { verdict: quantile(distances, 0.05) > FAR_METRES ? "farFromProject" : "well", distance };
}

/** Whether one reading is on the project's site while the other, though not far, clearly is not. */
export function isClearlyCloser(one: Landing, other: Landing): boolean {
  return one.distance <= ON_SITE_METRES && other.distance > 3 * ON_SITE_METRES;
}

export function describeLanding({ verdict, distance }: Landing, system: CoordinateSystem): Note {
  const level = "warning";
  if (verdict === "unconvertible") return { code: "landsNowhere", level, params: { system: system.name } };
  if (verdict === "outsideArea" && !(distance > FAR_METRES))
    return { code: "landsOutsideArea", level, params: { system: system.name } };
  const kilometres = distance < 100_000 ? Math.round(distance / 1000) : Number((distance / 1000).toPrecision(2));
  return { code: "landsFarFromProject", level, params: { kilometres } };
}

/** The band in which a transverse Mercator grid that states no area can be meant. */
function zoneOf({ projection }: CoordinateSystem): Area | null {
  if (!/\+proj=(?:e?tmerc|utm)\b/.test(projection) || projection.includes("+pm=")) return null;
  const zone = /\+zone=(\d+)/.exec(projection)?.[1];
  const meridian = zone ? Number(zone) * 6 - 183 : Number(/\+lon_0=(\S+)/.exec(projection)?.[1] ?? 0);
  return [meridian - WIDEST_HALF_ZONE_DEGREES, -84, meridian + WIDEST_HALF_ZONE_DEGREES, 84];
}

function distanceTo(sites: Bounds[], [longitude, latitude]: [number, number]): number {
  const across = (to: number) => Math.abs(wrapDegrees(to - longitude));
  const shrink = Math.cos((latitude * Math.PI) / 180);
  // Degrees are enough to choose among hundreds of layers, and a geodesic to each would be slow.
  let [least, nearest] = [Infinity, [longitude, latitude] as [number, number]];
  for (const site of sites) {
    const [west, south, east, north] = site;
    const y = Math.min(Math.max(latitude, south), north);
    const x = areaContains(site, longitude, y) ? longitude : across(west) < across(east) ? west : east;
    const gap = Math.hypot(across(x) * shrink, y - latitude);
    if (gap < least) [least, nearest] = [gap, [x, y]];
  }
  return geodesicDistance([longitude, latitude], nearest);
}
