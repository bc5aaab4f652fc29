import { Zip, ZipDeflate } from "fflate";
import type { Sink } from "#core/formats/io.ts";
import type { Refusal } from "#core/geodesy/refusal.ts";

/** A zip archive without the 64-bit extension. */
const MOST_BYTES = 2 ** 32 - 1;
const MOST_FILES = 2 ** 16 - 1;

export type OutputFile = [path: string, chunks: Iterable<Uint8Array>];

export async function writeZip(sink: Sink, files: OutputFile[], tooLarge: Refusal): Promise<void> {
  if (files.length > MOST_FILES) throw tooLarge;
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const drain = async () => {
    for (const bytes of ready.splice(0)) await sink.write(bytes);
  };
  let size = 0;
  for (const [path, chunks] of files) {
    const file = new ZipDeflate(path, { level: 1 });
    zip.add(file);
    for (const bytes of chunks) {
      size += bytes.length;
      if (size > MOST_BYTES) throw tooLarge;
      file.push(bytes);
      await drain();
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  await drain();
}
