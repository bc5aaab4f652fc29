import { type Stated, statedSystem } from "#core/formats/vector/stated-system.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { noteOf } from "#core/survey/note.ts";

/** GeoTIFF's keys, which LAS files have too. */
export type GeoKeys = Map<number, number | number[] | string>;

export const KEY = {
  model: 1024,
  rasterType: 1025,
  citation: 1026,
  geographic: 2048,
  datum: 2050,
  meridian: 2051,
  angleUnit: 2054,
  majorAxis: 2057,
  minorAxis: 2058,
  inverseFlattening: 2059,
  meridianLongitude: 2061,
  shift: 2062,
  projected: 3072,
  projectedCitation: 3073,
  projection: 3074,
  method: 3075,
  unit: 3076,
  unitSize: 3077,
  vertical: 4096,
  verticalCitation: 4097,
  verticalUnit: 4099,
};
export const TAG = { keys: 34_735, doubles: 34_736, ascii: 34_737 };
export const USER_DEFINED = 32_767;
export const UNIT_CODES: Record<LengthUnit, number> = { metre: 9001, foot: 9002, "us-foot": 9003 };
/** How GDAL and ArcGIS state a system for which the keys have no room. */
export const WKT_PREFIX = "ESRI PE String = ";
const [GREENWICH, DEGREES] = [8901, [9102, 9122]];

export function geoKeysOf(directory: ArrayLike<number>, doubles: ArrayLike<number> = [], ascii = ""): GeoKeys {
  const keys: GeoKeys = new Map();
  for (let at = 4; at + 3 < directory.length; at += 4) {
    const [id, tag, count, value] = [directory[at]!, directory[at + 1]!, directory[at + 2]!, directory[at + 3]!];
    const numbers = Array.from(doubles).slice(value, value + count);
    if (tag === TAG.ascii) keys.set(id, ascii.slice(value, value + count).replace(/[|\0]+$/, ""));
    else keys.set(id, tag !== TAG.doubles ? value : count === 1 ? (numbers[0] ?? NaN) : numbers);
  }
  return keys;
}

const unusable = (code: string, params: Record<string, string>): Stated => ({
  systemRefusal: noteOf(new Refusal(code, params)),
});

function codeOf(keys: GeoKeys, id: number): number | undefined {
  const code = keys.get(id);
  return typeof code === "number" && code > 0 && code < USER_DEFINED ? code : undefined;
}

/** Null for a unit that is stated and not supported. */
function unitIn(keys: GeoKeys, id: number): LengthUnit | null | undefined {
  const [code, size] = [codeOf(keys, id), id === KEY.unit ? Number(keys.get(KEY.unitSize)) : NaN];
  if (!code && !(size > 0)) return undefined;
  const isMeant = (unit: LengthUnit) =>
    code ? UNIT_CODES[unit] === code : Math.abs(METRES_PER_UNIT[unit] - size) < 1e-8;
  return (Object.keys(UNIT_CODES) as LengthUnit[]).find(isMeant) ?? null;
}

/** PROJ's spelling of a projection that the keys give by its parameters. Writers differ on which key holds each. */
function projectionOf(keys: GeoKeys, unit: LengthUnit): string {
  const first = (...ids: number[]) => ids.map((id) => keys.get(id)).find((value) => typeof value === "number");
  const zone = codeOf(keys, KEY.projection) ?? 0;
  if (zone > 16_000 && zone <= 16_160 && zone % 100 <= 60)
    return `+proj=utm +zone=${zone % 100}${zone > 16_100 ? " +south" : ""}`;
  const [latitude, scale] = [first(3081, 3085, 3089) ?? 0, first(3092, 3093) ?? 1];
  const parallels = `+lat_1=${first(3078)} +lat_2=${first(3079)}`;
  const methods: Record<number, string> = {
    1: `tmerc +k=${scale}`,
    8: `lcc ${parallels}`,
    9: `lcc +lat_1=${latitude} +k_0=${scale}`,
    11: `aea ${parallels}`,
    16: `sterea +k=${scale}`,
  };
  const [east, north] = [first(3082, 3086) ?? 0, first(3083, 3087) ?? 0].map((value) => value * METRES_PER_UNIT[unit]);
  const method = first(KEY.method) ?? 0;
  return `+proj=${methods[method] ?? `geotiff_${method}`} +lat_0=${latitude} +lon_0=${first(3080, 3084, 3088)} +x_0=${east} +y_0=${north}`;
}

async function ownSystemOf(keys: GeoKeys): Promise<Stated> {
  const datum = codeOf(keys, KEY.datum);
  // EPSG numbers a geographic system 2000 below its datum.
  const code = codeOf(keys, KEY.geographic) ?? (datum && datum >= 6200 && datum < 7000 ? datum - 2000 : undefined);
  const base = await statedSystem(code ? `EPSG:${code}` : undefined);
  if (keys.get(KEY.model) === 2) return base;
  if (!keys.has(KEY.method) && !codeOf(keys, KEY.projection)) return {};
  const [angles, meridian = GREENWICH] = [codeOf(keys, KEY.angleUnit), codeOf(keys, KEY.meridian)];
  if (angles && !DEGREES.includes(angles)) return unusable("systemUnsupportedUnit", { unit: `EPSG:${angles}` });
  if (!base.system && (meridian !== GREENWICH || keys.get(KEY.meridianLongitude)))
    return unusable("systemUnsupportedParameter", { parameter: "pm" });
  const [unit, shift] = [unitIn(keys, KEY.unit) ?? "metre", keys.get(KEY.shift)];
  const flattening = keys.has(KEY.inverseFlattening)
    ? `+rf=${String(keys.get(KEY.inverseFlattening))}`
    : `+b=${String(keys.get(KEY.minorAxis))}`;
  const ellipsoid =
    base.system?.projection.replace(/\+proj=\w+/, "") ?? `+a=${String(keys.get(KEY.majorAxis))} ${flattening}`;
  const stated = await statedSystem(
    `${projectionOf(keys, unit)} ${ellipsoid}${Array.isArray(shift) ? ` +towgs84=${shift.join()}` : ""}`,
  );
  if (!stated.system) return stated;
  const name = String(keys.get(KEY.citation) ?? "")
    .split("|")[0]!
    .slice(0, 200);
  const own = {
    ...(base.system && !shift && { datum: base.system.datum }),
    ...(!/^(?:un\w+|)$/i.test(name) && { name }),
  };
  return { system: withUnit({ ...stated.system, ...own }, unit) };
}

/** What a vertical code says of the heights. One for depths, or in another unit, is refused. */
async function heightsOf(keys: GeoKeys, code: number): Promise<Stated & { height?: CoordinateSystem["height"] }> {
  const { system, ...stated } = await statedSystem(`EPSG:4326+${code}`);
  if (system) return { height: system.height, heightUnit: system.unit };
  // GeoTIFF 1.0 numbers ellipsoids from 5001, and takes a vertical datum's code for a system's.
  if ((code > 5000 && code < 5100) || (await statedSystem(`EPSG:${code}`)).system?.height.kind === "ellipsoidal")
    return { height: { kind: "ellipsoidal", datum: null } };
  const datum = String(keys.get(KEY.verticalCitation) ?? `EPSG:${code}`).slice(0, 200);
  return code >= 5100 && code <= 5215 ? { height: { kind: "orthometric", datum } } : stated;
}

export async function systemOfKeys(keys: GeoKeys): Promise<Stated> {
  const [code, vertical] = [codeOf(keys, KEY.projected), codeOf(keys, KEY.vertical)];
  const wkt = [...keys.values()].find((value) => typeof value === "string" && value.startsWith(WKT_PREFIX)) as
    | string
    | undefined;
  const named = await statedSystem(
    code && vertical ? `EPSG:${code}+${vertical}` : undefined,
    code ? `EPSG:${code}` : undefined,
    wkt?.slice(WKT_PREFIX.length),
  );
  const stated = named.system ? named : { ...named, ...(await ownSystemOf(keys)) };
  const heights = vertical ? await heightsOf(keys, vertical) : {};
  const [unit, ownHeightUnit] = [unitIn(keys, KEY.unit), unitIn(keys, KEY.verticalUnit)];
  const heightUnit = ownHeightUnit ?? heights.heightUnit ?? stated.heightUnit;
  let { system } = stated;
  if (!system) return { ...stated, heightUnit };
  if (heights.systemRefusal) return { systemRefusal: heights.systemRefusal, heightUnit };
  if (ownHeightUnit === null || (unit === null && system.kind === "projected")) {
    const other = codeOf(keys, unit === null ? KEY.unit : KEY.verticalUnit);
    return unusable("systemUnsupportedUnit", { unit: other ? `EPSG:${other}` : String(keys.get(KEY.unitSize)) });
  }
  // Lidar is often in feet under the code of the same grid in metres.
  if (unit && system.kind === "projected" && unit !== system.unit) system = withUnit(system, unit);
  if (heights.height && system.height.kind === "unknown") system = { ...system, height: heights.height };
  return { system, heightUnit };
}
