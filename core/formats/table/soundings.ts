import { quantityOf } from "#core/survey/quality/headings.ts";
import { readMoment } from "#core/survey/quality/times.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import { areClose, between, longitudeBetween } from "#core/survey/soundings.ts";
import { dayOrderOf } from "#core/survey/table/dates.ts";
import type { Frame } from "./frame.ts";
import { isMeasure } from "./numbers.ts";
import type { RowNotes } from "./row-notes.ts";
import { cellAt, type Row } from "./rows.ts";

interface Fix {
  time: number;
  north: number;
  east: number;
  height: number;
}

/** A bare number is a time only where the heading says that it counts seconds. */
const IN_SECONDS = /[(,[ _](?:s|sec|с|秒)[)\]]?$/iu;

/** A sounder pings faster than its receiver gives fixes, and so writes most rows without a position. */
export class Soundings {
  private dropped = 0;
  private last?: Fix;
  private waiting: { row: Row; time: number }[] = [];

  private constructor(
    private readonly depthAt: number,
    private readonly timeOf: (cells: string[]) => number,
    private readonly inDegrees: boolean,
    private readonly notes: RowNotes,
  ) {}

  /** Undefined for a table that lacks a column of depths or of times. */
  static of({ header, body }: Frame, columns: ColumnRole[], notes: RowNotes): Soundings | undefined {
    const headings = header?.cells ?? [];
    const quantities = headings.map((heading) => quantityOf(heading)?.quantity);
    const [depth, time, date] = [quantities.indexOf("depth"), quantities.indexOf("time"), quantities.indexOf("date")];
    if (depth < 0 || time < 0) return undefined;
    function textOf(cells: string[]): string {
      const cell = cellAt(cells, time);
      return /^\d\d?:/.test(cell) ? `${cellAt(cells, date)} ${cell}`.trim() : cell;
    }
    const order = dayOrderOf(body.map(({ cells }) => textOf(cells)));
    const inSeconds = IN_SECONDS.test(headings[time]!);
    const timeOf = (cells: string[]) =>
      readMoment(textOf(cells), order)?.milliseconds ??
      (inSeconds ? Number(cellAt(cells, time).replace(",", ".") || NaN) * 1000 : NaN);
    return new Soundings(depth, timeOf, columns.includes("latitude"), notes);
  }

  /** Takes a row that has no position, if it has a depth and a time. One that `mustTake` is otherwise left out. */
  hold(row: Row, mustTake: boolean): boolean {
    const time = isMeasure(row.cells[this.depthAt]) ? this.timeOf(row.cells) : NaN;
    if (Number.isNaN(time) && !mustTake) return false;
    if (this.last && areClose(this.last.time, time)) this.waiting.push({ row, time });
    else this.drop(row);
    return true;
  }

  /** Takes a row that has a position, and returns those before it to which it gives one. */
  reach(cells: string[], north: number, east: number, height: number): (Omit<Fix, "time"> & { row: Row })[] {
    const [from, to, waiting] = [this.last, this.timeOf(cells), this.waiting];
    [this.last, this.waiting] = [{ time: to, north, east, height }, []];
    // A clock of whole seconds gives all the rows between two fixes one time, and leaves only their order to go by.
    const isCoarse = from?.time === to || waiting.every(({ time }) => time === from?.time);
    return waiting.flatMap(({ row, time }, nth) => {
      if (!from || !areClose(from.time, to) || time > to) return this.drop(row);
      const fraction = isCoarse ? (nth + 1) / (waiting.length + 1) : (time - from.time) / (to - from.time);
      this.notes.tally("soundingsInterpolated", "info", row);
      return {
        row,
        north: between(from.north, north, fraction),
        east: (this.inDegrees ? longitudeBetween : between)(from.east, east, fraction),
        height: between(from.height, height, fraction),
      };
    });
  }

  /** No fix follows the last rows. */
  finish(): void {
    for (const { row } of this.waiting.splice(0)) this.drop(row);
  }

  /** How many rows have been left out since the last call. */
  takeDropped(): number {
    const { dropped } = this;
    this.dropped = 0;
    return dropped;
  }

  private drop(row: Row): [] {
    this.dropped++;
    this.notes.tally("depthsWithoutFix", "skipped", row);
    return [];
  }
}
