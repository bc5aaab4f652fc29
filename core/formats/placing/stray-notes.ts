import type { Parsed } from "#core/formats/gather.ts";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { type Kind, legendReach, strayTest, thinned } from "#core/survey/strays.ts";

const LISTED_STRAYS = 10;

export function strayNotes({ table, lines }: Parsed, kind: Kind): Note[] {
  const isStray = strayTest(thinned(table), kind);
  const notes: Note[] = [];
  let count = 0;
  for (let at = 0; at < table.north.length; at++) {
    if (!isStray(table.north[at]!, table.east[at]!) || ++count > LISTED_STRAYS) continue;
    const params = { north: table.north[at]!, east: table.east[at]! };
    notes.push({ code: "strayPoint", level: "warning", params, line: lines[rowOfVertex(table, at)] });
  }
  if (count > LISTED_STRAYS)
    notes.push({ code: "moreStrayPoints", level: "warning", params: { count: count - LISTED_STRAYS } });
  return notes;
}

/** One note for all the features that lie apart. */
export function strayFeatureNotes(tables: FeatureTable[], sample: FeatureTable, kind: Kind): Note[] {
  const [isFar, least] = [strayTest(sample, kind), legendReach(sample)];
  const isStray = (north: number, east: number) =>
    isFar(north, east) || Math.max(Math.abs(north), Math.abs(east)) < least;
  let [count, params] = [0, {}];
  for (const { north, east, vertexStarts, count: rows } of tables) {
    for (let row = 0; row < rows; row++) {
      const at = vertexStarts[row]!;
      if (isStray(north[at]!, east[at]!) && count++ === 0)
        params = { north: Number(north[at]!.toFixed(6)), east: Number(east[at]!.toFixed(6)) };
    }
  }
  return count > 0 ? [{ code: "strayFeatures", level: "warning", params: { ...params, count } }] : [];
}
