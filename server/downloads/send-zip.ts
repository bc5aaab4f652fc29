import type { Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import type { ZipItem } from "#server/platform/domain.ts";

/** Opens one blob at a time, as fast as the reader takes it. Nothing is compressed: the large files already are. */
export function streamZip(blobs: BlobStore, items: ZipItem[]): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error) => void output.destroy(error);
  let reading: Readable | undefined;
  zip.on("error", fail);
  output.on("close", () => reading?.destroy());

  // Folders go first: behind a file, yazl would write a run of them by recursion.
  for (const { path, blob, modifiedAt } of items) {
    if (!blob) zip.addEmptyDirectory(path, { mtime: new Date(modifiedAt) });
  }
  for (const { path, blob, modifiedAt } of items) {
    if (!blob) continue;
    zip.addReadStreamLazy(path, { mtime: new Date(modifiedAt), size: blob.size, compress: false }, (provide) => {
      blobs.stream(blob.sha256).then((bytes) => {
        reading = bytes.on("error", fail);
        if (output.destroyed) bytes.destroy();
        else provide(null, bytes);
      }, fail);
    });
  }
  zip.end();
  return output;
}
