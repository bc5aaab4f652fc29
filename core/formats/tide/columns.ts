import { roughNumber } from "#core/formats/table/numbers.ts";
import { cellAt, excerpt, filledWidth, type Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { readDate } from "#core/survey/table/dates.ts";

const LEVEL = /level|tide|height|^\s*(?:verified|observed)|潮位|水位|潮高|уровень|высота/i;
const DATE = /date|day|日|дата|число|день/i;

function isDate(text: string): boolean {
  const date = readDate(text);
  return "value" in date || date.problem !== "notDate";
}

/** Where the date is, if not beside the clock in its cell: in one column, or in three of year, month and day. */
export function dateColumns({ cells, line }: Row, clock: number, header: string[]): number[] {
  if (isDate(cells[clock]!)) return [];
  const single = cells.findIndex(isDate);
  if (single >= 0) return [single];
  const parts = [clock - 3, clock - 2, clock - 1];
  if (clock >= 3 && isDate(parts.map((at) => cells[at]).join(" "))) return parts;

  // A table without dates is put on the day of the survey, so one that has them must never pass for such.
  const unread = header.length > 0 ? header.findIndex((heading, at) => at !== clock && DATE.test(heading)) : clock - 1;
  if (cellAt(cells, unread)) throw new Refusal("tideDateUnreadable", { value: excerpt(cells[unread]!), at: line });
  return [];
}

/** The column that its heading names, or else the only one of numbers after the time. */
export function levelColumn(timed: Row[], timeColumns: number[], header: string[]): number {
  const width = Math.max(...new Set(timed.map(({ cells }) => filledWidth(cells))));
  const isNumeric = (column: number) =>
    !timeColumns.includes(column) &&
    timed.filter(({ cells }) => Number.isFinite(roughNumber(cells[column]))).length > timed.length / 2;
  const numeric = Array.from({ length: width }, (_, column) => column).filter(isNumeric);
  const later = numeric.filter((column) => column > Math.min(...timeColumns));

  const isWhole = (column: number) => timed.every(({ cells }) => !/\d[.,]/.test(cellAt(cells, column)));
  const last = width - 1;
  if (!header[last] && later.includes(last - 1) && isWhole(last - 1) && isWhole(last))
    throw new Refusal("tideDecimalComma");

  const named = numeric.filter((column) => LEVEL.test(cellAt(header, column)));
  const [column, other] = named.length > 0 ? named : later;
  if (column === undefined) throw new Refusal(numeric.length > 0 ? "tideLevelUnclear" : "tideNoReadings");
  if (other !== undefined) throw new Refusal("tideLevelUnclear");
  return column;
}
