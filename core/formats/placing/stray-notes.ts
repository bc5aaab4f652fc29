import type { Parsed } from "#core/formats/gather.ts";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import type { Note } from "#core/survey/note.ts";
import { type Kind, strayTest, thinned } from "#core/survey/strays.ts";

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
