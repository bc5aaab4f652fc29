import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { damaged, viewOf, withinBounds } from "#core/formats/vector/binary.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

export interface Entry {
  /** As bytes, since only some zips say how their names are encoded. */
  name: Uint8Array;
  isUtf8: boolean;
  isEncrypted: boolean;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  offset: number;
}

const SIGNATURES = { end: 0x06054b50, end64: 0x06064b50, entry: 0x02014b50 };
const END_BYTES = 22;
/** The ZIP64 end record and its locator lie just before the end record. */
const END_64_BYTES = 76;
const ZIP64_FIELD = 1;

function locate(tail: DataView, file: string) {
  let at = tail.byteLength - END_BYTES;
  while (at >= 0 && tail.getUint32(at, true) !== SIGNATURES.end) at--;
  if (at < 0) throw new Refusal("zipCutShort", { file });
  const at64 = at - END_64_BYTES;
  if (at64 < 0 || tail.getUint32(at64, true) !== SIGNATURES.end64)
    return {
      count: tail.getUint16(at + 10, true),
      size: tail.getUint32(at + 12, true),
      offset: tail.getUint32(at + 16, true),
    };
  const long = (offset: number) => Number(tail.getBigUint64(at64 + offset, true));
  return { count: long(32), size: long(40), offset: long(48) };
}

/** Returns the entry at `at`, and where the next begins. */
function entryAt(bytes: Uint8Array, at: number): [Entry, number] {
  const view = viewOf(bytes);
  const [short, word] = [
    (offset: number) => view.getUint16(offset, true),
    (offset: number) => view.getUint32(offset, true),
  ];
  if (word(at) !== SIGNATURES.entry) throw new RangeError("no entry");
  const extrasAt = at + 46 + short(at + 28);
  const extrasEnd = extrasAt + short(at + 30);
  let field = extrasAt;
  while (field + 4 <= extrasEnd && short(field) !== ZIP64_FIELD) field += 4 + short(field + 2);
  // The ZIP64 field holds, in this order, only those numbers that are too large for their places.
  let next = field - 4;
  const [size, packedSize, offset] = [24, 20, 42].map((place) =>
    word(at + place) === 0xffffffff ? Number(view.getBigUint64((next += 8), true)) : word(at + place),
  ) as [number, number, number];
  const flags = short(at + 8);
  const entry = {
    name: bytes.subarray(at + 46, extrasAt),
    isUtf8: (flags & 0x800) !== 0,
    isEncrypted: (flags & 1) !== 0,
    method: short(at + 10),
    crc: word(at + 16),
    size,
    packedSize,
    offset,
  };
  return [entry, extrasEnd + short(at + 32)];
}

/** The central directory, by PKWARE's APPNOTE. Libraries that run without Node hide how a name was encoded. */
export async function readDirectory(zip: Source): Promise<Entry[]> {
  const tailSize = Math.min(zip.size, END_64_BYTES + END_BYTES + 0xffff);
  const { count, size, offset } = locate(viewOf(await zip.read(zip.size - tailSize, tailSize)), zip.name);
  if (count > READ_LIMITS.zipEntries) throw new Refusal("zipTooManyEntries", { limit: READ_LIMITS.zipEntries });
  if (offset + size > zip.size || size > READ_LIMITS.workbookBytes) throw damaged(zip.name);
  const bytes = await zip.read(offset, size);
  return withinBounds(zip.name, () => {
    let at = 0;
    return Array.from({ length: count }, () => {
      const [entry, next] = entryAt(bytes, at);
      at = next;
      return entry;
    });
  });
}
