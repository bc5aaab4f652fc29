import { Inflate } from "fflate";
import { decoderFor } from "#core/formats/csv/encoding.ts";
import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { damaged, viewOf, withinBounds } from "#core/formats/vector/binary.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type Entry, readDirectory } from "./directory.ts";
import { encodingOfNames } from "./names.ts";

export const STORED = 0;
const DEFLATED = 8;
/** Deflate can grow a thousandfold, so this bounds what one step may unpack. */
export const STEP_BYTES = 16_384;
/** A .dbf of blanks packs to a hundredth. Only a run of one byte packs to a thousandth. */
export const BOMB = { ratio: 600, bytes: 64 * 2 ** 20 };

/** What is left to unpack, which a KMZ within a zip shares with it. */
const budgets = new WeakMap<Source, { bytes: number }>();

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

export function crc32(bytes: Uint8Array, before = 0): number {
  let crc = ~before;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]!) & 0xff]! ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Stops as soon as there is more than the directory says. */
function inflate(packed: Uint8Array, size: number, file: string): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += STEP_BYTES)
      inflater.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
  } catch {
    throw damaged(file);
  }
  return bytes;
}

export function checkEntry(zip: Source, { size, packedSize, method, offset, isEncrypted }: Entry, file: string): void {
  if (isEncrypted) throw new Refusal("zipEncrypted");
  if (method !== STORED && method !== DEFLATED) throw new Refusal("zipMethodUnknown", { file });
  if (size > BOMB.bytes && size > packedSize * BOMB.ratio) throw new Refusal("zipBomb", { file, ratio: BOMB.ratio });
  if (offset + packedSize > zip.size) throw damaged(zip.name);
}

/** Where its packed bytes begin. */
export async function startOf(zip: Source, { offset }: Entry): Promise<number> {
  const header = viewOf(await zip.read(offset, 30));
  return withinBounds(zip.name, () => offset + 30 + header.getUint16(26, true) + header.getUint16(28, true));
}

async function unpack(zip: Source, entry: Entry, file: string, budget: { bytes: number }): Promise<Uint8Array> {
  const { size, packedSize, method } = entry;
  if ((budget.bytes -= size) < 0) throw new Refusal("zipTooLarge", { megabytes: READ_LIMITS.unpackedBytes / 2 ** 20 });
  checkEntry(zip, entry, file);
  const packed = await zip.read(await startOf(zip, entry), packedSize);
  const bytes = method === STORED ? packed : inflate(packed, size, file);
  if (bytes.length !== size || crc32(bytes) !== entry.crc) throw damaged(file);
  return bytes;
}

/** A zip's files, without what macOS adds. */
export async function namedEntries(zip: Source): Promise<{ name: string; entry: Entry }[]> {
  const entries = await readDirectory(zip);
  const decoder = decoderFor(encodingOfNames(entries.flatMap(({ isUtf8, name }) => (isUtf8 ? [] : [name]))));
  return entries.flatMap((entry) => {
    const name = (entry.isUtf8 ? new TextDecoder() : decoder).decode(entry.name).replaceAll("\\", "/").normalize();
    return /\/$|(^|\/)(__MACOSX\/|\._)/.test(name) ? [] : { name, entry };
  });
}

/** Each is unpacked when first read, checked against its checksum, and kept. */
export async function openZip(zip: Source): Promise<Source[]> {
  const budget = budgets.get(zip) ?? { bytes: READ_LIMITS.unpackedBytes };
  return (await namedEntries(zip)).map(({ name, entry }) => {
    let unpacking: Promise<Uint8Array> | undefined;
    const bytes = () => (unpacking ??= unpack(zip, entry, name, budget));
    const source: Source = {
      name,
      size: entry.size,
      read: async (offset, length) => (await bytes()).subarray(offset, offset + length),
      async *stream() {
        yield await bytes();
      },
    };
    budgets.set(source, budget);
    return source;
  });
}
