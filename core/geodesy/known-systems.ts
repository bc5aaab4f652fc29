import { sameEllipsoid } from "./ellipsoids.ts";
import { readProjection, writeProjection } from "./proj-string.ts";
import { samePlanCalibration, sameShiftGrid } from "./refinements.ts";
import type { Area, CoordinateSystem, LengthUnit } from "./system.ts";

export const WGS84: CoordinateSystem = {
  version: 1,
  kind: "geographic",
  name: "WGS 84",
  epsg: 4326,
  projection: "+proj=longlat +ellps=WGS84",
  datum: { name: "WGS 84", shift: { kind: "equal", accuracy: 0 } },
  unit: "metre",
  height: { kind: "unknown", datum: null },
  area: [-180, -90, 180, 90],
};

/** A plain grid with no place on Earth. */
export function localGrid(name: string, unit: LengthUnit): CoordinateSystem {
  return {
    version: 1,
    kind: "local",
    name,
    epsg: null,
    projection: "",
    datum: { name: null, shift: { kind: "unknown" } },
    unit,
    height: { kind: "unknown", datum: null },
    area: null,
  };
}

/** By name; or, where one has none, by the same shift from the same ellipsoid. Both systems must be on Earth. */
export function sameDatum(a: CoordinateSystem, b: CoordinateSystem): boolean {
  // A calibration is a datum of its own, tied to WGS 84 by its control.
  if (!samePlanCalibration(a, b)) return false;
  if (a.datum.name !== null && b.datum.name !== null) return a.datum.name === b.datum.name;
  const [one, other] = [a.datum.shift, b.datum.shift];
  if (one.kind === "helmert" && other.kind === "helmert") {
    const sameValues = [0, 1, 2, 3, 4, 5, 6].every((i) => (one.values[i] ?? 0) === (other.values[i] ?? 0));
    return sameValues && sameEllipsoid(readProjection(a.projection).ellipsoid, readProjection(b.projection).ellipsoid);
  }
  return a.datum.name === b.datum.name && one.kind === other.kind && a.projection === b.projection;
}

/** Whether north and east in one system are, as they stand, north and east in the other. */
export function sameCoordinates(a: CoordinateSystem, b: CoordinateSystem): boolean {
  if (a.kind !== b.kind || a.unit !== b.unit) return false;
  if (a.kind === "local") return true;
  if (!samePlanCalibration(a, b) || !sameShiftGrid(a, b)) return false;
  if (!sameDatum(a, b) && !(a.datum.shift.kind === "equal" && b.datum.shift.kind === "equal")) return false;
  if (a.projection === b.projection) return true;
  const [one, other] = [readProjection(a.projection), readProjection(b.projection)];
  if (a.kind === "geographic") return one.primeMeridian === other.primeMeridian;
  return writeProjection(one) === writeProjection(other);
}

/** Degrees of longitude from an area's west edge to its east edge. */
export function areaWidth([west, , east]: Area): number {
  return east >= west ? east - west : east - west + 360;
}

/** Sites on a zone's edge are surveyed in one zone throughout. */
export const AREA_MARGIN_DEGREES = 0.5;

export function areaContains(area: Area, longitude: number, latitude: number, marginDegrees = 0): boolean {
  const [west, south, , north] = area;
  const eastOfEdge = (((longitude - west + marginDegrees) % 360) + 360) % 360;
  return (
    latitude >= south - marginDegrees &&
    latitude <= north + marginDegrees &&
    eastOfEdge <= areaWidth(area) + 2 * marginDegrees + 1e-12
  );
}
