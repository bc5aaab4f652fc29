import type { Batch } from "#core/formats/reader.ts";
import type { TextParams } from "#core/geodesy/refusal.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import type { Note } from "#core/survey/note.ts";
import type { AngleNotation, ColumnRole } from "#core/survey/read-settings.ts";
import { attributeNames, userText } from "./cell-text.ts";
import { type CellReader, cellReader } from "./coordinate-cells.ts";
import type { Frame } from "./frame.ts";
import { hasAmbiguousMark, isMeasure, type MarkMeanings, NumberReader } from "./numbers.ts";
import { excerpt, filledWidth, isComment, type Row } from "./rows.ts";
import { usualRange } from "./usual-range.ts";

export interface RowLayout {
  frame: Frame;
  columns: ColumnRole[];
  angles: AngleNotation;
  meanings: MarkMeanings;
  /** Undefined for a sheet, whose cells cannot slip out of their columns. */
  delimiter: string | undefined;
}

const NO_VALUE = /^(?:|-+|[—–?]|#?n\/?a|nan|null|none|<null>|нет|无)$/i;
const TOTAL = /^(?:(?:sub|grand )?totals?|average|合计|总计|小计|平均值?|итого?|всего|среднее)(?::|：|$)/iu;

/** Turns rows into points. Every row is kept, reported, or counted as a comment or a repeated header. */
export class PointRows {
  private readonly at: Record<"name" | "north" | "east" | "height" | "code", number>;
  private readonly attributeColumns: number[];
  private readonly attributeNames: string[];
  private readonly north: CellReader;
  private readonly east: CellReader;
  private readonly height: CellReader;
  private readonly isUsual: (north: number, east: number) => boolean;
  private readonly tallies = new Map<string, Note & { params: { count: number } }>();
  private notes: Note[] = [];

  constructor(private readonly layout: RowLayout) {
    const { columns, angles, meanings, frame } = layout;
    const find = (...roles: ColumnRole[]) => columns.findIndex((role) => roles.includes(role));
    const [north, east] = [find("north", "latitude"), find("east", "longitude")];
    this.at = { name: find("name"), north, east, height: find("height"), code: find("code") };
    this.attributeColumns = [...columns.keys()].filter((column) => columns[column] === "attribute");
    this.attributeNames = attributeNames(this.attributeColumns, frame.header?.cells);
    this.north = cellReader(columns[north], angles, meanings);
    this.east = cellReader(columns[east], angles, meanings);
    this.height = new NumberReader(meanings);

    const full = frame.body.filter(({ cells }) => cells.length === frame.width);
    const sound = full.length > 0 ? full : frame.body;
    const isUsualNorth = usualRange(sound.map(({ cells }) => this.north.read(cells[north] ?? "")));
    const isUsualEast = usualRange(sound.map(({ cells }) => this.east.read(cells[east] ?? "")));
    this.isUsual = (n, e) => isUsualNorth(n) && isUsualEast(e);
  }

  batchOf(rows: Row[], progress: number): Batch {
    const builder = new FeatureTableBuilder(this.attributeNames);
    const lines = new Uint32Array(rows.length);
    this.notes = [];
    for (const row of rows) {
      if (row.line > this.layout.frame.startsAfter && this.add(row, builder)) lines[builder.count - 1] = row.line;
    }
    const skipped = this.notes.filter(({ level }) => level === "skipped").length;
    return { table: builder.finish(), lines: lines.subarray(0, builder.count), skipped, notes: this.notes, progress };
  }

  /** One note for each thing that was counted, at the line where it first happened. */
  tallied(): Note[] {
    return [...this.tallies.values()];
  }

  private add(row: Row, builder: FeatureTableBuilder): boolean {
    const { at } = this;
    let { cells } = row;
    if (isComment(cells)) return this.tally("commentLines", "info", row);
    const north = this.north.read(cells[at.north] ?? "");
    const east = this.east.read(cells[at.east] ?? "");
    if (Number.isNaN(north) || Number.isNaN(east)) return this.explain(row, Number.isNaN(north) ? at.north : at.east);
    if (TOTAL.test(cells[0]!)) return this.skip("totalRow", row);

    if (cells.length !== this.layout.frame.width && this.layout.delimiter !== undefined) {
      const fitted = this.fit(row, north, east);
      if (!fitted) return false;
      cells = fitted;
    }
    const heightCell = cellAt(cells, at.height);
    const height = this.height.read(heightCell);
    if (Number.isNaN(height) && !NO_VALUE.test(heightCell)) return this.explain(row, at.height);
    if (row.unclosedQuote) this.notes.push({ code: "unclosedQuote", level: "warning", line: row.line });
    if (row.garbled) this.tally("garbledText", "warning", row);

    builder.addPoint(
      userText(cellAt(cells, at.name)),
      userText(cellAt(cells, at.code)),
      north,
      east,
      height,
      this.north.decimals,
      this.east.decimals,
      Number.isNaN(height) ? 0 : this.height.decimals,
      this.attributeColumns.map((column) => userText(cellAt(cells, column))),
    );
    return true;
  }

  /** A missing or extra delimiter moves every cell after it, so such a row must show that its numbers stayed put. */
  private fit(row: Row, north: number, east: number): string[] | false {
    const { frame, columns, delimiter } = this.layout;
    const { cells } = row;
    const filled = filledWidth(cells);
    const room = Math.max(frame.width, columns.length);

    const firstAfterNumbers = cells[Math.max(this.at.north, this.at.east, this.at.height) + 1] ?? "";
    const numberSpilled = filled > room && (firstAfterNumbers === "" || isMeasure(firstAfterNumbers));
    if (numberSpilled || !this.isUsual(north, east))
      return this.skip("cellsOutOfPlace", row, { found: cells.length, expected: frame.width });

    if (cells.length < frame.width && delimiter !== " ") this.tally("shortRows", "warning", row);
    if (cells.length <= this.at.height && delimiter === " ") this.tally("shortRows", "warning", row);
    if (filled <= room) return cells;

    const last = columns[room - 1];
    if (last !== "code" && last !== "attribute" && last !== "name" && last !== "ignore") {
      const params = { text: excerpt(cells.slice(room, filled).join(delimiter)) };
      this.notes.push({ code: "extraCellsLeftOut", level: "warning", params, line: row.line });
      return cells;
    }
    if (delimiter !== " ") this.tally("longRows", "warning", row);
    return [...cells.slice(0, room - 1), cells.slice(room - 1, filled).join(delimiter)];
  }

  /** Says why the row gave no point, given the column that could not be read. */
  private explain(row: Row, column: number): false {
    const { cells } = row;
    const { frame, columns } = this.layout;
    if (filledWidth(cells) === 0) return false;
    const headings = frame.header?.cells;
    const repeats = (at: number) => cells[at]?.toLowerCase() === headings?.[at]?.toLowerCase();
    if (headings && repeats(this.at.north) && repeats(this.at.east)) return this.tally("repeatedHeaders", "info", row);
    if (/^[#%]/.test(cells[0]!) && !cells.some(isMeasure)) return this.tally("commentLines", "info", row);
    if (TOTAL.test(cells[0]!)) return this.skip("totalRow", row);

    const value = cells[column] ?? "";
    if (NO_VALUE.test(value)) return this.skip("rowWithoutPosition", row, { text: excerpt(cells.join(" ").trim()) });
    const params = { value: excerpt(value), column: column + 1 };
    if (columns[column] === "latitude") return this.skip("notALatitude", row, params);
    if (columns[column] === "longitude") return this.skip("notALongitude", row, params);
    return this.skip(hasAmbiguousMark(value) ? "ambiguousNumber" : "notANumber", row, params);
  }

  private skip(code: string, { line }: Row, params?: TextParams): false {
    this.notes.push({ code, level: "skipped", params, line });
    return false;
  }

  private tally(code: string, level: Note["level"], { line }: Row): false {
    const note = this.tallies.get(code) ?? { code, level, params: { count: 0 }, line };
    note.params.count++;
    this.tallies.set(code, note);
    return false;
  }
}

/** Reading at -1 would take the engine off its fast path. */
function cellAt(cells: string[], column: number): string {
  return column >= 0 && column < cells.length ? cells[column]! : "";
}
