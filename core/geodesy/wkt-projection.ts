import { nameKey } from "./name-key.ts";
import { badParameter, completeProjection, type Projection } from "./projection.ts";
import { Refusal } from "./refusal.ts";
import { RADIANS_PER_DEGREE } from "./units.ts";
import { childOf, childrenOf, nameOf, requiredChild, unitFactorOf, type WktNode } from "./wkt-tree.ts";

/** Looks up by any spelling. The names of one entry are parted by `|`. */
function bySpelling(spellings: Record<string, string>): Map<string, string> {
  const entries = Object.entries(spellings);
  return new Map(entries.flatMap(([meaning, names]) => names.split("|").map((name) => [nameKey(name), meaning])));
}

/** GDAL's, Esri's and EPSG's names for each method. After the slash is a variant that `adapt` deals with. */
const METHODS = bySpelling({
  tmerc: "Transverse Mercator|Gauss Kruger|Transverse Mercator Complex",
  "tmerc/south": "Transverse Mercator South Orientated",
  lcc: "Lambert Conformal Conic|Lambert Conformal Conic 2SP|Lambert Conic Conformal 2SP|Lambert Conic Conformal 2SP Michigan|Lambert Conformal Conic 1SP|Lambert Conic Conformal 1SP",
  "lcc/offset": "Lambert Conic Conformal 1SP variant B",
  aea: "Albers|Albers Conic Equal Area|Albers Equal Area",
  eqdc: "Equidistant Conic",
  merc: "Mercator|Mercator 1SP|Mercator 2SP|Mercator variant A|Mercator variant B",
  "merc/sphere": "Mercator Auxiliary Sphere|Popular Visualisation Pseudo Mercator",
  cea: "Cylindrical Equal Area|Lambert Cylindrical Equal Area",
  omerc:
    "Hotine Oblique Mercator Azimuth Center|Hotine Oblique Mercator variant B|Rectified Skew Orthomorphic Center|Oblique Mercator",
  "omerc/natural":
    "Hotine Oblique Mercator|Hotine Oblique Mercator variant A|Hotine Oblique Mercator Azimuth Natural Origin|Rectified Skew Orthomorphic Natural Origin",
  somerc: "Swiss Oblique Cylindrical|Swiss Oblique Mercator",
  stere: "Stereographic|Polar Stereographic variant A",
  "stere/polar": "Polar Stereographic|Polar Stereographic variant B|Stereographic North Pole|Stereographic South Pole",
  sterea: "Oblique Stereographic|Double Stereographic",
  krovak: "Krovak|Krovak North Orientated",
  mod_krovak: "Krovak Modified|Krovak Modified North Orientated",
  cass: "Cassini|Cassini Soldner",
  "cass/hyperbolic": "Hyperbolic Cassini Soldner",
  laea: "Lambert Azimuthal Equal Area",
  aeqd: "Azimuthal Equidistant|Modified Azimuthal Equidistant",
  poly: "Polyconic|American Polyconic",
  nzmg: "New Zealand Map Grid",
  eqearth: "Equal Earth",
  col_urban: "Colombia Urban|IGAC Plano Cartesiano",
});

const PARAMETERS = bySpelling({
  lat_0:
    "Latitude of origin|Latitude of center|Latitude of natural origin|Latitude of false origin|Latitude of projection centre",
  lon_0:
    "Central meridian|Longitude of center|Longitude of origin|Longitude of natural origin|Longitude of false origin|Longitude of projection centre",
  lat_1: "Standard parallel 1|Latitude of 1st standard parallel|Latitude of standard parallel",
  lat_2: "Standard parallel 2|Latitude of 2nd standard parallel",
  k: "Scale factor|Scale factor at natural origin|Scale factor on initial line|Scale factor at projection centre|Scale factor on pseudo standard parallel|Ellipsoid scaling factor",
  x_0: "False easting|Easting at false origin|Easting at projection centre",
  y_0: "False northing|Northing at false origin|Northing at projection centre",
  alpha: "Azimuth|Azimuth of initial line|Azimuth at projection centre|Co-latitude of cone axis",
  gamma: "Rectified grid angle|Angle from Rectified to Skew Grid|XY Plane Rotation",
  h_0: "Height|Projection plane origin height",
  pseudo_parallel: "Pseudo standard parallel 1|Latitude of pseudo standard parallel",
  x_scale: "X Scale",
  y_scale: "Y Scale",
  sphere_type: "Auxiliary Sphere Type",
});
const LENGTHS = ["x_0", "y_0", "h_0"];
const RATIOS = ["k", "x_scale", "y_scale", "sphere_type"];

/** What a parameter is counted in unless it says otherwise: radians and metres in the system's own units. */
export interface DefaultUnits {
  angle: number;
  length: number;
}

/** Files round the degree and the grad, and that error must not reach the angles. */
export function degreesIn(radiansPerUnit: number): number {
  const degrees = radiansPerUnit / RADIANS_PER_DEGREE;
  return [1, 0.9].find((exact) => Math.abs(degrees / exact - 1) < 1e-5) ?? degrees;
}

function readParameters(holder: WktNode, units: DefaultUnits, variant: string | undefined): Map<string, number> {
  const values = new Map<string, number>();
  for (const node of childrenOf(holder, "PARAMETER")) {
    const key = nameKey(nameOf(node));
    const name = variant === "offset" && key === "latitudeofnaturalorigin" ? "lat_1" : PARAMETERS.get(key);
    if (!name) throw new Refusal("systemUnsupportedParameter", { parameter: nameOf(node).slice(0, 60) });
    if (node.numbers.length !== 1) throw badParameter(nameOf(node), [...node.numbers, ...node.texts.slice(1)].join());
    const own = unitFactorOf(node);
    let factor = degreesIn(own ?? units.angle);
    if (LENGTHS.includes(name)) factor = own ?? units.length;
    if (RATIOS.includes(name)) factor = own ?? 1;
    const value = node.numbers[0]! * factor;
    if ((values.get(name) ?? value) !== value)
      throw new Refusal("systemRepeatedParameter", { parameter: nameOf(node) });
    values.set(name, value);
  }
  return values;
}

/** From WKT's parameters to PROJ's, where they are not one for one. */
function adapt(projection: Projection, variant: string | undefined, values: Map<string, number>): void {
  const take = (name: string) => {
    const value = values.get(name);
    values.delete(name);
    return value;
  };
  const rename = (from: string, to: string) => values.has(from) && values.set(to, take(from)!);
  const { method } = projection;

  if (variant === "south") {
    projection.westward = projection.southward = true;
    for (const name of ["x_0", "y_0"]) values.set(name, 0 - (values.get(name) ?? 0));
  }
  // Esri turns a grid half round by a negative scale.
  if (method === "tmerc" && values.get("k")! < 0) {
    values.set("k", -values.get("k")!);
    adapt(projection, "south", values);
  }
  if (method === "lcc" && !values.has("lat_1") && values.has("lat_0")) values.set("lat_1", values.get("lat_0")!);
  if (method === "lcc" && !values.has("lat_0") && values.has("lat_2")) values.set("lat_0", 0);
  if (method === "merc" || method === "cea") rename("lat_1", "lat_ts");
  if (variant === "sphere") {
    if (!values.get("sphere_type")) take("sphere_type");
    projection.ellipsoid = { a: projection.ellipsoid.a, inverseFlattening: 0 };
  }
  if (variant === "polar") {
    const parallel = take("lat_1") ?? take("lat_0") ?? NaN;
    values.set("lat_ts", parallel).set("lat_0", 90 * Math.sign(parallel));
  }
  if (variant === "hyperbolic") projection.flags.push("hyperbolic");
  if (variant === "natural") projection.flags.push("no_uoff");
  if (method === "omerc") {
    const swiss = !variant && [values.get("alpha"), values.get("gamma") ?? 90].every((angle) => angle === 90);
    if (!swiss) rename("lon_0", "lonc");
    else {
      projection.method = "somerc";
      for (const name of ["alpha", "gamma"]) take(name);
    }
  }
  if (method.endsWith("krovak")) {
    if (values.get("pseudo_parallel") === 78.5) take("pseudo_parallel");
    // Esri gives the axes as a mirror and a turn: none for southing and westing, these for east and north.
    const turn = [take("x_scale"), take("y_scale"), take("gamma")].join();
    if (turn === "1,1,0") projection.westward = projection.southward = true;
    else if (turn !== "-1,1,90" && turn !== ",,") throw badParameter("XY_Plane_Rotation", turn);
  }
}

/** `base` brings the ellipsoid, the prime meridian and the axes' directions. */
export function projectionOfWkt(system: WktNode, base: Projection, units: DefaultUnits): Projection {
  const holder = childOf(system, "CONVERSION") ?? system;
  const stated = nameOf(requiredChild(holder, "PROJECTION", "METHOD"));
  const [method, variant] = METHODS.get(nameKey(stated))?.split("/") ?? [];
  if (!method) throw new Refusal("systemUnsupportedMethod", { method: stated.slice(0, 60) });
  const values = readParameters(holder, units, variant);
  const projection = { ...base, method, flags: [] };
  adapt(projection, variant, values);
  return completeProjection({ ...projection, parameters: Object.fromEntries(values) });
}
