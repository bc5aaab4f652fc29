import { hasModernFlattening, NAMED_ELLIPSOIDS } from "./ellipsoids.ts";
import { checkShiftValues, withRotationsReversed } from "./helmert.ts";
import { WGS84 } from "./known-systems.ts";
import { writeProjection } from "./proj-string.ts";
import { badParameter, completeProjection } from "./projection.ts";
import type { CoordinateSystem, LengthUnit } from "./system.ts";

/** `datum` is set where an ellipsoid serves one datum only. */
function choice(id: string, name: string, projName: string, datum: string | null = null) {
  return { id, name, datum, ...NAMED_ELLIPSOIDS.get(projName)! };
}

export const ELLIPSOIDS = [
  choice("cgcs2000", "CGCS2000", "GRS80", "China Geodetic Coordinate System 2000"),
  choice("wgs84", "WGS 84", "WGS84", WGS84.datum.name),
  choice("grs80", "GRS 1980", "GRS80"),
  choice("krassovsky", "Krassovsky 1940", "krass"),
  choice("iag75", "IAG 1975 (Xian 1980)", "IAU76", "Xian 1980"),
  choice("gsk2011", "GSK-2011", "GSK2011", "GSK-2011"),
  choice("pz90", "PZ-90", "PZ90"),
  choice("bessel", "Bessel 1841", "bessel"),
  choice("international", "International 1924", "intl"),
  choice("clarke1866", "Clarke 1866", "clrk66"),
  choice("clarke1880", "Clarke 1880 (modified)", "clrk80"),
  choice("airy", "Airy 1830", "airy"),
];

export const GRID_PROJECTIONS = ["transverse-mercator", "lambert-conic", "oblique-stereographic", "mercator"] as const;
type GridProjection = (typeof GRID_PROJECTIONS)[number];

/** Angles are in decimal degrees. */
export interface CustomGrid {
  name: string;
  /** An id in `ELLIPSOIDS`. */
  ellipsoid: string;
  projection: GridProjection;
  centralMeridian: number;
  /** For the Mercator, the parallel of true scale. */
  originLatitude: number;
  /** Of the Lambert conic. Left out, the cone touches at the origin's latitude. */
  standardParallels?: [number, number];
  scale: number;
  /** In metres, whatever the unit. */
  falseEasting: number;
  falseNorthing: number;
  /** Metres by which the ellipsoid is raised, so that grid distances match the ground's. */
  projectionHeight: number;
  unit: LengthUnit;
  /** From the grid's datum to WGS 84: metres, then arc seconds and ppm. */
  shift: null | { values: number[]; convention: "position-vector" | "coordinate-frame" };
}

type EllipsoidChoice = (typeof ELLIPSOIDS)[number];

function methodOf(grid: CustomGrid, { a, inverseFlattening }: EllipsoidChoice) {
  // Raising the ellipsoid enlarges the grid by (a + h) / a. As a scale, it leaves the datum's own ellipsoid to the shift.
  const k = grid.scale * (1 + grid.projectionHeight / a);
  const lat_0 = grid.originLatitude;
  const common = { lon_0: grid.centralMeridian, k, x_0: grid.falseEasting, y_0: grid.falseNorthing };
  switch (grid.projection) {
    case "transverse-mercator":
      return { method: "tmerc", parameters: { ...common, lat_0 } };
    case "oblique-stereographic":
      return { method: "sterea", parameters: { ...common, lat_0 } };
    case "lambert-conic": {
      const [lat_1, lat_2] = grid.standardParallels ?? [lat_0, lat_0];
      return { method: "lcc", parameters: { ...common, lat_0, lat_1, lat_2 } };
    }
    case "mercator": {
      const latitude = (lat_0 * Math.PI) / 180;
      const e2 = (2 - 1 / inverseFlattening) / inverseFlattening;
      const atEquator = Math.cos(latitude) / Math.sqrt(1 - e2 * Math.sin(latitude) ** 2);
      return { method: "merc", parameters: { ...common, k: k * atEquator } };
    }
  }
}

function datumOf({ shift }: CustomGrid, ellipsoid: EllipsoidChoice): CoordinateSystem["datum"] {
  // A form left at zeros states no shift.
  if (shift?.values.some((value) => value !== 0)) {
    const stated = checkShiftValues(shift.values);
    const values = shift.convention === "coordinate-frame" ? withRotationsReversed(stated) : [...stated];
    return { name: null, shift: { kind: "helmert", values, accuracy: null, name: null } };
  }
  const modern = hasModernFlattening(ellipsoid);
  return { name: ellipsoid.datum, shift: modern ? { kind: "equal", accuracy: null } : { kind: "unknown" } };
}

export function systemOfCustomGrid(grid: CustomGrid): CoordinateSystem {
  const ellipsoid = ELLIPSOIDS.find(({ id }) => id === grid.ellipsoid);
  if (!ellipsoid) throw badParameter("ellps", grid.ellipsoid);
  if (!(Math.abs(grid.projectionHeight) <= 10_000)) throw badParameter("h_0", grid.projectionHeight);
  if (!(Math.abs(grid.originLatitude) <= 90)) throw badParameter("lat_0", grid.originLatitude);
  const projection = completeProjection({
    ...methodOf(grid, ellipsoid),
    flags: [],
    ellipsoid,
    primeMeridian: 0,
    westward: false,
    southward: false,
  });
  return {
    version: 1,
    kind: "projected",
    name: grid.name,
    epsg: null,
    projection: writeProjection(projection),
    datum: datumOf(grid, ellipsoid),
    unit: grid.unit,
    height: { kind: "unknown", datum: null },
    area: null,
  };
}
