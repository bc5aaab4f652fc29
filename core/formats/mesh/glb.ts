import { checkJsonDepth } from "#core/formats/json-depth.ts";
import { cutShort, damaged, viewOf } from "#core/formats/vector/binary.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

/** The parts of glTF 2.0 that are looked at. All else is passed on as it is. */
export interface Gltf {
  asset?: { version?: string };
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: {
    mesh?: number;
    children?: number[];
    matrix?: number[];
    translation?: number[];
    rotation?: number[];
    scale?: number[];
  }[];
  meshes?: {
    primitives: { attributes: Record<string, number>; indices?: number; mode?: number; material?: number }[];
  }[];
  accessors?: {
    count: number;
    min?: number[];
    max?: number[];
    normalized?: boolean;
    componentType: number;
    type: string;
    bufferView?: number;
  }[];
  bufferViews?: (View & { extensions?: { EXT_meshopt_compression?: View } })[];
  buffers?: { uri?: string; byteLength: number; extensions?: object }[];
  images?: { uri?: string; bufferView?: number; mimeType?: string }[];
  textures?: object[];
  materials?: object[];
  extensionsRequired?: string[];
  extensions?: { CESIUM_RTC?: { center: number[] } };
}

interface View {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46_54_6c_67, 0x4e_4f_53_4a, 0x00_4e_49_42];
const padded = (length: number) => Math.ceil(length / 4) * 4;

export function jsonIn<Shape>(bytes: Uint8Array, file: string): Shape {
  const text = new TextDecoder().decode(bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1));
  checkJsonDepth(text);
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw damaged(file);
  }
}

/** Of a GLB, or of a .gltf, which has no binary chunk. */
export function openGltf(bytes: Uint8Array, file: string): { json: Gltf; binary?: Uint8Array } {
  const view = viewOf(bytes);
  const isBinary = bytes.length >= 20 && view.getUint32(0, true) === MAGIC;
  if (isBinary && view.getUint32(4, true) !== 2) throw new Refusal("terrain.gltfVersion");
  if (isBinary && view.getUint32(8, true) > bytes.length) throw cutShort(file);
  const end = isBinary ? 20 + view.getUint32(12, true) : bytes.length;
  const json = jsonIn<Gltf>(bytes.subarray(isBinary ? 20 : 0, end), file);
  if (!json.asset) throw new Refusal("notThisFormat", { file, format: "glTF" });
  if (!String(json.asset.version).startsWith("2")) throw new Refusal("terrain.gltfVersion");
  return {
    json,
    binary: end + 8 <= bytes.length ? bytes.subarray(end + 8, end + 8 + view.getUint32(end, true)) : undefined,
  };
}

/** Extensions name files too, as `uri` or `schemaUri`. */
const withoutAddresses = (key: string, value: unknown) =>
  typeof value === "string" && /ur[il]$/i.test(key) ? undefined : value;

/** Gathers the one buffer of a GLB. */
export class Binary {
  length = 0;
  private readonly pieces: [at: number, bytes: Uint8Array][] = [];

  add({ buffer, byteOffset, byteLength }: ArrayBufferView): View {
    const at = this.length;
    this.pieces.push([at, new Uint8Array(buffer, byteOffset, byteLength)]);
    this.length += padded(byteLength);
    return { buffer: 0, byteOffset: at, byteLength };
  }

  glbOf(json: Gltf): Uint8Array {
    const text = new TextEncoder().encode(
      JSON.stringify({ ...json, buffers: [{ byteLength: this.length }, ...(json.buffers ?? [])] }, withoutAddresses),
    );
    const start = 28 + padded(text.length);
    const bytes = new Uint8Array(start + this.length).fill(32, 20, start - 8);
    bytes.set(new Uint8Array(Uint32Array.of(MAGIC, 2, bytes.length, padded(text.length), JSON_CHUNK).buffer));
    bytes.set(text, 20);
    bytes.set(new Uint8Array(Uint32Array.of(this.length, BINARY_CHUNK).buffer), start - 8);
    for (const [at, piece] of this.pieces) bytes.set(piece, start + at);
    return bytes;
  }
}
