import type { Sink } from "#core/formats/io.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { faceCount, type Tin } from "#core/survey/surface/tin.ts";
import { frameOf, MODEL_SPACE } from "./write-frame.ts";
import { lines } from "./write-groups.ts";

const LAYER = "SURFACE";
const FACES_AT_ONCE = 5000;

/** A surface as 3DFACE entities, from which CAD programs build it again. */
export async function writeFaces(sink: Sink, tin: Tin, unit: LengthUnit | null): Promise<void> {
  const { north, east, height, faces } = tin;
  const { opening, closing, nextHandle } = frameOf({
    release: "AC1015",
    codePage: "ANSI_1252",
    encoding: "windows-1252",
    font: "arial.ttf",
    layers: [{ name: LAYER, colour: { index: 3 } }],
    lineTypes: [],
    symbols: [],
    withBlocks: false,
    bounds: boundsOf(tin)!,
    unit,
    textHeight: 1,
    entityCount: faceCount(tin),
  });
  const write = (text: string) => sink.write(new TextEncoder().encode(text));
  const cornerGroups = (vertex: number, nth: number) =>
    [east, north, height].flatMap((column, axis) => [10 * (axis + 1) + nth, Number(column[vertex]!.toFixed(6))]);
  await write(opening);
  for (let first = 0; first < faceCount(tin); first += FACES_AT_ONCE) {
    let text = "";
    for (let face = first; face < Math.min(first + FACES_AT_ONCE, faceCount(tin)); face++) {
      const corners = [0, 1, 2, 2].flatMap((corner, nth) => cornerGroups(faces[3 * face + corner]!, nth));
      text += lines([
        0,
        "3DFACE",
        5,
        nextHandle(),
        330,
        MODEL_SPACE,
        100,
        "AcDbEntity",
        8,
        LAYER,
        100,
        "AcDbFace",
        ...corners,
      ]);
    }
    await write(text);
  }
  await write(closing);
}
