import { inUtf8 } from "#core/formats/export/text-output.ts";
import { type OutputFile, writeZip } from "#core/formats/export/zip-output.ts";
import { kmlDocument } from "#core/formats/kml/write.ts";
import type { Writer } from "#core/formats/writer.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

const PICTURE = /^data:image\/([a-z]+);base64,/;

function* bytesOf(address: string): Generator<Uint8Array> {
  const binary = atob(address.replace(PICTURE, ""));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  yield bytes;
}

export const write: Writer = async (request) => {
  const pictures = new Map<string, string>();
  for (const { looks } of request.layers.map(({ table }) => table)) {
    for (const index of new Set(looks?.indexes)) {
      const { image = "" } = looks!.list[index]!;
      const extension = PICTURE.exec(image)?.[1]?.replace("jpeg", "jpg");
      if (extension && !pictures.has(image)) pictures.set(image, `files/${pictures.size + 1}.${extension}`);
    }
  }
  const { pieces, notes } = kmlDocument(request, pictures);
  const files = [...pictures].map(([image, path]): OutputFile => [path, bytesOf(image)]);
  const tooLarge = new Refusal("exportTooLargeForFormat", { format: "KMZ", limit: 4 });
  await writeZip(request.sink, [["doc.kml", inUtf8(pieces)], ...files], tooLarge);
  return notes();
};
