/** `a` in metres. A sphere has an inverse flattening of 0. */
export interface Ellipsoid {
  a: number;
  inverseFlattening: number;
}

export function ellipsoidOfAxes(a: number, b: number): Ellipsoid {
  return { a, inverseFlattening: a === b ? 0 : a / (a - b) };
}

export function flatteningOf({ inverseFlattening }: Ellipsoid): number {
  return inverseFlattening === 0 ? 0 : 1 / inverseFlattening;
}

const ellipsoid = (a: number, inverseFlattening: number): Ellipsoid => ({ a, inverseFlattening });

export const WGS84_ELLIPSOID = ellipsoid(6378137, 298.257223563);

/** By the names that `+ellps` takes. */
export const NAMED_ELLIPSOIDS = new Map<string, Ellipsoid>([
  ["WGS84", WGS84_ELLIPSOID],
  ["GRS80", ellipsoid(6378137, 298.257222101)],
  ["krass", ellipsoid(6378245, 298.3)],
  ["IAU76", ellipsoid(6378140, 298.257)],
  ["GSK2011", ellipsoid(6378136.5, 298.2564151)],
  ["PZ90", ellipsoid(6378136, 298.25784)],
  ["airy", ellipsoid(6377563.396, 299.3249646)],
  ["mod_airy", ellipsoidOfAxes(6377340.189, 6356034.446)],
  ["aust_SA", ellipsoid(6378160, 298.25)],
  ["bessel", ellipsoid(6377397.155, 299.1528128)],
  ["bess_nam", ellipsoid(6377483.865, 299.1528128)],
  ["clrk66", ellipsoidOfAxes(6378206.4, 6356583.8)],
  ["clrk80", ellipsoid(6378249.145, 293.4663)],
  ["clrk80ign", ellipsoid(6378249.2, 293.4660212936269)],
  ["danish", ellipsoid(6377019.2563, 300)],
  ["evrst30", ellipsoid(6377276.345, 300.8017)],
  ["evrst48", ellipsoid(6377304.063, 300.8017)],
  ["evrst56", ellipsoid(6377301.243, 300.8017)],
  ["evrst69", ellipsoid(6377295.664, 300.8017)],
  ["evrstSS", ellipsoid(6377298.556, 300.8017)],
  ["fschr60m", ellipsoid(6378155, 298.3)],
  ["GRS67", ellipsoid(6378160, 298.247167427)],
  ["helmert", ellipsoid(6378200, 298.3)],
  ["hough", ellipsoid(6378270, 297)],
  ["intl", ellipsoid(6378388, 297)],
  ["NWL9D", ellipsoid(6378145, 298.25)],
  ["WGS72", ellipsoid(6378135, 298.26)],
  ["sphere", ellipsoid(6370997, 0)],
]);

/** Whether both semi-axes agree to within `tolerance` metres. */
export function sameEllipsoid(one: Ellipsoid, other: Ellipsoid, tolerance = 0.001): boolean {
  const minorAxis = (figure: Ellipsoid) => figure.a * (1 - flatteningOf(figure));
  return Math.abs(one.a - other.a) <= tolerance && Math.abs(minorAxis(one) - minorAxis(other)) <= tolerance;
}

/** The flattening of GRS 80, WGS 84, CGCS2000 and GSK-2011, whatever height the ellipsoid was raised to. */
export function hasModernFlattening({ inverseFlattening }: Ellipsoid): boolean {
  return [298.257222, 298.256415].some((modern) => Math.abs(inverseFlattening - modern) < 1e-4);
}
