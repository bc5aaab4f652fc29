import type { OutputLayer } from "#core/formats/writer.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";
import type { Note } from "#core/survey/note.ts";
import { heightsOf } from "./geometry.ts";
import { labelOf, Tally } from "./tally.ts";

type RowTest = (table: FeatureTable, row: number) => boolean;

export function countRows(layers: OutputLayer[], code: string, level: Note["level"], test: RowTest): Note[] {
  const tally = new Tally(code, level);
  for (const { table } of layers)
    for (let row = 0; row < table.count; row++) if (test(table, row)) tally.add(labelOf(table, row));
  return tally.notes();
}

const LOOK_LOSSES = {
  pictures: ["exportPicturesLeftOut", "warning", (look) => look.image],
  symbols: ["exportSymbolsLeftOut", "info", (look) => look.symbol],
  dashes: ["exportDashesLeftOut", "info", (look) => look.dashes?.length],
  weights: ["exportWeightsLeftOut", "info", (look) => look.weight],
  colours: ["exportColoursLeftOut", "info", (look) => look.colour ?? look.fill],
  groups: ["exportGroupsLeftOut", "info", (look) => look.group],
} satisfies Record<string, [code: string, level: Note["level"], has: (look: Look) => unknown]>;

/** Counts the features that have a part of a look that the format lacks. */
export function lookNotes(layers: OutputLayer[], ...lacking: (keyof typeof LOOK_LOSSES)[]): Note[] {
  return lacking.flatMap((part) => {
    const [code, level, has] = LOOK_LOSSES[part];
    const having = layers.filter(({ table }) => table.looks?.list.some(has));
    return countRows(having, code, level, ({ looks }, row) => Boolean(has(looks!.list[looks!.indexes[row]!]!)));
  });
}

const TEXT = SHAPES.indexOf("text");

export function textNotes(layers: OutputLayer[]): Note[] {
  return countRows(layers, "exportTextsAsPoints", "info", ({ shapes }, row) => shapes[row] === TEXT);
}

export const hasSomeHeights: RowTest = (table, row) =>
  table.vertexStarts[row + 1]! - table.vertexStarts[row]! > 1 && heightsOf(table, row) === "some";

/** For a format in which a feature has a height at every vertex or at none. */
export function partialHeightNotes(layers: OutputLayer[]): Note[] {
  return countRows(layers, "exportPartialHeights", "warning", hasSomeHeights);
}

/** What no table of geometries and fields can hold. */
export function tableLosses(layers: OutputLayer[]): Note[] {
  return [...textNotes(layers), ...lookNotes(layers, "pictures", "symbols", "dashes", "weights")];
}
