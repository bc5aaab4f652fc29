import { Refusal } from "#core/geodesy/refusal.ts";
import { bytesOf } from "#core/survey/bytes-of.ts";
import type { Tin } from "./tin.ts";

/** "CTIN", read as a little-endian number. */
const MAGIC = 0x4e495443;
const FORMAT_VERSION = 1;
const HEAD_BYTES = 24;
const UNITS = [undefined, "metre", "foot", "us-foot"] as const;

/** Little-endian: the magic, the version, the two counts, the unit and a zero; norths, easts and heights; the faces. */
export function encodeTin({ north, east, height, faces, unit }: Tin): Uint8Array[] {
  const head = Uint32Array.of(MAGIC, FORMAT_VERSION, north.length, faces.length / 3, UNITS.indexOf(unit), 0);
  return [head, north, east, height, faces].map(bytesOf);
}

/** The surface's columns are views of `bytes`, where those are aligned. */
export function decodeTin(bytes: Uint8Array): Tin {
  const { buffer, byteOffset } = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  const [magic, version, count = 0, faceCount = 0, unit = 0] =
    bytes.length < HEAD_BYTES ? [] : new Uint32Array(buffer, byteOffset, 5);
  if (magic === MAGIC && version! > FORMAT_VERSION) throw new Refusal("layerFormatNewer");
  if (magic !== MAGIC || bytes.length !== HEAD_BYTES + 24 * count + 12 * faceCount) throw new Refusal("surfaceDamaged");
  const column = (nth: number) => new Float64Array(buffer, byteOffset + HEAD_BYTES + 8 * count * nth, count);
  const faces = new Uint32Array(buffer, byteOffset + HEAD_BYTES + 24 * count, 3 * faceCount);
  if (faceCount === 0 || faces.some((vertex) => vertex >= count)) throw new Refusal("surfaceDamaged");
  return { north: column(0), east: column(1), height: column(2), faces, unit: UNITS[unit] };
}
