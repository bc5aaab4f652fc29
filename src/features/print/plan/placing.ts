import { sameEllipsoid, WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { readProjection, writeProjection } from "#core/geodesy/proj-string.ts";
import { utmParameters, wrapDegrees } from "#core/geodesy/projection.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { ellipsoidUnder, gridAt } from "#core/survey/measure-surfaces.ts";
import type { Box, XY } from "./layout.ts";

/** What part of which grid the paper shows. */
export interface Placing {
  /** Projected or local. */
  system: CoordinateSystem;
  centre: Spot;
  /** The n of 1:n. */
  scale: number;
  /** The grid azimuth of the sheet's top, in degrees. */
  rotation: number;
}

export interface Projection {
  /** Millimetres to one of the grid's units. */
  perUnit: number;
  toPaper(east: number, north: number): XY;
  toGrid(at: XY): Spot;
}

export function projectionOf(
  { system, centre, scale, rotation }: Placing,
  [left, top, right, bottom]: Box,
): Projection {
  const perUnit = (METRES_PER_UNIT[system.unit] * 1000) / scale;
  // A grid that counts westward or southward still prints with north at the top.
  const axes = system.kind === "local" ? null : readProjection(system.projection);
  const [across, up] = [axes?.westward ? -perUnit : perUnit, axes?.southward ? -perUnit : perUnit];
  const [cos, sin] = [Math.cos(rotation * RADIANS_PER_DEGREE), Math.sin(rotation * RADIANS_PER_DEGREE)];
  const [middleX, middleY] = [(left + right) / 2, (top + bottom) / 2];
  return {
    perUnit,
    toPaper(east, north) {
      const [dx, dy] = [(east - centre.east) * across, (north - centre.north) * up];
      return [middleX + dx * cos - dy * sin, middleY - dx * sin - dy * cos];
    },
    toGrid([x, y]) {
      const [dx, dy] = [x - middleX, middleY - y];
      return { east: centre.east + (dx * cos + dy * sin) / across, north: centre.north + (dy * cos - dx * sin) / up };
    },
  };
}

function utmAt(system: CoordinateSystem, { north, east }: Spot): CoordinateSystem {
  const zone = Math.min(60, Math.floor((wrapDegrees(east) + 180) / 6) + 1);
  const ellipsoid = ellipsoidUnder(system);
  const projection = writeProjection({
    ...readProjection(WGS84.projection),
    method: "tmerc",
    parameters: utmParameters(zone, north < 0),
    ellipsoid: ellipsoid.inverseFlattening === 0 ? WGS84_ELLIPSOID : ellipsoid,
  });
  const isWgs84 = system.datum.name === WGS84.datum.name && sameEllipsoid(ellipsoid, WGS84_ELLIPSOID);
  return {
    ...system,
    kind: "projected",
    name: `${system.kind === "geographic" ? system.name : (system.datum.name ?? "")} / UTM zone ${zone}${north < 0 ? "S" : "N"}`,
    epsg: isWgs84 && system.unit === "metre" ? (north < 0 ? 32700 : 32600) + zone : null,
    projection,
    area: null,
  };
}

/** A ruler would show more than this: half a millimetre in a hundred. */
const MOST_SCALE_ERROR = 0.005;

/** The project's grid, unless it has none, or one such as Web Mercator that is not true to scale at this WGS 84 place. */
export function gridFor(
  system: CoordinateSystem,
  place: Spot,
): { system: CoordinateSystem; reason: "degrees" | "distorted" | null } {
  if (system.kind === "geographic") return { system: utmAt(system, place), reason: "degrees" };
  const position = createTransform(WGS84, system).point({ ...place, height: null });
  const scale = (position && gridAt(system, position)?.scale) ?? Infinity;
  if (Math.abs(scale - 1) <= MOST_SCALE_ERROR) return { system, reason: null };
  // A calibration belongs to its own projection.
  return { system: utmAt(system.calibration ? { ...WGS84, unit: system.unit } : system, place), reason: "distorted" };
}
