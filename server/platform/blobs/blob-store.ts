import type { Readable } from "node:stream";
import type { Sink } from "#core/formats/io.ts";

export interface BlobRef {
  sha256: string;
  size: number;
}

/** Immutable bytes by SHA-256. A blob is durable once a call that stores it returns. No database is involved. */
export interface BlobStore {
  write<T>(produce: (sink: Sink) => Promise<T>): Promise<{ blob: BlobRef; result: T }>;
  /** Stores a finished local file, which stays where it is and must not change afterwards. */
  addFile(path: string): Promise<BlobRef>;
  /** `end` is inclusive. */
  stream(sha256: string, range?: { start: number; end: number }): Promise<Readable>;
  /** The paths are for reading, and only while `work` runs. */
  withLocalCopies<T>(hashes: string[], work: (paths: string[]) => Promise<T>): Promise<T>;
  /** When these bytes were last stored; null if they are not here. */
  storedAt(sha256: string): Promise<Date | null>;
  list(): AsyncIterable<string>;
  /** With `olderThan`, bytes that have been stored again since then stay within reach of `secure`. */
  remove(sha256: string, olderThan?: Date): Promise<void>;
  /** Makes sure of bytes that this machine has stored, whatever removal crossed that. False if they are gone. */
  secure(sha256: string): Promise<boolean>;
  /** Clears what interrupted writes have left, and local copies that have not been used. */
  removeDrafts(olderThan: Date): Promise<void>;
}

export async function writeChunks(
  blobs: BlobStore,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<BlobRef> {
  const { blob } = await blobs.write(async (sink) => {
    for await (const chunk of chunks) await sink.write(chunk);
  });
  return blob;
}
