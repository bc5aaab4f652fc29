import type { ColumnRole } from "#core/survey/read-settings.ts";
import type { Frame } from "./frame.ts";
import { isMeasure, NO_VALUE } from "./numbers.ts";
import type { RowNotes } from "./row-notes.ts";
import { cellAt, excerpt, filledWidth, type Row } from "./rows.ts";

const NUMBER_ROLES: ColumnRole[] = ["north", "east", "latitude", "longitude", "height"];

/** Fits rows of text that have more or fewer cells than the others to the columns. */
export class RaggedRows {
  private readonly room: number;
  private readonly lastNumber: number;
  /** The column of the height, where blanks divide the cells and the text follows it. Else -1. */
  private readonly heightBeforeText: number;
  private readonly heightsArePadded: boolean;

  constructor(
    private readonly frame: Frame,
    private readonly columns: ColumnRole[],
    private readonly delimiter: string,
    private readonly notes: RowNotes,
  ) {
    this.room = Math.max(frame.width, columns.length);
    this.lastNumber = columns.findLastIndex((role) => NUMBER_ROLES.includes(role));
    const isBeforeText = delimiter === " " && columns[this.lastNumber] === "height" && this.lastNumber < this.room - 1;
    this.heightBeforeText = isBeforeText ? this.lastNumber : -1;
    const full = frame.body.filter(({ cells }) => cells.length >= frame.width);
    const places = new Set(full.map(({ cells }) => /[.,](\d+)$/.exec(cellAt(cells, this.lastNumber))?.[1]!.length));
    this.heightsArePadded = places.size === 1 && !places.has(undefined);
  }

  /** Between blanks a missing height leaves no cell, and the code moves into its place. */
  lacksHeight(cells: string[]): boolean {
    if (this.heightBeforeText < 0) return false;
    const cell = cellAt(cells, this.heightBeforeText);
    if (/^\p{L}/u.test(cell)) return !NO_VALUE.test(cell);
    return cells.length < this.frame.width && this.heightsArePadded && /^\d+$/.test(cell);
  }

  /** A missing or extra delimiter moves every cell after it, so such a row must show that its numbers stayed put. */
  fit(row: Row, isUsualPosition: boolean): string[] | false {
    const { frame, columns, delimiter, notes, room } = this;
    const lacksHeight = this.lacksHeight(row.cells);
    const cells = lacksHeight ? row.cells.toSpliced(this.heightBeforeText, 0, "") : row.cells;
    const filled = filledWidth(cells);

    const firstAfterNumbers = cellAt(cells, this.lastNumber + 1);
    const numberSpilled = filled > room && (firstAfterNumbers === "" || isMeasure(firstAfterNumbers));
    if (numberSpilled || !isUsualPosition)
      return notes.skip("cellsOutOfPlace", row, { found: row.cells.length, expected: frame.width });

    if (lacksHeight) notes.tally("heightsMissing", "warning", row);
    const isShort = delimiter === " " ? cells.length <= columns.indexOf("height") : cells.length < frame.width;
    if (isShort) notes.tally("shortRows", "warning", row);
    if (filled <= room) return cells;

    if (this.lastNumber === room - 1) {
      notes.warn("extraCellsLeftOut", row, { text: excerpt(cells.slice(room, filled).join(delimiter)) });
      return cells;
    }
    if (delimiter !== " ") notes.tally("longRows", "warning", row);
    return [...cells.slice(0, room - 1), cells.slice(room - 1, filled).join(delimiter)];
  }
}
