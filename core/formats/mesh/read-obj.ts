import type { VectorReader } from "#core/formats/vector-reader.ts";
import { textOf } from "#core/formats/vector/text.ts";
import { Companions } from "./companions.ts";
import { type Material, MeshDraft } from "./draft.ts";
import { meshLayer } from "./layer.ts";

/** Those of a texture's options that exporters write before its name. */
const OPTIONS = /^(?:-\w+(?:\s+(?:[-+\d.]+|on|off)(?=\s))+\s+)*/;

function* linesOf(text: string): Generator<[word: string, rest: string]> {
  // A blank and a backslash carry a line on.
  for (const [, word, rest] of text.replaceAll(/[ \t]\\\r?\n/g, " ").matchAll(/^[^\S\r\n]*(\w+)(?!\S)(.*)/gm))
    yield [word!, rest!.trim()];
}

const numbersIn = (text: string) =>
  text
    .replace(/\s*#.*/, "")
    .replaceAll(",", ".")
    .split(/\s+/)
    .map(Number);

function readMaterials(
  source: { name: string; text: string },
  files: Companions,
  materials: Map<string, () => Promise<Material>>,
): void {
  let current: { colour?: number[]; texture?: string } = {};
  for (const [word, rest] of linesOf(source.text)) {
    if (word === "newmtl") {
      const own: typeof current = (current = {});
      materials.set(rest, async () => ({
        colour: own.colour,
        picture: own.texture ? await files.picture(own.texture, source.name) : undefined,
      }));
    }
    if (word === "Kd" && numbersIn(rest).length === 3 && !numbersIn(rest).some(Number.isNaN))
      current.colour = numbersIn(rest);
    if (word.toLowerCase() === "map_kd") current.texture = rest.replace(OPTIONS, "").replace(/^"(.*)"$/, "$1");
  }
}

export const read: VectorReader = async (request) => {
  const files = new Companions(request);
  const [draft, materials] = [new MeshDraft(files.main.name), new Map<string, () => Promise<Material>>()];
  let material = "";
  for (const [word, rest] of linesOf((await textOf(files.main, request.settings.encoding)).text)) {
    if (word === "v") {
      const [x = NaN, y = NaN, z = NaN, ...bands] = numbersIn(rest);
      const gain = bands.some((band) => band > 1) ? 1 : 255;
      draft.addVertex(
        x,
        y,
        z,
        bands.length < 3 ? undefined : (bands[0]! * gain) | ((bands[1]! * gain) << 8) | ((bands[2]! * gain) << 16),
      );
    } else if (word === "vt") draft.addPlace(...(numbersIn(rest) as [number, number]));
    else if (word === "f") {
      const corners = rest
        .replace(/\s*#.*/, "")
        .split(/\s+/)
        .map((corner) => corner.split("/").map(Number));
      // A negative number counts back from the last so far.
      const numbersAt = (part: number, count: number) =>
        corners.map(({ [part]: number = 0 }) => (number < 0 ? count + number : number - 1));
      draft.addFace(material, numbersAt(0, draft.counts.vertices), numbersAt(1, draft.counts.places));
    } else if (word === "usemtl") material = rest;
    else if (word === "mtllib") {
      for (const name of rest.split(/(?<=\.mtl)\s+/i)) {
        const source = await files.text(name);
        if (source) readMaterials(source, files, materials);
      }
    }
  }
  const piece = await draft.finish(async (name) => (await materials.get(name)?.()) ?? {});
  return { settings: {}, layers: [await meshLayer(piece, files)], skipped: 0, notes: files.notes() };
};
