import { WGS84 } from "#core/geodesy/known-systems.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Spot } from "./arcs.ts";
import {
  type Factors,
  type Gauge,
  onEarth,
  type Reduction,
  type Station,
  sum,
  type SurfaceName,
  SURFACES,
} from "./measure-reduction.ts";
import { PLANE, turn } from "./measure-surfaces.ts";

/** Lengths are horizontal, on the chosen surface and in the system's unit. Azimuths are degrees clockwise from grid or true north. */
export interface Leg {
  length: number;
  azimuth: number | null;
  rise: number | null;
}

export interface Measurement {
  surface: SurfaceName;
  legs: Leg[];
  length: number;
  /** From the first station to the last. */
  rise: number | null;
  /** Of the outline closed back to its start. One that crosses itself has no area. */
  closed: { perimeter: number; area: number | null } | null;
  /** Over the whole length, or at a lone station. Null with no station, or no place on Earth. */
  factors: Factors | null;
  /** The length along the ellipsoid, where the grid's differs from it by more than a survey grid's would. */
  trueLength: number | null;
  /** Whether a station's numbers had to be converted, for each station. */
  converted: boolean[];
  /** Whether stations have heights over different surfaces. */
  mixedHeights: boolean;
}

export function surfacesOf(system: CoordinateSystem | null, geographic: boolean): SurfaceName[] {
  return geographic ? ["ellipsoid", "ground"] : system?.kind === "projected" ? [...SURFACES] : ["grid"];
}

function crossesItself(ring: Spot[], geographic: boolean): boolean {
  const flat = geographic ? ring.map((at) => ({ ...at, east: wrapDegrees(at.east - ring[0]!.east) })) : ring;
  const sides = flat.map((from, i) => [from, flat[(i + 1) % flat.length]!] as const);
  return sides.some(([a, b], i) =>
    sides.slice(i + 2).some(([c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0),
  );
}

/** UTM stays within this inside its zones. Web Mercator, or a grid far from its meridian, does not. */
const USUAL_SCALE_ERROR = 0.001;

/** Heights over different surfaces have no difference that means anything. */
function sameHeights({ system: a }: Station, { system: b }: Station): boolean {
  return a?.height.kind === b?.height.kind && a?.height.datum === b?.height.datum;
}

/** Null when a station lies outside the system's domain. Degrees with no system are taken as WGS 84. */
export function measure(
  stations: Station[],
  system: CoordinateSystem | null,
  geographic: boolean,
  reduction: Reduction = {},
): Measurement | null {
  const transforms = stations.map(({ system: own }) =>
    own && system && system.kind !== "local" ? createTransform(own, system) : null,
  );
  const ring = stations.flatMap(({ position }, i) => (transforms[i] ? transforms[i].point(position) : position) ?? []);
  if (ring.length < stations.length) return null;

  const offered = surfacesOf(system, geographic);
  const surface = offered.find((name) => name === reduction.surface) ?? offered[0]!;
  const grid: Gauge = { between: (from, to) => PLANE.between(ring[from]!, ring[to]!), area: () => PLANE.area(ring) };
  const placed = offered.includes("ground") && ring.length > 0;
  const earth = placed ? onEarth(stations, ring, system ?? WGS84, grid, reduction) : null;
  if (placed && !earth && surface !== "grid") return null;
  const gauge = surface === "grid" ? grid : (earth?.[surface] ?? grid);

  function legOf(from: number, to: number): Leg {
    const [start, end] = [ring[from]!.height, ring[to]!.height];
    const { length, azimuth } = gauge.between(from, to);
    const rise = sameHeights(stations[from]!, stations[to]!) && start !== null && end !== null ? end - start : null;
    return { length, azimuth: length === 0 ? null : (azimuth + 360) % 360, rise };
  }
  const legs = ring.slice(1).map((_, i) => legOf(i, i + 1));
  const length = sum(legs.map((leg) => leg.length));
  const closed =
    legs.length > 1
      ? {
          perimeter: length + legOf(legs.length, 0).length,
          area: crossesItself(ring, geographic) ? null : gauge.area(),
        }
      : null;
  const distorted = surface === "grid" && earth && Math.abs(earth.length - length) > length * USUAL_SCALE_ERROR;
  const withHeight = stations.filter(({ position }) => position.height !== null);
  return {
    surface,
    legs,
    length,
    rise: legs.length > 0 ? legOf(0, legs.length).rise : null,
    closed,
    factors: earth?.factors ?? null,
    trueLength: distorted ? earth.length : null,
    converted: transforms.map((transform) => transform !== null && !transform.identity),
    mixedHeights: withHeight.some((station) => !sameHeights(station, withHeight[0]!)),
  };
}

/** `run` is the n of 1:n, and has no sign. A level leg has none, and a vertical one has no per cent. */
export function slopeOf({ length, rise }: Leg) {
  if (rise === null || (length === 0 && rise === 0)) return null;
  return {
    distance: Math.hypot(length, rise),
    degrees: Math.atan2(rise, length) / RADIANS_PER_DEGREE,
    percent: length === 0 ? null : (100 * rise) / length,
    run: rise === 0 ? null : length / Math.abs(rise),
  };
}

/** Such as 036°52′12″. */
export function formatAzimuth(degrees: number): string {
  const seconds = Math.round(degrees * 3600) % (360 * 3600);
  const digits = (value: number, width: number) => String(Math.floor(value)).padStart(width, "0");
  return `${digits(seconds / 3600, 3)}°${digits((seconds / 60) % 60, 2)}′${digits(seconds % 60, 2)}″`;
}
