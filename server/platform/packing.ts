import { randomUUID } from "node:crypto";
import { open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Sink } from "#core/formats/io.ts";
import type { Packing, Shelf } from "#core/survey/bulk/bulk.ts";

/** The file has no name once it is open, so a process that is killed leaves nothing behind. */
export async function withScratch<T>(work: (scratch: Shelf) => Promise<T>): Promise<T> {
  const path = join(tmpdir(), `cloud-survey-${randomUUID()}`);
  const file = await open(path, "ax+", 0o600);
  try {
    await rm(path);
    return await work({
      add: adderTo({ write: (bytes) => file.appendFile(bytes) }),
      read: async ([offset, length], into = Buffer.allocUnsafeSlow(length)) =>
        (await file.read(into, 0, length, offset)).buffer,
    });
  } finally {
    await file.close();
  }
}

const MOST_DEAD_BYTES = 16 * 2 ** 20;

/** Packing drops buffers far faster than V8 looks for them, since they lie outside its heap. Call it between steps. */
export function sweeper(): () => void {
  let least = Infinity;
  return () => {
    const { arrayBuffers } = process.memoryUsage();
    least = Math.min(least, arrayBuffers);
    if (arrayBuffers - least < MOST_DEAD_BYTES) return;
    globalThis.gc?.();
    least = Infinity;
  };
}

export function adderTo(sink: Sink): Shelf["add"] {
  let size = 0;
  return async (bytes) => {
    const offset = size;
    size += bytes.length;
    await sink.write(bytes);
    return [offset, bytes.length];
  };
}

export const encodePicture: Packing["encodePicture"] = async (pixels, width, height) => {
  const { default: sharp } = await import("sharp");
  sharp.cache(false);
  return sharp(pixels, { raw: { width, height, channels: 4 } })
    .webp({ quality: 88, effort: 0 })
    .toBuffer();
};
