import { statedSystem } from "#core/formats/export/stated-system.ts";
import type { Sink } from "#core/formats/io.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import type { Lattice } from "#core/survey/surface/lattice.ts";
import { KEY, TAG, UNIT_CODES, USER_DEFINED, WKT_PREFIX } from "./geo-keys.ts";

const NO_DATA = -9999;
const HEAD_BYTES = 8;

type Values = Uint8Array | Uint16Array | Uint32Array | Float64Array;
/** By the size of a value: ASCII, SHORT, LONG and DOUBLE. */
const TYPES: Record<number, number> = { 1: 2, 2: 3, 4: 4, 8: 12 };

const ascii = (text: string) => new TextEncoder().encode(`${text}\0`);

function keyTags(system: CoordinateSystem | null): { tags: [number, Values][]; notes: Note[] } {
  const { epsg, notes } = statedSystem(system);
  if (!system) return { tags: [], notes };
  const citation = `${WKT_PREFIX}${statedSystem(system, "esri").wkt.replaceAll(/[^ -~]|\|/g, "_")}|`;
  const keys = [
    [KEY.model, 0, 1, epsg ? 1 : USER_DEFINED],
    [KEY.rasterType, 0, 1, 1],
    epsg ? [KEY.projected, 0, 1, epsg] : [KEY.projectedCitation, TAG.ascii, citation.length, 0],
    [KEY.unit, 0, 1, UNIT_CODES[system.unit]],
  ];
  const directory: [number, Values] = [TAG.keys, Uint16Array.of(1, 1, 0, keys.length, ...keys.flat())];
  return { tags: epsg ? [directory] : [directory, [TAG.ascii, ascii(citation)]], notes };
}

/** One band of 32-bit heights, uncompressed, a row to a strip. It overwrites the NaNs in `heights`. */
export async function writeHeights(
  sink: Sink,
  lattice: Lattice,
  heights: Float32Array,
  system: CoordinateSystem | null,
): Promise<Note[]> {
  const { width, height, cell, west, north } = lattice;
  const { tags: keys, notes } = keyTags(system);
  const tags: [number, Values][] = [
    [256, Uint32Array.of(width)],
    [257, Uint32Array.of(height)],
    [258, Uint16Array.of(32)],
    [259, Uint16Array.of(1)],
    [262, Uint16Array.of(1)],
    [273, new Uint32Array(height).map((_, row) => HEAD_BYTES + 4 * width * row)],
    [277, Uint16Array.of(1)],
    [278, Uint32Array.of(1)],
    [279, new Uint32Array(height).fill(4 * width)],
    [339, Uint16Array.of(3)],
    [33_550, Float64Array.of(cell, cell, 0)],
    [33_922, Float64Array.of(0, 0, 0, west, north, 0)],
    ...keys,
    [42_113, ascii(String(NO_DATA))],
  ];
  const start = HEAD_BYTES + heights.byteLength;
  let free = 6 + 12 * tags.length;
  const directory = new Uint8Array(tags.reduce((sum, [, values]) => sum + values.byteLength + 1, free));
  const view = new DataView(directory.buffer);
  view.setUint16(0, tags.length, true);
  for (const [nth, [tag, values]] of tags.entries()) {
    const [at, isInline] = [2 + 12 * nth, values.byteLength <= 4];
    view.setUint16(at, tag, true);
    view.setUint16(at + 2, TYPES[values.BYTES_PER_ELEMENT]!, true);
    view.setUint32(at + 4, values.length, true);
    directory.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), isInline ? at + 8 : free);
    if (isInline) continue;
    view.setUint32(at + 8, start + free, true);
    free += values.byteLength + (values.byteLength % 2);
  }
  for (let at = 0; at < heights.length; at++) if (Number.isNaN(heights[at])) heights[at] = NO_DATA;
  // "II", and 42.
  await sink.write(new Uint8Array(Uint32Array.of(0x2a_49_49, start).buffer));
  await sink.write(new Uint8Array(heights.buffer, heights.byteOffset, heights.byteLength));
  await sink.write(directory);
  return notes;
}
