import { flatteningOf } from "./ellipsoids.ts";
import type { Projection } from "./projection.ts";
import { RADIANS_PER_DEGREE } from "./units.ts";

/** `ogc` is WKT 1 as GDAL and GeoPackage have it, and `esri` is that of a `.prj`. */
export type Dialect = "ogc" | "esri";

export interface WktMethod {
  name: string;
  /** In degrees and metres. */
  parameters: [name: string, value: number][];
  /** Whether the method itself turns the axes west and south. */
  turned?: boolean;
}

const NAMES: Record<string, [ogc: string, esri?: string]> = {
  tmerc: ["Transverse_Mercator"],
  lcc: ["Lambert_Conformal_Conic_2SP", "Lambert_Conformal_Conic"],
  aea: ["Albers_Conic_Equal_Area", "Albers"],
  eqdc: ["Equidistant_Conic"],
  merc: ["Mercator_1SP", "Mercator"],
  cea: ["Cylindrical_Equal_Area"],
  omerc: ["Hotine_Oblique_Mercator_Azimuth_Center"],
  somerc: ["Hotine_Oblique_Mercator_Azimuth_Center"],
  stere: ["Stereographic"],
  sterea: ["Oblique_Stereographic", "Double_Stereographic"],
  krovak: ["Krovak"],
  mod_krovak: ["Krovak_Modified"],
  cass: ["Cassini_Soldner", "Cassini"],
  laea: ["Lambert_Azimuthal_Equal_Area"],
  aeqd: ["Azimuthal_Equidistant"],
  poly: ["Polyconic"],
  nzmg: ["New_Zealand_Map_Grid"],
  eqearth: ["Equal_Earth"],
  col_urban: ["IGAC_Plano_Cartesiano"],
};

/** In Esri's order and letter case. */
const PARAMETERS: Record<string, string> = {
  x_0: "False_Easting",
  y_0: "False_Northing",
  lon_0: "Central_Meridian",
  lat_ts: "Standard_Parallel_1",
  lat_1: "Standard_Parallel_1",
  lat_2: "Standard_Parallel_2",
  pseudo_parallel: "Pseudo_Standard_Parallel_1",
  k: "Scale_Factor",
  alpha: "Azimuth",
  gamma: "Rectified_Grid_Angle",
  lonc: "Longitude_Of_Center",
  latc: "Latitude_Of_Center",
  lat_0: "Latitude_Of_Origin",
  h_0: "Height",
  x_scale: "X_Scale",
  y_scale: "Y_Scale",
  rotation: "XY_Plane_Rotation",
  sphere_type: "Auxiliary_Sphere_Type",
};

/** EPSG's names, which are the only ones that this method has. */
const SCALED_CONE = {
  lat_0: "Latitude of false origin",
  lon_0: "Longitude of false origin",
  lat_1: "Latitude of 1st standard parallel",
  lat_2: "Latitude of 2nd standard parallel",
  x_0: "Easting at false origin",
  y_0: "Northing at false origin",
  k: "Ellipsoid scaling factor",
};

/** The methods whose origin is called their centre. */
const CENTRED: Record<Dialect, string[]> = {
  ogc: ["omerc", "somerc", "krovak", "mod_krovak", "col_urban", "aea", "eqdc", "laea", "aeqd"],
  esri: ["omerc", "somerc", "krovak", "mod_krovak", "col_urban"],
};

/** The parallel on which a Mercator grid of this scale at the equator is true. */
function trueParallel(k: number, { ellipsoid }: Projection): number {
  const flattening = flatteningOf(ellipsoid);
  return Math.asin(Math.sqrt((1 - k * k) / (1 - k * k * flattening * (2 - flattening)))) / RADIANS_PER_DEGREE;
}

/** `auxiliarySphere` is Web Mercator's way: a sphere's formulas on an ellipsoid's latitudes. */
export function wktMethodOf(projection: Projection, dialect: Dialect, auxiliarySphere: boolean): WktMethod {
  const { method, flags, westward, southward } = projection;
  const esri = dialect === "esri";
  const values: Record<string, number | undefined> = { ...projection.parameters };
  const set = (changes: typeof values) => Object.assign(values, changes);
  let name = (esri && NAMES[method]![1]) || NAMES[method]![0];
  let turned = false;

  if (method === "tmerc" && westward && southward && !values.x_0 && !values.y_0) {
    [name, turned] = ["Transverse_Mercator_South_Orientated", true];
  } else if (method === "tmerc" && esri && values.k === 1 && values.lat_0 === 0 && values.x_0! % 1e6 === 500_000) {
    name = "Gauss_Kruger";
  } else if (method === "lcc" && values.lat_1 === values.lat_2 && values.lat_1 === values.lat_0) {
    set(esri ? { lat_2: undefined } : { lat_1: undefined, lat_2: undefined });
    if (!esri) name = "Lambert_Conformal_Conic_1SP";
  } else if (method === "lcc" && values.k === 1) {
    set({ k: undefined });
  } else if (method === "lcc" && !esri) {
    // PROJ passes over a scale factor beside two parallels unless the method has this name.
    const parameters = Object.entries(SCALED_CONE).map(([key, label]): [string, number] => [label, values[key]!]);
    return { name: "Lambert_Conic_Conformal_(2SP_Michigan)", parameters };
  } else if (method === "merc" && esri && (values.k ?? 1) <= 1) {
    set({ lat_ts: values.lat_ts ?? trueParallel(values.k!, projection), k: undefined });
    if (auxiliarySphere) [name, values.sphere_type] = ["Mercator_Auxiliary_Sphere", 0];
  } else if (method === "merc") {
    name = values.k ? "Mercator_1SP" : "Mercator_2SP";
  } else if (method === "stere" && values.lat_ts !== undefined) {
    name = esri ? `Stereographic_${values.lat_0! > 0 ? "North" : "South"}_Pole` : "Polar_Stereographic";
    set(esri ? { lat_0: undefined } : { lat_0: values.lat_ts, lat_ts: undefined });
  } else if (method === "stere" && !esri && Math.abs(values.lat_0!) === 90) {
    name = "Polar_Stereographic";
  } else if (method === "somerc") {
    set({ alpha: 90, gamma: esri ? undefined : 90 });
  } else if (method === "omerc") {
    const natural = flags.includes("no_uoff");
    if (!esri) name = natural ? "Hotine_Oblique_Mercator" : name;
    else if (values.gamma === values.alpha) {
      name = natural ? "Hotine_Oblique_Mercator_Azimuth_Natural_Origin" : name;
      set({ gamma: undefined });
    } else {
      name = `Rectified_Skew_Orthomorphic_${natural ? "Natural_Origin" : "Center"}`;
      set({ rotation: values.gamma, gamma: undefined });
    }
  } else if (method.endsWith("krovak")) {
    set({ alpha: 30.2881397527778, pseudo_parallel: 78.5, ...(esri && { x_scale: -1, y_scale: 1, rotation: 90 }) });
  } else if (method === "cass") {
    if (flags.includes("hyperbolic")) name = "Hyperbolic_Cassini_Soldner";
    else if (esri) set({ k: 1 });
  }
  if (CENTRED[dialect].includes(method))
    set({ lonc: values.lonc ?? values.lon_0, latc: values.lat_0, lon_0: undefined, lat_0: undefined });

  const parameters = Object.entries(PARAMETERS).flatMap(([key, label]): WktMethod["parameters"] =>
    values[key] === undefined ? [] : [[esri ? label : label.toLowerCase(), values[key]]],
  );
  return { name, parameters, turned };
}
