import { decoderFor } from "#core/formats/csv/encoding.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { BinaryRecords, isBinary } from "./read/binary-records.ts";
import { drawingOf } from "./read/document.ts";
import { draw } from "./read/drawing/draw.ts";
import { CAD_LIMITS } from "./read/drawing/limits.ts";
import { dwgReleaseOf, wholeFile } from "./read/drawing/whole-file.ts";
import { encodingOf } from "./read/encoding.ts";
import { headerOf, outlineOf } from "./read/outline.ts";
import { TextRecords } from "./read/text-records.ts";

export const read: VectorReader = async ({ sources: [source], settings, onProgress }) => {
  const saved = await wholeFile(source, CAD_LIMITS.dxfMegabytes);
  if (dwgReleaseOf(saved)) throw new Refusal("cadMisnamed", { extension: "dwg" });
  // Notepad's "Unicode".
  const wide =
    saved[0] === 0xff && saved[1] === 0xfe ? "utf-16le" : saved[0] === 0xfe && saved[1] === 0xff ? "utf-16be" : null;
  const bytes = wide ? new TextEncoder().encode(decoderFor(wide).decode(saved)) : saved;
  const cursor = () => (isBinary(bytes) ? new BinaryRecords(bytes) : new TextRecords(bytes));

  const outline = outlineOf(cursor());
  const header = headerOf(cursor(), outline);
  const encoding = wide ?? settings.encoding ?? (await encodingOf(cursor(), header));
  const decoder = decoderFor(wide ? "utf-8" : encoding);
  const drawing = drawingOf(() => Object.assign(cursor(), { decoder }), outline, header, onProgress);
  return { ...draw(drawing), settings: { ...settings, encoding } };
};
