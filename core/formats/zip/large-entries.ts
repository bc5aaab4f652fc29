import { Inflate } from "fflate";
import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { damaged } from "#core/formats/vector/binary.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Shelf } from "#core/survey/bulk/bulk.ts";
import type { Entry } from "./directory.ts";
import { checkEntry, crc32, namedEntries, startOf, STEP_BYTES, STORED } from "./entries.ts";

const READ_BYTES = 2 ** 18;
/** Of what is set out on disk to the zip's own size. Maps and photos hardly pack, and a model's text packs to a fifth. */
export const MOST_GROWTH = 10;

async function* chunksOf(zip: Source, entry: Entry, file: string): AsyncGenerator<Uint8Array> {
  checkEntry(zip, entry, file);
  const [start, { packedSize, method }] = [await startOf(zip, entry), entry];
  const ready: Uint8Array[] = [];
  const inflater = new Inflate((chunk) => ready.push(chunk));
  let [size, crc] = [0, 0];
  for (let at = 0; at < packedSize; at += READ_BYTES) {
    const packed = await zip.read(start + at, Math.min(READ_BYTES, packedSize - at));
    for (let from = 0; from < packed.length; from += method === STORED ? Infinity : STEP_BYTES) {
      try {
        if (method === STORED) ready.push(packed);
        else inflater.push(packed.subarray(from, from + STEP_BYTES), at + from + STEP_BYTES >= packedSize);
      } catch {
        throw damaged(file);
      }
      for (const chunk of ready.splice(0)) {
        if ((size += chunk.length) > entry.size) throw damaged(file);
        crc = crc32(chunk, crc);
        yield chunk;
      }
    }
  }
  if (size !== entry.size || crc !== entry.crc) throw damaged(file);
}

/** The checksum is tested whenever the range reaches the end. */
async function rangeOf(chunks: AsyncIterable<Uint8Array>, size: number, offset: number, length: number) {
  const bytes = new Uint8Array(Math.max(Math.min(length, size - offset), 0));
  let at = -offset;
  for await (const chunk of chunks) {
    if (at + chunk.length > 0 && at < bytes.length)
      bytes.set(chunk.subarray(Math.max(-at, 0), bytes.length - at), Math.max(at, 0));
    at += chunk.length;
    if (at >= bytes.length && offset + bytes.length < size) break;
  }
  return bytes;
}

/**
 * The files of a zip that may be far larger than memory. None is kept: every read unpacks it from its start, which suits
 * one that is read once. `setOut` gives one that can be read in any order.
 */
export async function openLargeZip(zip: Source, scratch?: Shelf) {
  const entries = new Map<Source, Entry>();
  for (const { name, entry } of await namedEntries(zip)) {
    const { size } = entry;
    const stream = () => chunksOf(zip, entry, name);
    entries.set({ name, size, stream, read: (offset, length) => rangeOf(stream(), size, offset, length) }, entry);
  }
  const limit = Math.max(READ_LIMITS.unpackedBytes, scratch ? MOST_GROWTH * zip.size : 0);
  let [left, turn] = [limit, Promise.resolve<unknown>(null)];

  async function unpacked(file: Source): Promise<Source["read"]> {
    const entry = entries.get(file)!;
    if (entry.method === STORED) {
      for await (const _ of file.stream());
      const start = await startOf(zip, entry);
      return (offset, length) => zip.read(start + offset, length);
    }
    if ((left -= file.size) < 0) throw new Refusal("zipTooLarge", { megabytes: Math.round(limit / 2 ** 20) });
    if (!scratch) {
      const bytes = await file.read(0, file.size);
      return async (offset, length) => bytes.subarray(offset, offset + length);
    }
    let start: number | undefined;
    for await (const chunk of file.stream()) {
      const [offset] = await scratch.add(chunk);
      start ??= offset;
    }
    return (offset, length) => scratch.read([(start ?? 0) + offset, length]);
  }

  function setOut(file: Source): Source {
    let reading: Promise<Source["read"]> | undefined;
    async function read(offset: number, length: number) {
      // One at a time, so that each lies in one piece.
      if (!reading) turn = (reading = turn.then(() => unpacked(file))).catch(() => null);
      return (await reading)(offset, Math.max(Math.min(length, file.size - offset), 0));
    }
    return { ...file, read };
  }
  return { files: [...entries.keys()], setOut };
}
