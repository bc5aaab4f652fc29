import { type Ellipsoid, sameEllipsoid } from "./ellipsoids.ts";
import { Refusal } from "./refusal.ts";

/** A projection with every parameter spelt out, so that two spellings of one grid compare equal. */
export interface Projection {
  /** As `+proj` names it. UTM is `tmerc`. */
  method: string;
  /** By PROJ's names, in degrees and metres. Longitudes count from the prime meridian. */
  parameters: Record<string, number>;
  /** PROJ's switches, such as `no_uoff`. */
  flags: string[];
  ellipsoid: Ellipsoid;
  /** Degrees east of Greenwich. */
  primeMeridian: number;
  /** Southern Africa and Krovak's grid count westward and southward. */
  westward: boolean;
  southward: boolean;
}

const FALSE_ORIGIN = ["x_0", "y_0"];
const CENTRED = ["lat_0", "lon_0", ...FALSE_ORIGIN];
const SCALED = ["lat_0", "lon_0", "k", ...FALSE_ORIGIN];

/** The methods that are checked against PROJ, each with the parameters that it heeds. */
const METHODS = new Map<string, string[]>([
  ["longlat", []],
  ["tmerc", SCALED],
  ["lcc", ["lat_1", "lat_2", ...SCALED]],
  ["aea", ["lat_1", "lat_2", ...CENTRED]],
  ["eqdc", ["lat_1", "lat_2", ...CENTRED]],
  ["merc", ["lat_ts", "lon_0", "k", ...FALSE_ORIGIN]],
  ["cea", ["lat_ts", "lon_0", ...FALSE_ORIGIN]],
  ["omerc", ["lat_0", "lonc", "alpha", "gamma", "k", ...FALSE_ORIGIN]],
  ["somerc", SCALED],
  ["stere", ["lat_ts", ...SCALED]],
  ["sterea", SCALED],
  ["krovak", SCALED],
  ["mod_krovak", SCALED],
  ["cass", CENTRED],
  ["laea", CENTRED],
  ["aeqd", CENTRED],
  ["poly", CENTRED],
  ["nzmg", CENTRED],
  ["eqearth", ["lon_0", ...FALSE_ORIGIN]],
  ["col_urban", [...CENTRED, "h_0"]],
]);

const FLAGS: Record<string, string> = { no_uoff: "omerc", hyperbolic: "cass" };

/** Krovak's cone is fixed, though definitions repeat its angle. */
const KROVAK_AZIMUTH = 30.2881397527778;

/** For each kind of parameter: its range, and the difference that moves a point by about a millimetre. */
function limitsOf(name: string): { least: number; most: number; tolerance: number } {
  if (name.startsWith("lat_")) return { least: -90, most: 90, tolerance: 1e-8 };
  if (name === "k") return { least: 0.1, most: 2, tolerance: 5e-10 };
  if (name === "h_0") return { least: -1e4, most: 1e4, tolerance: 0.001 };
  if (FALSE_ORIGIN.includes(name)) return { least: -1e9, most: 1e9, tolerance: 0.002 };
  return { least: -360, most: 360, tolerance: name === "alpha" || name === "gamma" ? 5e-8 : 1e-8 };
}

export function badParameter(parameter: string, value: string | number): Refusal {
  return new Refusal("systemBadParameter", { parameter, value: String(value).slice(0, 60) });
}

/** Fills in PROJ's defaults, and refuses whatever the method would ignore or could not compute. */
export function completeProjection(stated: Projection): Projection {
  const { method, ellipsoid, primeMeridian } = stated;
  const names = METHODS.get(method);
  if (!names) throw new Refusal("systemUnsupportedMethod", { method });

  const given = { ...stated.parameters };
  if (method.endsWith("krovak") && Math.abs(given.alpha! - KROVAK_AZIMUTH) < 1e-6) delete given.alpha;
  for (const [name, value] of Object.entries(given)) {
    const { least, most } = limitsOf(name);
    if (!(value >= least && value <= most)) throw badParameter(name, value);
    const neutral = value === (name === "k" ? 1 : 0);
    if (!names.includes(name) && !neutral) throw new Refusal("systemUnsupportedParameter", { parameter: name });
  }
  const strayFlag = stated.flags.find((flag) => FLAGS[flag] !== method);
  if (strayFlag) throw new Refusal("systemUnsupportedParameter", { parameter: strayFlag });
  if (!(ellipsoid.a > 6.3e6 && ellipsoid.a < 6.4e6)) throw badParameter("a", ellipsoid.a);
  const { inverseFlattening } = ellipsoid;
  if (!(inverseFlattening === 0 || (inverseFlattening > 150 && inverseFlattening < 400))) {
    throw badParameter("rf", inverseFlattening);
  }
  if (!(Math.abs(primeMeridian) <= 180)) throw badParameter("pm", primeMeridian);

  const parameters = Object.fromEntries(names.map((name) => [name, given[name] ?? (name === "k" ? 1 : 0)]));
  settle(method, given, parameters);
  return { ...stated, parameters };
}

/** The defaults that depend on other parameters. */
function settle(method: string, given: Record<string, number>, parameters: Record<string, number>): void {
  const demand = (...names: string[]) => {
    const missing = names.find((name) => given[name] === undefined);
    if (missing) throw new Refusal("systemMissingParameter", { parameter: missing });
  };
  if ("lat_1" in parameters) {
    demand("lat_1");
    if (method === "lcc" && given.lat_2 === undefined) {
      parameters.lat_2 = given.lat_1!;
      parameters.lat_0 = given.lat_0 ?? given.lat_1!;
    }
    const parallels = [parameters.lat_1!, parameters.lat_2!];
    // Parallels mirrored about the equator make a cylinder, not a cone.
    if (Math.abs(parallels[0]! + parallels[1]!) < 1e-6) throw badParameter("lat_1", parallels[0]!);
    parameters.lat_1 = Math.min(...parallels);
    parameters.lat_2 = Math.max(...parallels);
  }
  if (method === "omerc") {
    demand("alpha");
    parameters.gamma = given.gamma ?? given.alpha!;
    for (const name of ["alpha", "gamma"]) parameters[name] = wrapDegrees(parameters[name]!);
  }
  if (method.endsWith("krovak")) {
    demand("lat_0", "lon_0");
    parameters.k = given.k ?? 0.9999;
  }
  if (method === "merc" || method === "stere") {
    // A parallel of true scale is another way to give the scale, and only at a pole for the stereographic.
    const polar = Math.abs(parameters.lat_0!) === 90;
    const parallel = given.lat_ts;
    const decides = method === "merc" ? Boolean(parallel) : polar && Math.abs(parallel ?? 90) !== 90;
    if (!decides) delete parameters.lat_ts;
    else if (parameters.k !== 1) throw badParameter("k", parameters.k!);
    else {
      parameters.lat_ts = Math.abs(parallel!) * (parameters.lat_0 === -90 ? -1 : 1);
      delete parameters.k;
    }
  }
  for (const name of ["lon_0", "lonc"]) if (name in parameters) parameters[name] = wrapDegrees(parameters[name]!);
}

/** Into [-180, 180], from at most a turn beyond. */
export function wrapDegrees(angle: number): number {
  return angle > 180 ? angle - 360 : angle < -180 ? angle + 360 : angle;
}

/** Whether two definitions differ by no more than the rounding of their digits. */
export function nearlySameProjection(one: Projection, other: Projection): boolean {
  const names = Object.keys({ ...one.parameters, ...other.parameters });
  return (
    one.method === other.method &&
    one.westward === other.westward &&
    one.southward === other.southward &&
    one.flags.join() === other.flags.join() &&
    Math.abs(one.primeMeridian - other.primeMeridian) < 1e-8 &&
    sameEllipsoid(one.ellipsoid, other.ellipsoid) &&
    names.every((name) => Math.abs(one.parameters[name]! - other.parameters[name]!) <= limitsOf(name).tolerance)
  );
}

export function utmParameters(zone: number, south: boolean): Record<string, number> {
  return { lat_0: 0, lon_0: 6 * zone - 183, k: 0.9996, x_0: 500_000, y_0: south ? 10_000_000 : 0 };
}

export function utmZoneOf({ method, parameters, ellipsoid }: Projection): { zone: number; south: boolean } | null {
  const zone = (parameters.lon_0! + 183) / 6;
  if (method !== "tmerc" || !Number.isInteger(zone) || ellipsoid.inverseFlattening === 0) return null;
  const south = parameters.y_0 !== 0;
  const matches = Object.entries(utmParameters(zone, south)).every(([name, value]) => parameters[name] === value);
  return matches ? { zone, south } : null;
}
