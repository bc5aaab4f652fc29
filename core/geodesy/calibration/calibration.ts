/** In metres, whatever the system's unit. */
export interface GridPoint {
  north: number;
  east: number;
}

export type Triple = [number, number, number];

/** After the projection: turn and scale about `origin`, then add `shift`. */
export interface PlaneSimilarity {
  origin: GridPoint;
  shift: GridPoint;
  /** Degrees that are added to every azimuth: clockwise on the map. */
  rotation: number;
  scale: number;
}

/** From WGS 84 to the grid's ellipsoid, in place of the datum's own shift. */
export interface GeocentricSimilarity {
  translation: Triple;
  /** Arc seconds about X, Y and Z, as PROJ's `+convention=position_vector +exact` takes them. */
  rotation: Triple;
  scale: number;
  /** Of the control, over the WGS 84 ellipsoid. It stands in where a point has no known height. */
  meanHeight: number;
  /** Whether the system's heights are those over the grid's ellipsoid. Otherwise only the plan is taken. */
  givesHeights: boolean;
}

/** Added to the ellipsoidal height, after any geoid is taken off. */
export interface HeightPolynomial {
  /** In the calibrated grid. */
  origin: GridPoint;
  /** Of 1, n, e, n², ne and e², counted from the origin: one, three or six of them. */
  coefficients: number[];
}

/** A point that is known on both sides. */
export interface Pair extends GridPoint {
  name: string;
  /** WGS 84, in degrees. */
  latitude: number;
  longitude: number;
  /** Over the WGS 84 ellipsoid. */
  height: number | null;
  elevation: number | null;
  used: boolean;
}

export interface SolvedPair extends Pair {
  /** The control less the converted GNSS position. */
  residual: GridPoint & { height: number | null };
}

/** All lengths are metres. It has a plane or a geocentric similarity, or neither, but never both. */
export interface Calibration {
  plane?: PlaneSimilarity;
  geocentric?: GeocentricSimilarity;
  height?: HeightPolynomial;
  /** The convex hull of the control, in the calibrated grid. Empty where the control is not known. */
  outline: GridPoint[];
  /** What was solved, for the record: no conversion reads it. */
  pairs: SolvedPair[];
}

export const MOST_PAIRS = 200;
