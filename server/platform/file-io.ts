import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { open, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import iconv from "iconv-lite";
import type { Sink, Source } from "#core/formats/io.ts";

/** Small enough to be freed by the quick collections between two reads. */
const STREAM_CHUNK_BYTES = 2 ** 17;

/** It holds no descriptor between reads, so there is nothing to close. */
export async function fileSource(path: string, name: string): Promise<Source> {
  const { size } = await stat(path);
  return {
    name,
    size,
    read: (offset, length) => readRange(path, offset, Math.max(0, Math.min(length, size - offset))),
    stream: () => createReadStream(path, { highWaterMark: STREAM_CHUNK_BYTES }),
  };
}

async function readRange(path: string, offset: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  const file = await open(path);
  try {
    let filled = 0;
    while (filled < length) {
      const { bytesRead } = await file.read(bytes, filled, length - filled, offset + filled);
      if (bytesRead === 0) break;
      filled += bytesRead;
    }
    return bytes.subarray(0, filled);
  } finally {
    await file.close();
  }
}

/** The file appears whole and synced to disk, or not at all. */
export async function writeFileAtomically<T>(path: string, write: (sink: Sink) => Promise<T>): Promise<T> {
  const draft = join(dirname(path), `.${basename(path).slice(0, 40)}.${randomUUID()}.part`);
  const file = await open(draft, "wx");
  try {
    // Unlike `write`, `writeFile` carries on after a short write.
    const result = await write({ write: (bytes) => file.writeFile(bytes) });
    await file.sync();
    await file.close();
    await rename(draft, path);
    return result;
  } catch (error) {
    await file.close();
    await rm(draft, { force: true });
    throw error;
  }
}

/** A new name survives a power cut only once its directory is flushed. Windows flushes only what is open for writing. */
export async function flush(path: string, flags: "r" | "r+" = "r"): Promise<void> {
  if (process.platform === "win32" && flags === "r") return;
  const handle = await open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Gives a finished draft its name, durably. */
export async function publishFile(draft: string, path: string): Promise<void> {
  await flush(draft, "r+");
  await rename(draft, path);
  await flush(dirname(path));
}

export function encodeText(text: string, encoding: string): Uint8Array {
  return iconv.encode(text, encoding);
}
