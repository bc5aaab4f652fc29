import { decoderFor } from "#core/formats/csv/encoding.ts";
import { draw } from "#core/formats/dxf/read/drawing/draw.ts";
import { CAD_LIMITS } from "#core/formats/dxf/read/drawing/limits.ts";
import type { Drawing } from "#core/formats/dxf/read/drawing/model.ts";
import { dwgReleaseOf, wholeFile } from "#core/formats/dxf/read/drawing/whole-file.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { drawingOf } from "./document.ts";
import { openDwg } from "./library.ts";

/** R13 to 2018, which is what every AutoCAD since has saved. */
const RELEASES = ["AC1012", "AC1014", "AC1015", "AC1018", "AC1021", "AC1024", "AC1027", "AC1032"];
const FIRST_IN_UNICODE = "AC1021";

export const read: VectorReader = async ({ sources: [source], settings, onProgress }) => {
  const bytes = await wholeFile(source, CAD_LIMITS.dwgMegabytes);
  const release = dwgReleaseOf(bytes);
  if (!release) {
    const isDxf = /^AutoCAD Binary DXF|^\s*0\s+SECTION/m.test(String.fromCharCode(...bytes.subarray(0, 1000)));
    throw isDxf ? new Refusal("cadMisnamed", { extension: "dxf" }) : new Refusal("cadNotDwg");
  }
  if (!RELEASES.includes(release)) throw new Refusal("cadDwgRelease", { release });
  if (settings.encoding) decoderFor(settings.encoding);

  const opened = openDwg(bytes, settings.encoding);
  onProgress?.(0.8);
  let drawing: Drawing;
  try {
    drawing = drawingOf(opened.document);
  } catch {
    throw new Refusal("cadDwgDamaged");
  }
  if (opened.unread > 0 && [...drawing.modelSpace].length === 0) throw new Refusal("cadDwgDamaged");
  const file = draw(drawing);
  if (opened.unread > 0)
    file.notes.unshift({ code: "cadDwgUnread", level: "warning", params: { count: opened.unread } });
  const encoding = opened.encoding === "gb2312" ? "gbk" : opened.encoding;
  return { ...file, settings: { ...settings, encoding: release < FIRST_IN_UNICODE ? encoding : undefined } };
};
