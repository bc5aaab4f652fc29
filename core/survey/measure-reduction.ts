import { earthLinkOf } from "#core/geodesy/earth-link.ts";
import { knowsEllipsoid } from "#core/geodesy/refinements.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Position } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Spot } from "./arcs.ts";
import { globeOf, gridAt } from "./measure-surfaces.ts";

export const SURFACES = ["grid", "ellipsoid", "ground"] as const;
export type SurfaceName = (typeof SURFACES)[number];

/** A position in its own system. With no system, it is taken to be in that of the measurement. */
export interface Station {
  position: Position;
  system: CoordinateSystem | null;
}

/** Heights are in the system's unit. */
export interface Reduction {
  /** One that the system lacks gives way to the first that it has. */
  surface?: SurfaceName;
  /** The ground's height, in place of the stations' own. */
  height?: number | null;
  /** The geoid's height above the ellipsoid, added to heights that are not ellipsoidal. */
  geoid?: number | null;
}

export interface Factors {
  /** Grid length over ellipsoid length. Null, like the next two, where there is no grid. */
  grid: number | null;
  /** Grid length over ground length. */
  combined: number | null;
  /** The true azimuth of grid north at the first station, in degrees. */
  convergence: number | null;
  /** Ellipsoid length over ground length. */
  elevation: number;
  /** The mean height above the ellipsoid that was used. */
  height: number;
  /** Where heights came from: `some` stations have one and the others take their mean, or `none` has and zero is used. */
  heights: "typed" | "all" | "some" | "none";
  /** Whether a height that is not known to be ellipsoidal was used. */
  needsGeoid: boolean;
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => sum(values) / values.length;

/** Above the ellipsoid and in the unit of `system`, where the station's own system leads there. */
function modelledHeight({ position: { north, east, height }, system: own }: Station, system: CoordinateSystem) {
  const from = own ?? system;
  if (height === null || !knowsEllipsoid(from)) return null;
  const point = { x: east, y: north, z: height };
  return earthLinkOf(from).toEarth(point) && !Number.isNaN(point.z) ? point.z / METRES_PER_UNIT[system.unit] : null;
}

/** Each station's height above the ellipsoid, as well as it is known. */
function groundHeights(stations: Station[], ring: Position[], system: CoordinateSystem, { height, geoid }: Reduction) {
  const typed = height !== null && height !== undefined;
  const modelled = stations.map((each) => (typed ? null : modelledHeight(each, system)));
  const given = ring.map((at, i) => (typed ? height : (modelled[i] ?? at.height)));
  const overGeoid = stations.map(
    (each, i) => modelled[i] === null && (typed ? system : (each.system ?? system)).height.kind !== "ellipsoidal",
  );
  const lifted = given.map((value, i) => (value === null ? null : value + (overGeoid[i] ? (geoid ?? 0) : 0)));
  const known = lifted.filter((value) => value !== null);
  return {
    each: lifted.map((value) => value ?? (known.length > 0 ? mean(known) : 0)),
    heights: typed ? "typed" : known.length === ring.length ? "all" : known.length > 0 ? "some" : "none",
    needsGeoid: given.some((value, i) => value !== null && overGeoid[i]),
  } as const;
}

/** Between stations, by their positions in the list. */
export interface Gauge {
  between(from: number, to: number): { length: number; azimuth: number };
  area(): number;
}

const totalOf = (gauge: Gauge, ring: Spot[]) => sum(ring.slice(1).map((_, i) => gauge.between(i, i + 1).length));

/** The ellipsoid and the ground under stations that `ring` gives in `system`. Null outside its domain. */
export function onEarth(
  stations: Station[],
  ring: Position[],
  system: CoordinateSystem,
  grid: Gauge,
  reduction: Reduction,
) {
  const globe = globeOf(system);
  const places = ring.flatMap((at) => globe.placeOf(at) ?? []);
  if (places.length < ring.length) return null;
  const { each, ...basis } = groundHeights(stations, ring, system, reduction);
  const meanLift = 1 + mean(each) / globe.radius(mean(places.map(({ north }) => north)));

  const ellipsoid: Gauge = {
    between: (from, to) => globe.between(places[from]!, places[to]!),
    area: () => globe.area(places),
  };
  // The ellipsoid's figure, enlarged to the mean height of a leg's two ends, or of an outline's corners.
  const ground: Gauge = {
    between(from, to) {
      const { length, azimuth } = ellipsoid.between(from, to);
      const radius = globe.radius((places[from]!.north + places[to]!.north) / 2, azimuth);
      return { length: length * (1 + (each[from]! + each[to]!) / 2 / radius), azimuth };
    },
    area: () => ellipsoid.area() * meanLift ** 2,
  };

  const length = totalOf(ellipsoid, ring);
  // A ratio of very short lengths would be mostly rounding.
  const long = length > 1;
  const first = system.kind === "projected" ? gridAt(system, ring[0]!) : null;
  const scale = first && (long ? totalOf(grid, ring) / length : first.scale);
  const elevation = long ? length / totalOf(ground, ring) : 1 / meanLift;
  const legHeights = ring.slice(1).map((_, i) => (ellipsoid.between(i, i + 1).length * (each[i]! + each[i + 1]!)) / 2);
  const factors: Factors = {
    grid: scale,
    combined: scale && scale * elevation,
    convergence: first?.convergence ?? null,
    elevation,
    height: long ? sum(legHeights) / length : mean(each),
    ...basis,
  };
  return { ellipsoid, ground, factors, length };
}
