import type { Source } from "#core/formats/io.ts";
import { extensionOf } from "#core/formats/parts.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { damaged, viewOf, withinBounds } from "#core/formats/vector/binary.ts";
import { bytesOf } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { outlineOfBox, type Packing } from "#core/survey/bulk/bulk.ts";
import { geocentricOf, geodeticOf } from "#core/survey/bulk/geocentric.ts";
import type { Box, MeshManifest, Triple } from "#core/survey/bulk/manifest.ts";
import {
  applied,
  boxAround,
  cornersOf,
  IDENTITY,
  type Matrix,
  product,
  translation,
  Y_UP_TO_Z_UP,
} from "#core/survey/bulk/matrix.ts";
import type { Note } from "#core/survey/note.ts";
import { Companions } from "./companions.ts";
import { isGeocentric } from "./georeference.ts";
import { jsonIn } from "./glb.ts";
import { layerOfTree } from "./layer.ts";
import { pieceOfGltf } from "./read-gltf.ts";

interface Tile {
  boundingVolume: { region?: number[]; box?: number[]; sphere?: number[] };
  geometricError?: number;
  refine?: string;
  transform?: Matrix;
  content?: { uri?: string; url?: string };
  contents?: { uri?: string; url?: string }[];
  children?: Tile[];
  implicitTiling?: object;
  extensions?: Record<string, object>;
}

interface Tileset {
  asset?: { gltfUpAxis?: string };
  root?: Tile;
}

type Node = MeshManifest["nodes"][number];

interface Planned {
  node: Node;
  content?: { source: Source; up: Matrix };
}

const UNDRAWN = ["pnts", "i3dm", "vctr"];

/** Arithmetic would take a null for zero, and join a text to a number. */
const areNumbers = (values: unknown[] | undefined, count: number) =>
  values === undefined || (values.length === count && values.every(Number.isFinite));

function cornersOfVolume({ region, box, sphere }: Tile["boundingVolume"], matrix: Matrix): Triple[] {
  if (region) {
    const [west, south, east, north] = region.map((angle) => angle / RADIANS_PER_DEGREE) as Box;
    return cornersOf([west, south, region[4]!, east, north, region[5]!]).map(geocentricOf);
  }
  const [x, y, z, radius] = (box ?? sphere!) as Box;
  const axes = box?.slice(3) ?? [radius, 0, 0, 0, radius, 0, 0, 0, radius];
  const own = [...axes.slice(0, 3), 0, ...axes.slice(3, 6), 0, ...axes.slice(6), 0, x, y, z, 1];
  return cornersOf([-1, -1, -1, 1, 1, 1]).map((corner) => applied(product(matrix, own), corner));
}

/** The glTF models in a tile's file, each with the centre that it is counted from. */
function modelsIn(bytes: Uint8Array, file: string): { gltf: Uint8Array; centre: Triple }[] {
  const [magic, view] = [String.fromCharCode(...bytes.subarray(0, 4)), viewOf(bytes)];
  if (UNDRAWN.includes(magic)) return [];
  if (magic === "cmpt") {
    let at = 16;
    return Array.from({ length: Math.min(view.getUint32(12, true), 1000) }).flatMap(() =>
      modelsIn(bytes.subarray(at, (at += Math.max(view.getUint32(at + 8, true), 16))), file),
    );
  }
  if (magic !== "b3dm") return [{ gltf: bytes, centre: [0, 0, 0] }];
  const [text, ...others] = [12, 16, 20, 24].map((at) => view.getUint32(at, true)) as [number, ...number[]];
  const { RTC_CENTER: given = [0, 0, 0] } =
    text > 0 ? jsonIn<{ RTC_CENTER?: Triple | { byteOffset: number } }>(bytes.subarray(28, 28 + text), file) : {};
  const centre = Array.isArray(given)
    ? given
    : [0, 4, 8].map((at) => view.getFloat32(28 + text + given.byteOffset + at, true));
  if (!areNumbers(centre, 3)) throw damaged(file);
  return [{ gltf: bytes.subarray(others.reduce((sum, length) => sum + length, 28 + text)), centre: centre as Triple }];
}

/** Joins a tileset and those that it names into one tree, without reading any tile. */
async function planOf(files: Companions) {
  const [planned, undrawn, opened] = [[] as Planned[], new Set<string>(), new Set<Source>()];
  let corners: Triple[] | undefined;
  async function addTileset(source: Source, matrix: Matrix, adds: boolean, depth: number): Promise<number> {
    const { asset, root } = jsonIn<Tileset>(await bytesOf(source, READ_LIMITS.wholeTextBytes), source.name);
    if (!root) throw new Refusal("notThisFormat", { file: source.name, format: "3D Tiles" });
    if (opened.has(source)) throw damaged(source.name);
    opened.add(source);
    const up = asset?.gltfUpAxis?.toUpperCase() === "Z" ? IDENTITY : Y_UP_TO_Z_UP;
    const at = await addTile(root, { from: source.name, up }, matrix, adds, depth);
    opened.delete(source);
    return at;
  }
  async function addTile(
    tile: Tile,
    set: { from: string; up: Matrix },
    above: Matrix,
    addsAbove: boolean,
    depth: number,
  ): Promise<number> {
    if (tile.implicitTiling ?? tile.extensions?.["3DTILES_implicit_tiling"])
      throw new Refusal("terrain.implicitTiling");
    if (depth > READ_LIMITS.depth || planned.length > READ_LIMITS.tiles)
      throw new Refusal("terrain.tooManyTiles", { limit: READ_LIMITS.tiles });
    const { region, box, sphere } = tile.boundingVolume;
    if (!(areNumbers(region, 6) && areNumbers(box, 12) && areNumbers(sphere, 4) && areNumbers(tile.transform, 16)))
      throw damaged(set.from);
    const matrix = product(above, tile.transform ?? IDENTITY);
    const own = cornersOfVolume(tile.boundingVolume, matrix);
    corners ??= own;
    const adds = tile.refine ? tile.refine.toUpperCase() === "ADD" : addsAbove;
    const node: Node = {
      span: null,
      matrix,
      box: boxAround(own),
      error: Number(tile.geometricError) || 0,
      adds,
      children: [],
    };
    if (![...node.box, ...matrix].every(Number.isFinite)) throw damaged(set.from);
    const at = planned.push({ node }) - 1;
    for (const { uri, url } of tile.contents ?? (tile.content ? [tile.content] : [])) {
      const source = files.find(uri ?? url ?? "", set.from);
      if (!source) continue;
      if (UNDRAWN.includes(extensionOf(source.name))) undrawn.add(extensionOf(source.name));
      else if (extensionOf(source.name) === "json")
        node.children.push(await addTileset(source, matrix, adds, depth + 1));
      else if (!planned[at]!.content) planned[at]!.content = { source, up: set.up };
      else node.children.push(planned.push({ node: { ...node, children: [] }, content: { source, up: set.up } }) - 1);
    }
    for (const child of tile.children ?? []) node.children.push(await addTile(child, set, matrix, adds, depth + 1));
    return at;
  }
  await addTileset(files.main, IDENTITY, false, 0).catch((error: unknown) => {
    throw error instanceof Refusal ? error : damaged(files.main.name);
  });
  return { planned, undrawn, corners: corners! };
}

async function packed(planned: Planned[], files: Companions, { add, onProgress }: Packing): Promise<Node[]> {
  const nodes = planned.map(({ node }) => structuredClone(node));
  for (const [at, { node, content }] of planned.entries()) {
    if (!content) continue;
    const [{ name }, bytes] = [content.source, await bytesOf(content.source)];
    for (const [nth, { gltf, centre }] of withinBounds(name, () => modelsIn(bytes, name)).entries()) {
      const piece = await pieceOfGltf(gltf, name, files, content.up);
      const own = { span: await add(piece.glb()), matrix: product(node.matrix, translation(centre), piece.matrix) };
      // A node holds one model, so further ones hang below it, and come as soon as it does.
      if (nth === 0) Object.assign(nodes[at]!, own);
      else
        Object.assign(nodes[at]!, { adds: true, error: Number.MAX_VALUE }).children.push(
          nodes.push({ ...node, ...own, children: [] }) - 1,
        );
    }
    onProgress?.(at / planned.length);
  }
  return nodes;
}

export const read: VectorReader = async (request) => {
  const files = new Companions(request);
  const { planned, undrawn, corners } = await planOf(files);
  const count = planned.filter(({ content }) => content).length;
  const notes: Note[] =
    undrawn.size > 0
      ? [{ code: "terrain.tilesUndrawn", level: "warning", params: { kinds: [...undrawn].join(", ") } }]
      : [];
  notes.push(...files.notes());
  if (count === 0) throw notes[0] ? new Refusal(notes[0].code, notes[0].params) : new Refusal("terrain.noTriangles");
  const box = boxAround(corners);
  const outline = outlineOfBox(isGeocentric(box) ? boxAround(corners.map(geodeticOf)) : box);
  const layer = layerOfTree((packing) => packed(planned, files, packing), box, count, undefined, outline);
  const name = /([^/]+)\/tileset\.json$/i.exec(files.main.name)?.[1];
  return { settings: {}, layers: [{ ...layer, name }], skipped: 0, notes };
};
