import type { VectorReader } from "#core/formats/vector-reader.ts";
import { cutShort, damaged } from "#core/formats/vector/binary.ts";
import { bytesOf } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Box, Triple } from "#core/survey/bulk/manifest.ts";
import {
  boxAround,
  cornersOf,
  IDENTITY,
  type Matrix,
  matrixOfNode,
  movedBox,
  product,
  translation,
  Y_UP_TO_Z_UP,
} from "#core/survey/bulk/matrix.ts";
import { Companions } from "./companions.ts";
import { isGeocentric } from "./georeference.ts";
import { Binary, type Gltf, openGltf } from "./glb.ts";
import { meshLayer, type Piece } from "./layer.ts";

/** A model that cannot be shown without any other is refused. Those of materials only change its look. */
const UNDERSTOOD =
  /^(?:KHR_(?:draco_mesh_compression|mesh_quantization|texture_\w+|materials_\w+|lights_punctual)|EXT_(?:meshopt_compression|texture_webp)|CESIUM_RTC)$/;
const MODES = { triangles: 4, strip: 5, fan: 6 };
/** By component type. */
const NORMALISED_BY: Partial<Record<number, number>> = { 5120: 127, 5121: 255, 5122: 32_767, 5123: 65_535 };

/** Walks the scene. A node has one parent at most, so one that is met again is a loop. */
function extentOf(
  { scenes, scene = 0, nodes = [], meshes = [], accessors = [] }: Gltf,
  file: string,
): { box: Box; triangles: number } {
  const [corners, seen] = [[] as Triple[], new Set<number>()];
  const waiting = (scenes?.[scene]?.nodes ?? []).map((index): [number, Matrix] => [index, IDENTITY]);
  let triangles = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [index, above] = next;
    if (seen.has(index)) throw damaged(file);
    seen.add(index);
    const node = nodes[index]!;
    const matrix = product(above, matrixOfNode(node));
    for (const child of node.children ?? []) waiting.push([child, matrix]);
    for (const { attributes, indices, mode = MODES.triangles } of node.mesh === undefined
      ? []
      : meshes[node.mesh]!.primitives) {
      const position = accessors[attributes.POSITION!];
      if (!position || mode < MODES.triangles) continue;
      const { count } = indices === undefined ? position : accessors[indices]!;
      triangles += mode === MODES.triangles ? Math.floor(count / 3) : count - 2;
      const whole = (position.normalized && NORMALISED_BY[position.componentType]) || 1;
      corners.push(
        ...cornersOf(movedBox(matrix, [...position.min!, ...position.max!].map((value) => value / whole) as Box)),
      );
    }
  }
  return { box: boxAround(corners), triangles };
}

/** Puts every buffer and picture into one GLB, so that the browser is never given an address. */
async function sealed(
  { json, binary }: ReturnType<typeof openGltf>,
  files: Companions,
  file: string,
): Promise<() => Uint8Array> {
  const [all, views] = [new Binary(), json.bufferViews ?? []];
  const buffers = await Promise.all(
    (json.buffers ?? []).map(async ({ uri }, at) =>
      uri === undefined ? (at === 0 ? binary : undefined) : files.bytes(uri, file),
    ),
  );
  const starts = buffers.map((bytes) => bytes && all.add(bytes).byteOffset);
  const images = [];
  for (const [nth, { uri, bufferView = -1 }] of (json.images ?? []).entries()) {
    const { buffer = -1, byteOffset = 0, byteLength = 0 } = views[bufferView] ?? {};
    const picture =
      uri === undefined
        ? files.pictureOf(buffers[buffer]?.subarray(byteOffset, byteOffset + byteLength), `#${nth + 1}`)
        : await files.picture(uri, file);
    images.push({ picture, bufferView: uri === undefined ? bufferView : undefined });
  }
  for (const view of views) {
    // A compressed view names a buffer that is not there, and is filled from its own.
    const own = view.extensions?.EXT_meshopt_compression ?? view;
    const [bytes, uri] = [buffers[own.buffer], json.buffers?.[own.buffer]?.uri];
    if (!bytes) throw uri === undefined ? damaged(file) : new Refusal("missingPart", { file: uri.slice(0, 100) });
    if ((own.byteOffset ?? 0) + own.byteLength > bytes.length) throw cutShort(file);
    Object.assign(own, { byteOffset: (own.byteOffset ?? 0) + starts[own.buffer]!, buffer: 0 });
    if (own !== view) view.buffer = 1;
  }
  const unpacked = Math.max(
    0,
    ...views.flatMap(({ buffer, byteOffset = 0, byteLength }) => (buffer === 1 ? byteOffset + byteLength : [])),
  );
  json.buffers =
    unpacked > 0 ? [{ byteLength: unpacked, extensions: { EXT_meshopt_compression: { fallback: true } } }] : [];
  json.images = images.map(({ picture, bufferView }) =>
    picture ? { mimeType: picture.mimeType, bufferView: bufferView ?? views.push(all.add(picture.bytes)) - 1 } : {},
  );
  return () => all.glbOf({ ...json, bufferViews: views });
}

/** `up` turns its scene so that Z is up. */
export async function pieceOfGltf(bytes: Uint8Array, file: string, files: Companions, up?: Matrix): Promise<Piece> {
  try {
    const opened = openGltf(bytes, file);
    const { json } = opened;
    const unknown = json.extensionsRequired?.find((name) => !UNDERSTOOD.test(name));
    if (unknown) throw new Refusal("terrain.gltfExtension", { name: unknown.slice(0, 60) });
    const { box, triangles } = extentOf(json, file);
    const centre = (json.extensions?.CESIUM_RTC?.center ?? [0, 0, 0]) as Triple;
    // OpenDroneMap gives a grid's offset as this centre, and leaves Z up.
    const isOfGrid = centre.some(Boolean) && !isGeocentric([...centre, ...centre]);
    const matrix = product(translation(centre), up ?? (isOfGrid ? IDENTITY : Y_UP_TO_Z_UP));
    if (triangles > 0 && !movedBox(matrix, box).every(Number.isFinite)) throw damaged(file);
    return { glb: await sealed(opened, files, file), matrix, box: movedBox(matrix, box), triangles };
  } catch (error) {
    throw error instanceof Refusal ? error : damaged(file);
  }
}

export const read: VectorReader = async (request) => {
  const files = new Companions(request);
  const piece = await pieceOfGltf(await bytesOf(files.main), files.main.name, files);
  if (piece.triangles === 0) throw new Refusal("terrain.noTriangles");
  return { settings: {}, layers: [await meshLayer(piece, files)], skipped: 0, notes: files.notes() };
};
