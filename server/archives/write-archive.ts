import { createHash } from "node:crypto";
import { type PassThrough, Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { Manifest } from "#core/contract/schemas/archive-manifest.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { checkManifest } from "./check-manifest.ts";
import { CHECKSUMS_PATH, type Contents, layOut, MANIFEST_PATH } from "./layout.ts";
import { checkRoom, checkTextSize, expansionLimitOf, sizeOf } from "./limits.ts";

const COMPRESSED_ALREADY = /\.(7z|copc|docx|gz|heic|jpe?g|kmz|laz|mov|mp4|pdf|png|rar|webp|xlsx|zip)$/i;
const FASTEST = 1;

export const sha256Of = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

function textsOf(manifest: Manifest): [path: string, bytes: Buffer][] {
  const json = Buffer.from(JSON.stringify(manifest, null, 1));
  const listed = [{ path: MANIFEST_PATH, sha256: sha256Of(json) }, ...manifest.parts];
  const sums = Buffer.from(listed.map(({ path, sha256 }) => `${sha256}  ${path}\n`).join(""));
  return [
    [MANIFEST_PATH, json],
    [CHECKSUMS_PATH, sums],
  ];
}

/** It writes one part at a time, as fast as it is read. */
function zipOf(manifest: Manifest, level: number, { blobs, onProgress }: TaskContext): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const fail = (error: Error) => output.destroy(error);
  zip.on("error", fail);
  const mtime = new Date(manifest.createdAt);
  for (const [path, bytes] of textsOf(manifest)) {
    checkTextSize(path, bytes.length);
    zip.addBuffer(bytes, path, { mtime, compressionLevel: level });
  }

  let read = 0;
  const total = sizeOf(manifest.parts);
  async function* verified({ path, sha256 }: Manifest["parts"][number]) {
    const hash = createHash("sha256");
    for await (const chunk of (await blobs.stream(sha256)) as AsyncIterable<Buffer>) {
      hash.update(chunk);
      onProgress((read += chunk.length) / total);
      yield chunk;
    }
    // Otherwise the damage would be found only on the day that the backup is needed.
    if (hash.digest("hex") !== sha256) throw new Refusal("backupSourceDamaged", { part: path });
  }
  for (const part of manifest.parts) {
    const options = { mtime, size: part.size, compressionLevel: COMPRESSED_ALREADY.test(part.path) ? 0 : level };
    zip.addReadStreamLazy(part.path, options, (supply) => {
      const input = Readable.from(verified(part), { objectMode: false }).on("error", fail);
      const stop = () => input.destroy();
      output.once("close", stop);
      supply(
        null,
        input.once("close", () => output.off("close", stop)),
      );
    });
  }
  zip.end({ forceZip64Format: true, comment: "" });
  return output;
}

export async function writeArchive(input: { contents: Contents; freeBytes: number }, context: TaskContext) {
  const manifest = checkManifest({ ...input.contents, parts: layOut(input.contents) });
  async function write(level: number): Promise<BlobRef> {
    const { blob } = await context.blobs.write(async (sink) => {
      let written = 0;
      for await (const chunk of zipOf(manifest, level, context) as AsyncIterable<Buffer>) {
        checkRoom((written += chunk.length), input.freeBytes, "backupOverQuota");
        await sink.write(chunk);
      }
    });
    return blob;
  }
  const blob = await write(FASTEST);
  // Files such as an empty raster shrink so far that a restore would take the archive for a bomb.
  return sizeOf(manifest.parts) > expansionLimitOf(blob.size) ? write(0) : blob;
}
