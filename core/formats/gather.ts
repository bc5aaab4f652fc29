import type { FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { INTERPOLATED } from "#core/survey/soundings.ts";
import { GrowingColumn, GrowingTable } from "./join-tables.ts";
import { READ_LIMITS } from "./read-limits.ts";
import type { Batch } from "./reader.ts";
import { isUnheaded } from "./table/cell-text.ts";

/** A file's features with the numbers as written, and what became of its other rows. */
export interface Parsed {
  table: FeatureTable;
  /** The line of each feature. */
  lines: Uint32Array;
  skipped: number;
  notes: Note[];
  /** The file goes on past what was read. */
  partial: boolean;
}

/** Enough to judge a file by, and read in a few hundredths of a second. */
const PREVIEW_POINTS = 10_000;
const PREVIEW_ROWS = 200_000;

export async function gather(
  batches: AsyncIterable<Batch>,
  extent: "preview" | "whole",
  onProgress?: (fraction: number) => void,
): Promise<Parsed> {
  const [tables, lines] = [new GrowingTable(), new GrowingColumn<Uint32Array>(new Uint32Array())];
  const notes: Note[] = [];
  let [kept, skipped, unlisted, partial] = [0, 0, 0, false];
  for await (const batch of batches) {
    const share = extent === "whole" ? batch.progress : 1;
    tables.add(batch.table, share);
    lines.add(batch.lines, share);
    kept += batch.table.count;
    skipped += batch.skipped;
    for (const note of batch.notes) {
      // A note that itself counts rows is never left out.
      const isSummary = batch.table.count + batch.skipped === 0;
      if (isSummary || notes.length < READ_LIMITS.listedNotes) notes.push(note);
      else unlisted++;
    }
    onProgress?.(batch.progress);
    partial = extent === "preview" && batch.progress < 1 && (kept >= PREVIEW_POINTS || skipped >= PREVIEW_ROWS);
    if (partial) break;
  }
  if (unlisted > 0) notes.push({ code: "moreRowNotes", level: "warning", params: { count: unlisted } });
  const table = tables.finish();
  // The margin of a sheet, or a delimiter that ends every line, is no attribute.
  const isOptional = (name: string) => isUnheaded(name) || name === INTERPOLATED;
  table.attributes = table.attributes.filter(({ name, values }) => values.bytes.length > 0 || !isOptional(name));
  return { table, lines: lines.values, skipped, notes, partial };
}
