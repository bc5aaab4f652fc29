import type { ReadSettings } from "#core/survey/read-settings.ts";

/** A row of text or of a sheet. Its cells are trimmed. */
export interface Row {
  /** Where it starts. */
  line: number;
  cells: string[];
  /** It opens a quote that never closes, so the quote was read as a plain character. */
  unclosedQuote?: true;
  /** Some of its bytes mean nothing in the encoding. */
  garbled?: true;
}

/** Rows and cells, before anything is known about their meaning. */
export interface Table {
  /** The first rows, from which the layout is detected. */
  sample: Row[];
  /** Every row from the start, in runs. */
  runs(): AsyncIterable<{ rows: Row[]; progress: number }> | Iterable<{ rows: Row[]; progress: number }>;
  /** Those that gave these rows: format, encoding, delimiter, sheet. */
  settings: ReadSettings;
  sheets: string[];
}

export const SAMPLE_ROWS = 2000;

/** The number of cells up to the last one that holds something. */
export function filledWidth(cells: string[]): number {
  let width = cells.length;
  while (width > 0 && cells[width - 1] === "") width--;
  return width;
}

/** `#12` and `%5` can be the names of points, so a comment's sign stands before a blank or a word. */
export function isComment(cells: string[]): boolean {
  return /^(?:\/\/|[#%](?:$|[\s#%=*-]|\p{L}{2,}[\s:]))/u.test(cells[0] ?? "");
}

/** The value that occurs most often. Of equals, the earliest. */
export function commonest<T>(values: T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].toSorted((a, b) => b[1] - a[1])[0]?.[0];
}

/** Short enough to quote in a note. */
export function excerpt(text: string): string {
  const characters = Array.from(text.slice(0, 200).replaceAll(/[\s\p{Cc}]+/gu, " "));
  return characters.length > 60 ? `${characters.slice(0, 59).join("")}…` : characters.join("");
}

/** Reading at -1 would take the engine off its fast path. */
export function cellAt(cells: string[], column: number): string {
  return column >= 0 && column < cells.length ? cells[column]! : "";
}
