import type { Pair } from "#core/geodesy/calibration/calibration.ts";
import { asEllipsoidal } from "#core/geodesy/geoid.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { knowsEllipsoid } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { controlFinder, controlKey, type ControlList, type ControlPoint } from "#core/survey/control.ts";
import { type Job, shotAt } from "#core/survey/quality/job.ts";
import { bulkReader } from "#core/survey/text-column.ts";

/** The user's own pairing: a control point's name, and its shot's feature id, or null for none. */
export type Links = ReadonlyMap<string, number | null>;

export interface Match {
  point: ControlPoint;
  row: number;
  /** The shot's own name. */
  shot: string;
  /** How many other shots its name would have done for. */
  rivals: number;
}

/** In the control's order. The first shot of the very name wins over a check shot, and a rejected one is never taken. */
export function matchShots({ table, rows }: Job, control: ControlList, links: Links): Match[] {
  const [find, nameAt] = [controlFinder(control), bulkReader(table.names)];
  const linked = new Set(links.values());
  const rowOfId = new Map<number, number>();
  const named = new Map<ControlPoint, number[]>();
  for (const row of rows) {
    if (linked.has(table.ids[row]!)) rowOfId.set(table.ids[row]!, row);
    const point = !linked.has(table.ids[row]!) && find(nameAt(row));
    if (point && !named.get(point)?.push(row)) named.set(point, [row]);
  }
  return control.points.flatMap((point) => {
    const link = links.get(point.name);
    const shots = link === undefined ? (named.get(point) ?? []) : link === null ? [] : [rowOfId.get(link)];
    const exact = shots.filter((row) => row !== undefined && controlKey(nameAt(row)) === controlKey(point.name));
    const row = exact[0] ?? shots[0];
    return row === undefined ? [] : { point, row, shot: nameAt(row), rivals: Math.max(0, exact.length - 1) };
  });
}

/** The layer must be on Earth. Heights that nothing ties to the ellipsoid are taken as they stand. */
export function pairsOf({ table, space }: Job, matches: Match[], controlUnit: LengthUnit, off: string[]): Pair[] {
  const system = space.system as CoordinateSystem;
  const toEarth = createTransform(knowsEllipsoid(system) ? system : asEllipsoidal(system), asEllipsoidal(WGS84));
  const metres = METRES_PER_UNIT[controlUnit];
  return matches.map(({ point: { name, north, east, height }, row }) => {
    const shot = shotAt(table, row);
    const place = toEarth.point({ ...shot, height: Number.isNaN(shot.height) ? null : shot.height });
    if (!place) throw new Refusal("shotOutsideGrid", { name });
    return {
      name,
      latitude: place.north,
      longitude: place.east,
      height: place.height,
      north: north * metres,
      east: east * metres,
      elevation: height === null ? null : height * metres,
      used: !off.includes(name),
    };
  });
}
