import { earthLinkOf } from "#core/geodesy/earth-link.ts";
import { WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { type Cursor3, toGeocentric } from "#core/geodesy/geocentric.ts";
import { separationAt } from "#core/geodesy/geoid.ts";
import { readProjection } from "#core/geodesy/proj-string.ts";
import { createProjector } from "#core/geodesy/projector.ts";
import { withRefinements } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Calibration, GeocentricSimilarity, Pair, SolvedPair, Triple } from "./calibration.ts";
import { hasHeights, refuseWeak, type Tie } from "./geometry.ts";
import { fitHeights } from "./height-fit.ts";
import { HEIGHT_TERMS, type Model } from "./model.ts";
import { fitPlane, fitSolid } from "./similarities.ts";
import { meanOf } from "./spread.ts";

export const cursorOf = ({ longitude, latitude, height }: Pair): Cursor3 => ({
  x: longitude * RADIANS_PER_DEGREE,
  y: latitude * RADIANS_PER_DEGREE,
  z: height ?? NaN,
});

/** By the very conversion that the saved system will make. `system` counts in metres. */
export function residualsIn(system: CoordinateSystem): (pair: Pair) => SolvedPair["residual"] {
  const { fromEarth } = earthLinkOf(system);
  return (pair) => {
    const point = cursorOf(pair);
    if (!fromEarth(point)) throw new Refusal("shotOutsideGrid", { name: pair.name });
    const height = (pair.elevation ?? NaN) - point.z;
    return { north: pair.north - point.y, east: pair.east - point.x, height: Number.isNaN(height) ? null : height };
  };
}

function fitGeocentric({ projection, geoid }: CoordinateSystem, ties: Tie[]): GeocentricSimilarity {
  const grid = readProjection(projection);
  const { toRadians } = createProjector(grid, 1);
  const observed = ties.map((tie): Triple => {
    const point = cursorOf(tie);
    toGeocentric(WGS84_ELLIPSOID, point);
    return [point.x, point.y, point.z];
  });
  const known = ties.map(({ name, north, east, elevation, longitude, latitude }): Triple => {
    const point = { x: east, y: north, z: elevation! + (geoid ? separationAt(geoid, longitude, latitude) : 0) };
    if (!toRadians(point)) throw new Refusal("controlOutsideGrid", { name });
    toGeocentric(grid.ellipsoid, point);
    return [point.x, point.y, point.z];
  });
  return { ...fitSolid(observed, known), meanHeight: meanOf(ties.map(({ height }) => height!)), givesHeights: true };
}

/** `base` counts in metres, and has the kind of height that is to result. */
export function fitTo(base: CoordinateSystem, ties: Tie[], model: Model): CoordinateSystem {
  refuseWeak(ties, model);
  const shots = ties.map(({ projected }) => projected);
  const plan = model.method === 4 ? { plane: fitPlane(shots, ties) } : { geocentric: fitGeocentric(base, ties) };
  const { scale } = plan.plane ?? plan.geocentric;
  if (!(scale > 0.1 && scale < 10)) throw new Refusal("calibrationScaleAbsurd", { scale: scale.toPrecision(3) });
  const withFit = (height?: Calibration["height"]) =>
    withRefinements(base, { calibration: { ...plan, ...(height && { height }), outline: [], pairs: [] } });
  if (model.heights === "none") return withFit();

  const levelled = ties.filter(hasHeights);
  const residuals = levelled.map(residualsIn(withFit({ origin: { north: 0, east: 0 }, coefficients: [0] })));
  // Where the shots land, since that is where the correction will be looked up.
  const places = residuals.map(({ north, east }, i) => ({
    north: levelled[i]!.north - north,
    east: levelled[i]!.east - east,
  }));
  const corrections = residuals.map(({ height }) => height!);
  return withFit(fitHeights(places, corrections, HEIGHT_TERMS[model.heights]));
}
