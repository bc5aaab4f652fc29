import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { namedPairs, readHeading } from "#core/formats/table/headings.ts";
import { isMeasure } from "#core/formats/table/numbers.ts";
import { commonest, isComment, type Row } from "#core/formats/table/rows.ts";
import { type Delimiter, DELIMITERS } from "#core/survey/read-settings.ts";
import type { Dialect } from "./split-cells.ts";
import { RowSplitter } from "./split-rows.ts";

/** The rarer a character is inside a cell, the sooner it is believed. */
const BY_TRUST: Delimiter[] = ["\t", ";", "|", ",", " "];
const LINES_TO_JUDGE = 300;

/** `start` is the beginning of the file. */
export function detectDialect(start: string, given: Delimiter | undefined): Dialect {
  const lines = start.split(/\r\n?|\n/, LINES_TO_JUDGE);
  const text = lines.join("\n");
  const quote = !text.includes('"') && /^'[^']*'[\t;|, ]+'[^']*'/m.test(text) ? "'" : '"';
  // Excel's own hint.
  const hinted = DELIMITERS.find((delimiter) => lines[0]!.replaceAll('"', "").startsWith(`sep=${delimiter}`));
  const known = given ?? hinted;
  if (known) return { delimiter: known, quote };

  const trials = BY_TRUST.map((delimiter) => new RowSplitter({ delimiter, quote }).split(text, true));
  const scores = trials.map((rows, nth) => rowsInStep(rows, BY_TRUST[nth]!));
  const best = Math.max(...scores);
  const found =
    best > 0
      ? scores.findIndex((score) => score >= best * 0.8)
      : trials.findIndex((rows) => rows.filter(({ cells }) => cells.length > 1).length > rows.length / 2);
  return { delimiter: BY_TRUST[found] ?? ",", quote };
}

/** How many rows have their numbers in the same columns, with a bonus for a header that names coordinates. */
function rowsInStep(rows: Row[], delimiter: Delimiter): number {
  // Cut at its commas, "1 100,5 200,5" would yield the grouped numbers "1 100" and "5 200".
  const isNumber = (cell: string) => isMeasure(cell) && !(delimiter === "," && /^[\d-]+\s[\d\s]+$/.test(cell));
  const numberColumns = rows
    .filter(({ cells }) => !isComment(cells))
    .map(({ cells }) => [...cells.keys()].filter((column) => isNumber(cells[column]!)))
    .filter((columns) => columns.length >= 2);
  // Names may be numbers or not, so the first column is no evidence.
  const starts = numberColumns.map((columns) => columns.find((column) => column > 0));
  const usual = commonest(starts);
  const isHeader = ({ cells }: Row) =>
    cells.length <= READ_LIMITS.columns && namedPairs(cells.map(readHeading)).length > 0;
  return starts.filter((start) => start === usual).length + (rows.slice(0, 5).some(isHeader) ? 1 : 0);
}
