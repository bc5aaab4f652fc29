import proj4 from "proj4";
import type { Cursor } from "./helmert.ts";
import { writeProjection } from "./proj-string.ts";
import type { Projection } from "./projection.ts";
import { Refusal } from "./refusal.ts";
import { RADIANS_PER_DEGREE } from "./units.ts";

/** Rewrites a point in place, and says whether it lies in the projection's domain. */
type Step = (point: Cursor) => boolean;

/** Between a system's numbers (x east, y north) and longitude (x, from Greenwich) and latitude (y) in radians. */
export interface Projector {
  toRadians: Step;
  fromRadians: Step;
}

interface Formulas {
  forward: Step;
  inverse: Step;
}

function wrapRadians(angle: number): number {
  return Math.abs(angle) <= Math.PI + 1e-12 ? angle : angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

/** proj4's own formulas, without the arrays and objects that its `transform` makes for each point. */
function formulasOf(projection: Projection): Formulas {
  const parameters = { ...projection.parameters };
  // proj4 takes a standard parallel of zero for a missing one.
  for (const name of ["lat_1", "lat_2"]) if (parameters[name] === 0) parameters[name] = 1e-13;
  const { a, inverseFlattening } = projection.ellipsoid;
  const bare = writeProjection({ ...projection, parameters }).replace(/ \+(axis|ellps|R|a)=.*/, "");
  const formulas = new proj4.Proj(`${bare} +a=${a} ${inverseFlattening ? `+rf=${inverseFlattening}` : `+b=${a}`}`);

  const step = (direction: "forward" | "inverse"): Step => {
    return (point) => {
      let result: Cursor | null;
      try {
        result = formulas[direction](point);
      } catch {
        // Outside its domain a formula throws, returns nothing or returns infinities, each in its own way.
        return false;
      }
      if (!result) return false;
      point.x = result.x;
      point.y = result.y;
      return Number.isFinite(point.x + point.y);
    };
  };
  return { forward: step("forward"), inverse: step("inverse") };
}

/** The series wraps past the poles and drifts far from the meridian. Bounds cost less than a round trip. */
function boundedTransverseMercator({ forward, inverse }: Formulas, { parameters, ellipsoid }: Projection): Formulas {
  const { x_0: falseEasting = 0, y_0: falseNorthing = 0, lon_0 = 0, k = 1 } = parameters;
  const meridian = lon_0 * RADIANS_PER_DEGREE;
  const radius = ellipsoid.a * k;
  const onNearSide = (point: Cursor) => Math.abs(wrapRadians(point.x - meridian)) <= Math.PI / 2;
  const onSheet = (point: Cursor) =>
    Math.abs(point.x - falseEasting) <= radius && Math.abs(point.y - falseNorthing) <= 3.1 * radius;
  return {
    forward: (point) => onNearSide(point) && forward(point) && onSheet(point),
    inverse: (point) => onSheet(point) && inverse(point) && onNearSide(point),
  };
}

/** A point is in the domain when it comes back to where it started. */
function checkedByRoundTrip({ forward, inverse }: Formulas): Formulas {
  const back: Cursor = { x: 0, y: 0 };
  const comesBack = (step: Step, point: Cursor) => {
    back.x = point.x;
    back.y = point.y;
    return step(back);
  };
  return {
    forward(point) {
      const { x, y } = point;
      if (!forward(point) || !comesBack(inverse, point)) return false;
      return Math.abs(back.y - y) + Math.abs(wrapRadians(back.x - x)) * Math.cos(y) < 1e-6;
    },
    inverse(point) {
      const { x, y } = point;
      let aimX = x;
      let aimY = y;
      // Some inverse series stop millimetres short. Aiming off by the miss removes it.
      for (let attempt = 0; attempt < 3; attempt++) {
        point.x = aimX;
        point.y = aimY;
        if (!inverse(point) || Math.abs(point.y) > Math.PI / 2 + 1e-12 || !comesBack(forward, point)) return false;
        if (Math.abs(back.x - x) + Math.abs(back.y - y) < 5e-5) return true;
        aimX -= back.x - x;
        aimY -= back.y - y;
      }
      return false;
    },
  };
}

/** Longitudes may run from 0 to 360. */
export function isOnGlobe(longitude: number, latitude: number): boolean {
  return Math.abs(latitude) <= 90 && longitude >= -180 && longitude <= 360;
}

function geographicProjector(primeMeridian: number): Projector {
  return {
    toRadians(point) {
      if (!isOnGlobe(point.x, point.y)) return false;
      point.x = wrapRadians(point.x * RADIANS_PER_DEGREE + primeMeridian);
      point.y *= RADIANS_PER_DEGREE;
      return true;
    },
    fromRadians(point) {
      point.x = wrapRadians(point.x - primeMeridian) / RADIANS_PER_DEGREE;
      point.y /= RADIANS_PER_DEGREE;
      return true;
    },
  };
}

/** proj4 computes these on one ellipsoid, or wrongly on a sphere, whatever the definition says. */
function checkEllipsoid({ method, ellipsoid }: Projection): void {
  const fixedAxis = method.endsWith("krovak") ? 6377397.155 : method === "nzmg" ? 6378388 : ellipsoid.a;
  const needsFlattening = ["tmerc", "somerc", "lcc", "aea", "eqdc"].includes(method);
  if (Math.abs(ellipsoid.a - fixedAxis) > 0.001 || (needsFlattening && ellipsoid.inverseFlattening === 0)) {
    throw new Refusal("systemUnsupportedEllipsoid", { method });
  }
}

export function createProjector(projection: Projection, metresPerUnit: number): Projector {
  const primeMeridian = projection.primeMeridian * RADIANS_PER_DEGREE;
  if (projection.method === "longlat") return geographicProjector(primeMeridian);

  checkEllipsoid(projection);
  const guard = projection.method === "tmerc" ? boundedTransverseMercator : checkedByRoundTrip;
  const { forward, inverse } = guard(formulasOf(projection), projection);
  const metresEast = projection.westward ? -metresPerUnit : metresPerUnit;
  const metresNorth = projection.southward ? -metresPerUnit : metresPerUnit;
  return {
    toRadians(point) {
      point.x *= metresEast;
      point.y *= metresNorth;
      if (!inverse(point)) return false;
      point.x = wrapRadians(point.x + primeMeridian);
      return true;
    },
    fromRadians(point) {
      point.x = wrapRadians(point.x - primeMeridian);
      if (!forward(point)) return false;
      point.x /= metresEast;
      point.y /= metresNorth;
      return true;
    },
  };
}
