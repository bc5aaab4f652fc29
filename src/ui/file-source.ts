import type { Source } from "#core/formats/io.ts";

const CHUNK = 2 ** 22;

/** A chosen file, read where it lies: only the part of a model that covers the site ever reaches the server. */
export function sourceOfFile(file: File): Source {
  const read = async (offset: number, length: number) =>
    new Uint8Array(await file.slice(offset, offset + length).arrayBuffer());
  return {
    name: file.name,
    size: file.size,
    read,
    async *stream() {
      for (let offset = 0; offset < file.size; offset += CHUNK) yield read(offset, CHUNK);
    },
  };
}
