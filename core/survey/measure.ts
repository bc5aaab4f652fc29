import { WGS84 } from "#core/geodesy/known-systems.ts";
import geographiclib from "geographiclib-geodesic";
import { flatteningOf, WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { readProjection } from "#core/geodesy/proj-string.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform, type Position } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";

/** A position in its own system. With no system, it is taken to be in that of the measurement. */
export interface Station {
  position: Position;
  system: CoordinateSystem | null;
}

/** Lengths are horizontal and in the system's unit. Azimuths are degrees clockwise from grid or true north. */
export interface Leg {
  length: number;
  azimuth: number | null;
  rise: number | null;
}

export interface Measurement {
  legs: Leg[];
  length: number;
  /** From the first station to the last. */
  rise: number | null;
  /** Of the outline closed back to its start. One that crosses itself has no area. */
  closed: { perimeter: number; area: number | null } | null;
  /** The length along the ellipsoid, where the grid's differs from it by more than a survey grid's would. */
  trueLength: number | null;
  /** Whether a station's numbers had to be converted, for each station. */
  converted: boolean[];
}

interface Surface {
  between(from: Position, to: Position): { length: number; azimuth: number };
  area(ring: Position[]): number;
}

/** Twice the signed area of a triangle. It works from one corner, so that long coordinates lose no digits. */
const turn = (a: Position, b: Position, c: Position) =>
  (b.east - a.east) * (c.north - a.north) - (c.east - a.east) * (b.north - a.north);

const GRID: Surface = {
  between(from, to) {
    const [east, north] = [to.east - from.east, to.north - from.north];
    return { length: Math.hypot(east, north), azimuth: (Math.atan2(east, north) * 180) / Math.PI };
  },
  area: (ring) => Math.abs(ring.slice(1).reduce((sum, corner, i) => sum + turn(ring[0]!, ring[i]!, corner), 0)) / 2,
};

function ellipsoidOf(system: CoordinateSystem | null): Surface {
  const ellipsoid = system ? readProjection(system.projection).ellipsoid : WGS84_ELLIPSOID;
  const unit = METRES_PER_UNIT[system?.unit ?? "metre"];
  const geodesic = new geographiclib.Geodesic.Geodesic(ellipsoid.a / unit, flatteningOf(ellipsoid));
  return {
    between(from, to) {
      const { s12, azi1 } = geodesic.Inverse(from.north, from.east, to.north, to.east);
      return { length: s12!, azimuth: azi1! };
    },
    area(ring) {
      const polygon = geodesic.Polygon(false);
      for (const { north, east } of ring) polygon.AddPoint(north, east);
      return Math.abs(polygon.Compute(false, true).area!);
    },
  };
}

function crossesItself(ring: Position[], geographic: boolean): boolean {
  const flat = geographic ? ring.map((at) => ({ ...at, east: wrapDegrees(at.east - ring[0]!.east) })) : ring;
  const sides = flat.map((from, i) => [from, flat[(i + 1) % flat.length]!] as const);
  return sides.some(([a, b], i) =>
    sides.slice(i + 2).some(([c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0),
  );
}

/** UTM stays within this inside its zones. Web Mercator, or a grid far from its meridian, does not. */
const USUAL_SCALE_ERROR = 0.001;

function trueLengthOf(ring: Position[], system: CoordinateSystem | null, gridLength: number): number | null {
  if (system?.kind !== "projected") return null;
  const [toDegrees, surface] = [createTransform(system, WGS84), ellipsoidOf({ ...WGS84, unit: system.unit })];
  const places = ring.flatMap((position) => toDegrees.point(position) ?? []);
  if (places.length < ring.length) return null;
  const length = places.slice(1).reduce((sum, place, i) => sum + surface.between(places[i]!, place).length, 0);
  return Math.abs(length - gridLength) > gridLength * USUAL_SCALE_ERROR ? length : null;
}

/** Heights over different surfaces have no difference that means anything. */
function sameHeights({ system: a }: Station, { system: b }: Station): boolean {
  return a?.height.kind === b?.height.kind && a?.height.datum === b?.height.datum;
}

/** On the grid, or for degrees along the system's ellipsoid. Null when a station lies outside the system's domain. */
export function measure(stations: Station[], system: CoordinateSystem | null, geographic: boolean): Measurement | null {
  const transforms = stations.map(({ system: own }) =>
    own && system && system.kind !== "local" ? createTransform(own, system) : null,
  );
  const ring = stations.flatMap(({ position }, i) => (transforms[i] ? transforms[i].point(position) : position) ?? []);
  if (ring.length < stations.length) return null;
  const surface = geographic ? ellipsoidOf(system) : GRID;

  function legOf(from: number, to: number): Leg {
    const [start, end] = [ring[from]!, ring[to]!];
    const { length, azimuth } = surface.between(start, end);
    const comparable = sameHeights(stations[from]!, stations[to]!);
    const rise = comparable && start.height !== null && end.height !== null ? end.height - start.height : null;
    return { length, azimuth: length === 0 ? null : (azimuth + 360) % 360, rise };
  }
  const legs = ring.slice(1).map((_, i) => legOf(i, i + 1));
  const length = legs.reduce((sum, leg) => sum + leg.length, 0);
  const across = legs.length > 0 ? legOf(0, legs.length) : null;
  const closed =
    across && legs.length > 1
      ? { perimeter: length + across.length, area: crossesItself(ring, geographic) ? null : surface.area(ring) }
      : null;
  const converted = transforms.map((transform) => transform !== null && !transform.identity);
  return {
    legs,
    length,
    rise: across?.rise ?? null,
    closed,
    trueLength: trueLengthOf(ring, system, length),
    converted,
  };
}

/** Such as 036°52′12″. */
export function formatAzimuth(degrees: number): string {
  const seconds = Math.round(degrees * 3600) % (360 * 3600);
  const digits = (value: number, width: number) => String(Math.floor(value)).padStart(width, "0");
  return `${digits(seconds / 3600, 3)}°${digits((seconds / 60) % 60, 2)}′${digits(seconds % 60, 2)}″`;
}
