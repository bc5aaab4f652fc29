import { sameEllipsoid, WGS84_ELLIPSOID } from "./ellipsoids.ts";
import { WGS84 } from "./known-systems.ts";
import { readProjection } from "./proj-string.ts";
import { hasRefinedPlan } from "./refinements.ts";
import type { CoordinateSystem, LengthUnit } from "./system.ts";
import { METRES_PER_UNIT, PROJ_UNITS, UNIT_MARKS } from "./units.ts";

function withDatum({ projection, datum: { name, shift } }: CoordinateSystem): string {
  if (shift.kind === "unknown") return projection;
  if (shift.kind === "helmert") return `${projection} +towgs84=${shift.values.join(",")}`;
  if (name === WGS84.datum.name && projection.includes("+ellps=WGS84")) {
    return projection.replace("+ellps=WGS84", "+datum=WGS84");
  }
  // On any other ellipsoid a zero shift would still change latitudes; the null grid leaves them alone.
  const alike = sameEllipsoid(readProjection(projection).ellipsoid, WGS84_ELLIPSOID);
  return `${projection} ${alike ? "+towgs84=0,0,0" : "+nadgrids=@null"}`;
}

/** The whole PROJ string. A local, calibrated or grid-shifted system has none, and is given as a local grid in WKT. */
export function definitionOf(system: CoordinateSystem): string {
  const { kind, name, unit } = system;
  if (kind === "local" || hasRefinedPlan(system))
    return `LOCAL_CS["${name.replaceAll('"', '""')}",UNIT["${unit}",${METRES_PER_UNIT[unit]}]]`;
  const units = kind === "projected" ? ` +units=${PROJ_UNITS[unit]}` : "";
  const heightUnits = kind === "geographic" && unit !== "metre" ? ` +vunits=${PROJ_UNITS[unit]}` : "";
  return `${withDatum(system)}${units}${heightUnits} +no_defs`;
}

export function nameWithoutUnit(name: string): string {
  return name.replace(/ \((m|ft|ftUS)\)$/, "");
}

/** The same grid, counted in another unit. */
export function withUnit(system: CoordinateSystem, unit: LengthUnit): CoordinateSystem {
  if (unit === system.unit) return system;
  return { ...system, unit, epsg: null, name: `${nameWithoutUnit(system.name).slice(0, 240)} (${UNIT_MARKS[unit]})` };
}
