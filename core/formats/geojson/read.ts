import type { VectorReader } from "#core/formats/vector-reader.ts";
import { numberText } from "#core/formats/vector/columns.ts";
import { type Part, polygonOf } from "#core/formats/vector/geometry.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import { type Stated, statedSystem } from "#core/formats/vector/stated-system.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { textOf } from "#core/formats/vector/text.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { readJson } from "./read-json.ts";
import { takeStyle } from "./read-style.ts";

type Json = Record<string, unknown>;

const GEOJSON_TYPE = /"type"\s*:\s*"(?:Feature|(?:Multi)?(?:Point|LineString|Polygon)"|GeometryCollection)/i;
const UNREADABLE: Part[] = [{ kind: "point", vertices: [NaN, NaN, NaN, 0] }];

const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [null]);
const numberOf = (value: unknown) =>
  typeof value === "number" ? value : typeof value === "string" && value.trim() ? Number(value) : NaN;

function verticesOf(positions: unknown): number[] {
  const vertices: number[] = [];
  for (const position of listOf(positions)) {
    const [east, north, height] = listOf(position);
    vertices.push(numberOf(east), numberOf(north), numberOf(height), 0);
  }
  return vertices;
}

function partsOf(geometry: unknown): Part[] {
  if (!isObject(geometry)) return [];
  const list = listOf(geometry.coordinates);
  const polygon = (rings: unknown) => polygonOf(listOf(rings).map(verticesOf));
  if (list.length === 0) return [];
  switch (typeof geometry.type === "string" && geometry.type.toLowerCase()) {
    case "point":
      return [{ kind: "point", vertices: verticesOf([list]) }];
    case "multipoint":
      return [{ kind: "point", vertices: verticesOf(list) }];
    case "linestring":
      return [{ kind: "line", vertices: verticesOf(list) }];
    case "multilinestring":
      return list.map((line) => ({ kind: "line", vertices: verticesOf(line) }));
    case "polygon":
      return polygon(list);
    case "multipolygon":
      return list.flatMap(polygon);
    case "geometrycollection":
      return listOf(geometry.geometries).flatMap(partsOf);
    default:
      return UNREADABLE;
  }
}

/** An object's members become columns such as `owner.name`. A list stays JSON. */
function putValues(draft: LayerDraft, properties: Json, values: string[], typed: Set<number>, prefix = ""): void {
  for (const [key, value] of Object.entries(properties)) {
    if (isObject(value)) {
      putValues(draft, value, values, typed, `${prefix}${key}.`);
      continue;
    }
    const at = draft.column(prefix + key);
    if (value === null || value === "") continue;
    values[at] =
      typeof value === "string" ? value : typeof value === "number" ? numberText(value) : JSON.stringify(value);
    // The draft makes text of a column whose later values are not of this type.
    if (!typed.has(at)) draft.setType(at, typeof value === "number" ? "number" : "date");
    typed.add(at);
  }
}

/** The `crs` member of GeoJSON before RFC 7946, which is east first like the rest. */
async function systemOf(crs: unknown): Promise<Stated> {
  if (!crs) return { system: WGS84 };
  const { name, code, href } =
    isObject(crs) && isObject(crs.properties) ? crs.properties : { name: crs, code: null, href: null };
  const given = name ?? code ?? href;
  const text = typeof given === "string" ? given : JSON.stringify(given ?? "?");
  const compound = /^urn:ogc:def:crs,crs:EPSG:[\d.]*:(\d+),crs:EPSG:[\d.]*:(\d+)$/i.exec(text);
  const linked = /\/epsg\/(\d+)\/[a-z]/i.exec(text)?.[1];
  return statedSystem(
    compound ? `${compound[1]}+${compound[2]}` : /CRS:?84h?$/i.test(text) ? "4326" : (linked ?? text),
  );
}

export const read: VectorReader = async ({ sources: [source], settings, onProgress }) => {
  const { text, encoding, notes } = await textOf(source, settings.encoding);
  if (/"type"\s*:\s*"Topology"|"geometryType"\s*:\s*"esri/.test(text.slice(0, 2000)))
    throw new Refusal("otherJsonFormat");
  if (!GEOJSON_TYPE.test(text)) throw new Refusal("notGeoJson");
  const tallies = new Tallies();
  const draft = new LayerDraft(tallies);
  const typed = new Set<number>();
  let [crs, isGeoJson]: [unknown, boolean] = [undefined, false];

  function add(item: unknown, line: number, offset?: number): void {
    if (
      !isObject(item) ||
      !("geometry" in item || "coordinates" in item || "geometries" in item || item.type === "Feature")
    )
      return;
    isGeoJson = true;
    crs ??= item.crs ?? (isObject(item.geometry) ? item.geometry.crs : undefined);
    const properties = isObject(item.properties) ? item.properties : {};
    if (item.id !== undefined && !("id" in properties)) properties.id = item.id;
    const look = takeStyle(properties);
    const values: string[] = [];
    putValues(draft, properties, values, typed);
    draft.add(partsOf("geometry" in item || item.type === "Feature" ? item.geometry : item), values, look, line);
    if (offset && draft.count % 4096 === 0) onProgress?.(offset / text.length);
  }

  readJson(text, add, (root, line) => {
    if (!isObject(root) || !Array.isArray(root.features)) return add(root, line);
    [crs, isGeoJson] = [root.crs ?? crs, true];
  });
  if (!isGeoJson) throw new Refusal("notGeoJson");
  return {
    settings: { encoding },
    layers: [{ table: draft.finish(), ...(await systemOf(crs)) }],
    ...tallies.report(notes),
  };
};
