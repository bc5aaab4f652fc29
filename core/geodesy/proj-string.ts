import { parseAngle } from "./angles.ts";
import { type Ellipsoid, ellipsoidOfAxes, NAMED_ELLIPSOIDS, sameEllipsoid } from "./ellipsoids.ts";
import { badParameter, completeProjection, type Projection, utmParameters, utmZoneOf } from "./projection.ts";
import { Refusal } from "./refusal.ts";

/** A PROJ string's terms by name. A switch has an empty value. */
export type Terms = Map<string, string>;

const ANGLES = ["lat_0", "lat_1", "lat_2", "lat_ts", "lon_0", "lonc", "alpha", "gamma"];
const NUMBERS = ["k", "x_0", "y_0", "h_0"];
const SYNONYMS = new Map([
  ["k_0", "k"],
  ["no_off", "no_uoff"],
]);
const METHOD_SYNONYMS = new Map([
  ["etmerc", "tmerc"],
  ["utm", "tmerc"],
  ["latlong", "longlat"],
  ["latlon", "longlat"],
  ["lonlat", "longlat"],
]);

/** Degrees, minutes and seconds east of Greenwich. */
const PRIME_MERIDIANS = new Map([
  ["greenwich", "0"],
  ["athens", "23 42 58.815"],
  ["bern", "7 26 22.5"],
  ["bogota", "-74 04 51.3"],
  ["brussels", "4 22 04.71"],
  ["copenhagen", "12 34 40.35"],
  ["ferro", "-17 40"],
  ["jakarta", "106 48 27.79"],
  ["lisbon", "-9 07 54.862"],
  ["madrid", "-3 41 16.58"],
  ["oslo", "10 43 22.5"],
  ["paris", "2 20 14.025"],
  ["rome", "12 27 08.4"],
  ["stockholm", "18 03 29.8"],
]);

export function splitTerms(text: string): Terms {
  const terms: Terms = new Map();
  const tight = text.replace(/\s+/g, " ").replace(/ ?([=,]) ?/g, "$1");
  for (const term of tight.trim().split(" ")) {
    const [, key, value = ""] = /^\+?(\w+)(?:=(.*))?$/.exec(term) ?? [];
    if (!key) throw new Refusal("systemUnsupportedParameter", { parameter: term.slice(0, 60) });
    const name = SYNONYMS.get(key) ?? key;
    if ((terms.get(name) ?? value) !== value) throw new Refusal("systemRepeatedParameter", { parameter: name });
    terms.set(name, value);
  }
  return terms;
}

/** Removes a term as it is read, so that whatever is left over was not understood. */
export function take(terms: Terms, name: string): string | undefined {
  const value = terms.get(name);
  terms.delete(name);
  return value;
}

export function numberOf(name: string, text: string): number {
  if (!/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text)) throw badParameter(name, text);
  return Number(text);
}

function angleOf(name: string, text: string): number {
  const angle = parseAngle(text, "degrees");
  if (Number.isNaN(angle)) throw badParameter(name, text);
  return angle;
}

function takeEllipsoid(terms: Terms): Ellipsoid {
  const name = take(terms, "ellps");
  const named = name === undefined ? undefined : NAMED_ELLIPSOIDS.get(name);
  if (name !== undefined && !named) throw badParameter("ellps", name);
  const [radius, a = named?.a, b, inverseFlattening, flattening] = ["R", "a", "b", "rf", "f"].map((key) => {
    const text = take(terms, key);
    return text === undefined ? undefined : numberOf(key, text);
  });
  if (radius !== undefined) return { a: radius, inverseFlattening: 0 };
  if (a === undefined) throw new Refusal("systemMissingParameter", { parameter: "ellps" });
  if (inverseFlattening !== undefined) return { a, inverseFlattening };
  if (flattening !== undefined) return { a, inverseFlattening: flattening === 0 ? 0 : 1 / flattening };
  if (b !== undefined) return ellipsoidOfAxes(a, b);
  return { a, inverseFlattening: named?.inverseFlattening ?? 0 };
}

function takeUtmParameters(terms: Terms): Record<string, number> {
  const text = take(terms, "zone");
  if (text === undefined) throw new Refusal("systemMissingParameter", { parameter: "zone" });
  const zone = numberOf("zone", text);
  if (!Number.isInteger(zone) || zone < 1 || zone > 60) throw badParameter("zone", text);
  take(terms, "north");
  return utmParameters(zone, takeSwitch(terms, "south"));
}

function takeSwitch(terms: Terms, name: string): boolean {
  const value = take(terms, name);
  if (value) throw badParameter(name, value);
  return value !== undefined;
}

/** Reads every term, so the caller first takes those of the datum and the unit. */
export function projectionOfTerms(terms: Terms): Projection {
  const stated = take(terms, "proj");
  if (!stated) throw new Refusal("systemMissingParameter", { parameter: "proj" });
  const method = METHOD_SYNONYMS.get(stated) ?? stated;

  const parameters = stated === "utm" ? takeUtmParameters(terms) : {};
  for (const name of stated === "utm" ? [] : [...ANGLES, ...NUMBERS]) {
    const text = take(terms, name);
    if (text !== undefined) parameters[name] = ANGLES.includes(name) ? angleOf(name, text) : numberOf(name, text);
  }
  const meridian = take(terms, "pm") ?? "0";
  // Coordinates are named, so only the axes' directions matter here and not their order.
  const axis = take(terms, "axis") ?? (method.endsWith("krovak") && takeSwitch(terms, "czech") ? "wsu" : "enu");
  if (!/^([ew][ns]|[ns][ew])u$/.test(axis) || (method === "longlat" && /[ws]/.test(axis))) {
    throw badParameter("axis", axis);
  }
  const projection = completeProjection({
    method,
    parameters,
    flags: ["no_uoff", "hyperbolic"].filter((flag) => takeSwitch(terms, flag)),
    ellipsoid: takeEllipsoid(terms),
    primeMeridian: angleOf("pm", PRIME_MERIDIANS.get(meridian) ?? meridian),
    westward: axis.includes("w"),
    southward: axis.includes("s"),
  });
  const [leftOver] = terms.keys();
  if (leftOver) throw new Refusal("systemUnsupportedParameter", { parameter: leftOver });
  return projection;
}

/** Reads a system's `projection`, which states no unit and no datum shift. */
export function readProjection(text: string): Projection {
  return projectionOfTerms(splitTerms(text));
}

/** Fifteen digits drop the noise of a unit conversion, and keep a hundredth of a micrometre. */
export const digits = (value: number) => Number(value.toPrecision(15));

function writeEllipsoid(ellipsoid: Ellipsoid): string {
  for (const [name, named] of NAMED_ELLIPSOIDS) if (sameEllipsoid(named, ellipsoid, 1e-6)) return `+ellps=${name}`;
  const { a, inverseFlattening } = ellipsoid;
  return inverseFlattening === 0 ? `+R=${digits(a)}` : `+a=${digits(a)} +rf=${digits(inverseFlattening)}`;
}

/** One spelling for each projection. */
export function writeProjection(projection: Projection): string {
  const { method, parameters, flags, primeMeridian, westward, southward } = projection;
  const utm = utmZoneOf(projection);
  const terms = utm
    ? ["+proj=utm", `+zone=${utm.zone}`, ...(utm.south ? ["+south"] : [])]
    : [`+proj=${method}`, ...Object.entries(parameters).map(([name, value]) => `+${name}=${digits(value)}`)];
  terms.push(...flags.map((flag) => `+${flag}`));
  if (westward || southward) terms.push(`+axis=${westward ? "w" : "e"}${southward ? "s" : "n"}u`);
  terms.push(writeEllipsoid(projection.ellipsoid));
  if (primeMeridian !== 0) terms.push(`+pm=${digits(primeMeridian)}`);
  return terms.join(" ");
}
