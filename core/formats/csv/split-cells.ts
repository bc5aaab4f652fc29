import { hasFraction } from "#core/formats/table/numbers.ts";
import type { Delimiter } from "#core/survey/read-settings.ts";

export interface Dialect {
  delimiter: Delimiter;
  quote: '"' | "'";
}

/** A Chinese input method types these in place of the plain ones. */
export const FULL_WIDTH: Partial<Record<Delimiter, string>> = { ",": "，", ";": "；" };

/** No-break spaces are left alone: they group digits. */
const BLANKS = /[ \t\u3000]+/;

/** Splits a line in which quotes mean nothing. An array made for the `likelyWidth` takes a third of the memory. */
export function splitPlain(line: string, delimiter: Delimiter, likelyWidth = 0): string[] {
  if (delimiter === " ") return line.trim().split(BLANKS);
  // oxlint-disable-next-line unicorn/no-new-array -- `Array.from` would fill it, and slowly.
  const cells = new Array<string>(likelyWidth);
  let count = 0;
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = line.indexOf(delimiter, start);
    cells[count++] = line.slice(start, end < 0 ? line.length : end).trim();
  }
  if (count < likelyWidth) cells.length = count;
  return cells;
}

/** A full-width comma divides cells in a line that has no other, or beside a coordinate. Elsewhere it is punctuation. */
export function splitFullWidth(cells: string[], mark: string): string[] {
  return cells.flatMap((cell) => {
    const pieces = cell.split(mark).map((piece) => piece.trim());
    return cells.length === 1 || pieces.some(hasFraction) ? pieces : [cell];
  });
}

/**
 * Splits a record as RFC 4180 does. A quote counts only at the start of a cell, so 6" and 30°15'10" are plain text.
 * `open` means that a quoted cell goes on past the end; `broken`, that text follows its closing quote.
 */
export function splitQuoted(record: string, { delimiter, quote }: Dialect): string[] | "open" | "broken" {
  const text = delimiter === " " ? record.trim() : record;
  const isBlank = (at: number) => text[at] === " " || (text[at] === "\t" && delimiter !== "\t");
  const isEnd = (at: number) => at >= text.length || (delimiter === " " ? isBlank(at) : text[at] === delimiter);
  const cells: string[] = [];
  for (let at = 0; at <= text.length; at++) {
    while (isBlank(at)) at++;
    const start = at;
    if (text[at] === quote) {
      at = text.indexOf(quote, at + 1);
      while (at >= 0 && text[at + 1] === quote) at = text.indexOf(quote, at + 2);
      if (at < 0) return "open";
      cells.push(
        text
          .slice(start + 1, at++)
          .replaceAll(quote + quote, quote)
          .trim(),
      );
      while (!isEnd(at) && isBlank(at)) at++;
      if (!isEnd(at)) return "broken";
    } else {
      while (!isEnd(at)) at++;
      cells.push(text.slice(start, at).trim());
    }
  }
  return cells;
}
