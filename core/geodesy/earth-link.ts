import { geocentricSteps, heightCorrection, planeSteps } from "./calibration/apply.ts";
import type { GeocentricSimilarity } from "./calibration/calibration.ts";
import { type Ellipsoid, WGS84_ELLIPSOID } from "./ellipsoids.ts";
import type { Cursor3 } from "./geocentric.ts";
import { separationAt } from "./geoid.ts";
import { shiftBack, shiftForward } from "./grids/shift.ts";
import { createDatumShift, type Cursor } from "./helmert.ts";
import { readProjection } from "./proj-string.ts";
import { createProjector } from "./projector.ts";
import { hasHeightModel, isCalibratedInPlan, knowsEllipsoid } from "./refinements.ts";
import type { CoordinateSystem } from "./system.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE } from "./units.ts";

/**
 * Between a system's numbers (x east, y north, z height) and WGS 84: radians, and metres over the ellipsoid.
 * Each step rewrites the point, and says whether it has a position. A height that cannot be known is NaN.
 */
export interface EarthLink {
  toEarth: (point: Cursor3) => boolean;
  fromEarth: (point: Cursor3) => boolean;
}

/** The geoid's height at a WGS 84 position in radians; zero where there is no geoid. */
type Separation = (point: Cursor) => number;

function flatShifts(system: CoordinateSystem, ellipsoid: Ellipsoid) {
  const { shiftGrid, datum } = system;
  if (shiftGrid) {
    const forward = (point: Cursor) => shiftForward(shiftGrid, point);
    const back = (point: Cursor) => shiftBack(forward, point);
    return shiftGrid.reversed ? { out: back, home: forward } : { out: forward, home: back };
  }
  if (datum.shift.kind !== "helmert") return { out: () => true, home: () => true };
  const own = { ellipsoid, values: datum.shift.values };
  const wgs84 = { ellipsoid: WGS84_ELLIPSOID, values: [] };
  const [toWgs84, fromWgs84] = [createDatumShift(own, wgs84), createDatumShift(wgs84, own)];
  const home = (point: Cursor) => (fromWgs84(point), true);
  // The two formulas disagree by a millimetre or so, which a calibration must not show.
  if (isCalibratedInPlan(system)) return { out: (point: Cursor) => shiftBack(home, point), home };
  return { out: (point: Cursor) => (toWgs84(point), true), home };
}

function flatDatum(system: CoordinateSystem, ellipsoid: Ellipsoid, separation: Separation): EarthLink {
  const { out, home } = flatShifts(system, ellipsoid);
  return {
    toEarth(point) {
      if (!out(point)) return false;
      point.z += separation(point);
      return true;
    },
    fromEarth(point) {
      point.z -= separation(point);
      return home(point);
    },
  };
}

function solidDatum(similarity: GeocentricSimilarity, ellipsoid: Ellipsoid, separation: Separation): EarthLink {
  const steps = geocentricSteps(similarity, ellipsoid);
  const { meanHeight, givesHeights, scale } = similarity;
  return {
    toEarth(point) {
      // A first pass, on the grid's ellipsoid, finds the geoid and how far apart the ellipsoids lie.
      const { x, y, z } = point;
      point.z = 0;
      steps.back(point);
      const height = z + separation(point);
      const known = !Number.isNaN(height);
      point.z = known && givesHeights ? height : ((known ? height : meanHeight) - point.z) * scale;
      point.x = x;
      point.y = y;
      steps.back(point);
      if (!known || !givesHeights) point.z = height;
      return true;
    },
    fromEarth(point) {
      const { z } = point;
      const geoid = separation(point);
      if (Number.isNaN(z)) point.z = meanHeight;
      steps.forward(point);
      point.z = (givesHeights && !Number.isNaN(z) ? point.z : z) - geoid;
      return true;
    },
  };
}

/** The system must be on Earth. */
export function earthLinkOf(system: CoordinateSystem): EarthLink {
  const projection = readProjection(system.projection);
  const projector = createProjector(projection, 1);
  const heightUnit = knowsEllipsoid(system) ? METRES_PER_UNIT[system.unit] : NaN;
  const planUnit = system.kind === "geographic" ? 1 : METRES_PER_UNIT[system.unit];
  const modelled = hasHeightModel(system);
  const { plane, geocentric, height } = system.calibration ?? {};
  const geoid = modelled ? system.geoid : undefined;
  const polynomial = modelled ? height : undefined;
  const similarity = plane && planeSteps(plane);
  const separation: Separation = ({ x, y }) =>
    geoid ? separationAt(geoid, x / RADIANS_PER_DEGREE, y / RADIANS_PER_DEGREE) : 0;
  const datum = geocentric
    ? solidDatum({ ...geocentric, givesHeights: modelled && geocentric.givesHeights }, projection.ellipsoid, separation)
    : flatDatum(system, projection.ellipsoid, separation);
  return {
    toEarth(point) {
      point.x *= planUnit;
      point.y *= planUnit;
      point.z = point.z * heightUnit - (polynomial ? heightCorrection(polynomial, point) : 0);
      similarity?.back(point);
      return projector.toRadians(point) && datum.toEarth(point);
    },
    fromEarth(point) {
      if (!datum.fromEarth(point) || !projector.fromRadians(point)) return false;
      similarity?.forward(point);
      point.z = (point.z + (polynomial ? heightCorrection(polynomial, point) : 0)) / heightUnit;
      point.x /= planUnit;
      point.y /= planUnit;
      return true;
    },
  };
}
