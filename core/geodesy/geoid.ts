import type { Calibration } from "./calibration/calibration.ts";
import { type Geoid, interpolate } from "./grids/grid.ts";
import { withRefinements } from "./refinements.ts";
import type { CoordinateSystem } from "./system.ts";

export { type Geoid, isEgm96 } from "./grids/grid.ts";

/** Metres of the geoid above the ellipsoid, at a WGS 84 position. NaN outside the model. */
export function separationAt(geoid: Geoid, longitude: number, latitude: number): number {
  return interpolate(geoid, geoid.separations, longitude, latitude);
}

function planOf(calibration: Calibration | undefined): Calibration | undefined {
  if (!calibration) return undefined;
  const { plane, geocentric, outline, pairs } = calibration;
  if (plane) return { plane, outline, pairs };
  return geocentric && { geocentric: { ...geocentric, givesHeights: false }, outline, pairs };
}

/** The same plan under other heights. A geoid and a height fit belong to the old ones, so both go. */
export function withPlainHeights(system: CoordinateSystem, height: CoordinateSystem["height"]): CoordinateSystem {
  return withRefinements({ ...system, height }, { geoid: undefined, calibration: planOf(system.calibration) });
}

/** The same plan, with heights over the WGS 84 ellipsoid. */
export function asEllipsoidal(system: CoordinateSystem): CoordinateSystem {
  return withPlainHeights(system, { kind: "ellipsoidal", datum: null });
}

/** The same plan, with heights over this geoid and nothing else. */
export function withGeoid(system: CoordinateSystem, geoid: Geoid): CoordinateSystem {
  return withRefinements(withPlainHeights(system, { kind: "orthometric", datum: geoid.name }), { geoid });
}
