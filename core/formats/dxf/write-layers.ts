import { Tally } from "#core/formats/export/tally.ts";
import { textsOf } from "#core/formats/export/fields.ts";
import { createNamer } from "#core/formats/export/unique-names.ts";
import type { OutputLayer } from "#core/formats/writer.ts";
import type { Note } from "#core/survey/note.ts";

/** A code's points, and each kind of their labels, on a layer that can be frozen by itself. */
export interface CodeLayers {
  points: string;
  names: string;
  codes: string;
  heights: string;
}

export interface LayerPlan {
  /** With AutoCAD's colour index. */
  table: { name: string; colour: number }[];
  layersOf(code: string): CodeLayers;
  notes: Note[];
}

const UNCODED = "POINTS";
/** Free-text descriptions would otherwise make layers by the hundred thousand, which no CAD program opens. */
const MOST_CODES = 2000;
/** AutoCAD allows 255, and the suffixes need room. */
const LONGEST_NAME = 200;
const COLOURS = [7, 1, 3, 5, 6, 4, 30, 200, 92, 14, 150, 42];

function legalName(code: string): string {
  const legal = code.replace(/[<>/\\":;?*|=`,^\p{Cc}]/gu, "_").trim();
  return Array.from(legal).slice(0, LONGEST_NAME).join("").trim() || "_";
}

export function planLayers(layers: OutputLayer[]): LayerPlan {
  const codes = new Set<string>();
  const overflow = new Tally("exportDxfTooManyCodes");
  for (const layer of layers) {
    for (const code of textsOf(layer.table.codes)) {
      if (codes.size < MOST_CODES) codes.add(code);
      else if (code && !codes.has(code)) overflow.add(code);
    }
  }
  codes.delete("");

  // AutoCAD never plots Defpoints. Codes that are legal as they stand choose first, so that they keep their names.
  const nameFor = createNamer(["Defpoints"]);
  const ordered = [...codes].sort((a, b) => Number(legalName(a) !== a) - Number(legalName(b) !== b));
  const pointLayers = [...ordered, ""].map((code) => [code, nameFor(code ? legalName(code) : UNCODED)] as const);

  const renamed = new Tally("exportDxfLayersRenamed", "info");
  const byCode = new Map<string, CodeLayers>();
  const table = pointLayers.flatMap(([code, points], i) => {
    if (code && points !== code) renamed.add(`${code} → ${points}`);
    const labels = (suffix: string) => nameFor(`${points}-${suffix}`);
    const group = { points, names: labels("NAME"), codes: labels("CODE"), heights: labels("ELEV") };
    byCode.set(code, group);
    return Object.values(group).map((name) => ({ name, colour: COLOURS[i % COLOURS.length]! }));
  });
  return {
    // Every drawing has a layer 0.
    table: table.some(({ name }) => name === "0") ? table : [{ name: "0", colour: 7 }, ...table],
    layersOf: (code) => byCode.get(code) ?? byCode.get("")!,
    notes: [...renamed.notes(), ...overflow.notes({ limit: MOST_CODES, layer: byCode.get("")!.points })],
  };
}
