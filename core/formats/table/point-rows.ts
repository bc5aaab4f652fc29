import type { Batch } from "#core/formats/reader.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { COMPUTED } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import type { AngleNotation, ColumnRole } from "#core/survey/read-settings.ts";
import { INTERPOLATED } from "#core/survey/soundings.ts";
import { anglePartsOf, columnsOfParts, joinedAngle } from "./angle-parts.ts";
import { attributeNames, userText } from "./cell-text.ts";
import { AngleReader, type CellReader, ConvertingReader } from "./coordinate-cells.ts";
import type { Frame } from "./frame.ts";
import type { Profile } from "./guess-pair.ts";
import { LaterHeaders } from "./later-headers.ts";
import {
  hasAmbiguousMark,
  isMeasure,
  isRoundedBySpreadsheet,
  type MarkMeanings,
  NO_VALUE,
  NumberReader,
} from "./numbers.ts";
import { RaggedRows } from "./ragged-rows.ts";
import { RowNotes } from "./row-notes.ts";
import { cellAt, excerpt, filledWidth, isComment, type Row } from "./rows.ts";
import { Soundings } from "./soundings.ts";
import { usualRange } from "./usual-range.ts";

export interface RowLayout {
  frame: Frame;
  profiles: Profile[];
  columns: ColumnRole[];
  angles: AngleNotation;
  meanings: MarkMeanings;
  /** For the columns that are written in another unit than the layer's. */
  divisors: Partial<Record<ColumnRole, number>>;
  /** Undefined for a sheet, whose cells cannot slip out of their columns. */
  delimiter: string | undefined;
}

const TOTAL =
  /^(?:(?:sub|grand )?totals?|average|合 *计|总计|小计|平均值?|итого?|всего|среднее)(?::|：|$)|^(?:итого|всего) /iu;
/** What Civil 3D, LandXML exporters and grids write for a point that has no height. */
const NULL_HEIGHT = /^-9{4,}(?:[.,](?:0*|9+0*))?$/;

/** Turns rows into points. Every row is kept, reported, or counted as a comment or a repeated header. */
export class PointRows {
  private readonly at: Record<"name" | "north" | "east" | "height" | "code", number>;
  private readonly attributeColumns: number[];
  private readonly attributeNames: string[];
  private readonly values: string[] = [];
  private readonly north: CellReader;
  private readonly east: CellReader;
  private readonly height: CellReader;
  /** Apart from `height`, which must keep the decimals of the fix that follows. */
  private readonly soundedHeight: CellReader;
  private readonly cellOf: (cells: string[], column: number) => string;
  private readonly notes = new RowNotes();
  private readonly ragged: RaggedRows | undefined;
  private readonly laterHeaders: LaterHeaders;
  private readonly soundings: Soundings | undefined;
  /** Of the points of the batch that is being made. */
  private lines: number[] = [];
  private readonly isUsual: (north: number, east: number) => boolean;

  constructor(private readonly layout: RowLayout) {
    const { columns, angles, meanings, frame, profiles, delimiter, divisors } = layout;
    const find = (...roles: ColumnRole[]) => columns.findIndex((role) => roles.includes(role));
    const [north, east] = [find("north", "latitude"), find("east", "longitude")];
    this.at = { name: find("name"), north, east, height: find("height"), code: find("code") };
    // A converted height is also kept as it was written.
    const isKept = (role: ColumnRole) => role === "attribute" || (role === "height" && "height" in divisors);
    this.attributeColumns = [...columns.keys()].filter((column) => isKept(columns[column]!));
    this.attributeNames = attributeNames(this.attributeColumns, frame.header?.cells);
    this.soundings = Soundings.of(frame, columns, this.notes);
    if (this.soundings && !this.attributeNames.includes(INTERPOLATED)) this.attributeNames.push(INTERPOLATED);
    const inDegrees = columns[north] === "latitude";
    const numbersIn = (column: number) => {
      const written = new NumberReader(meanings, profiles[column]?.unitSuffix);
      const divisor = divisors[columns[column]!];
      return divisor ? new ConvertingReader(written, divisor) : written;
    };
    this.north = inDegrees ? new AngleReader("latitude", angles, divisors.latitude) : numbersIn(north);
    this.east = inDegrees ? new AngleReader("longitude", angles, divisors.longitude) : numbersIn(east);
    this.height = numbersIn(this.at.height);
    this.soundedHeight = numbersIn(this.at.height);
    const parts = anglePartsOf(inDegrees ? [north, east] : [], profiles, frame.header?.cells);
    const isSpread = [...parts.values()].some((part) => part.hemisphere ?? columnsOfParts(part).length > 0);
    this.cellOf = isSpread ? (cells, column) => joinedAngle(cells, column, parts.get(column)!) : cellAt;
    this.ragged = delimiter === undefined ? undefined : new RaggedRows(frame, columns, delimiter, this.notes);
    this.laterHeaders = new LaterHeaders(frame.header?.cells, columns, [north, east]);

    const full = frame.body.filter(({ cells }) => cells.length === frame.width);
    const sound = full.length > 0 ? full : frame.body;
    const isUsualNorth = usualRange(sound.map(({ cells }) => this.north.read(this.cellOf(cells, north))));
    const isUsualEast = usualRange(sound.map(({ cells }) => this.east.read(this.cellOf(cells, east))));
    this.isUsual = (n, e) => isUsualNorth(n) && isUsualEast(e);
  }

  batchOf(rows: Row[], progress: number): Batch {
    const builder = new FeatureTableBuilder(this.attributeNames, rows.length);
    this.lines = [];
    for (const row of rows) {
      if (row.line > this.layout.frame.startsAfter && this.add(row, builder)) this.lines.push(row.line);
    }
    const notes = this.notes.take();
    const skipped = notes.filter(({ level }) => level === "skipped").length + (this.soundings?.takeDropped() ?? 0);
    return { table: builder.finish(), lines: Uint32Array.from(this.lines), skipped, notes, progress };
  }

  /** Counts the rows that were still waiting for a position. */
  lastBatch(): Batch {
    this.soundings?.finish();
    return this.batchOf([], 1);
  }

  /** One note for each thing that was counted, at the line where it first happened. */
  tallied(): Note[] {
    return this.notes.tallied();
  }

  private add(row: Row, builder: FeatureTableBuilder): boolean {
    const { at, ragged } = this;
    let { cells } = row;
    if (isComment(cells)) return this.notes.tally("commentLines", "info", row);
    const north = this.north.read(this.cellOf(cells, at.north));
    const east = this.east.read(this.cellOf(cells, at.east));
    if (this.soundings && this.lacksFix(cells, north, east) && this.soundings.hold(row, north === 0)) return false;
    if (Number.isNaN(north) || Number.isNaN(east)) return this.explain(row, Number.isNaN(north) ? at.north : at.east);
    if (this.isTotal(cells)) return this.notes.skip("totalRow", row);
    const { differingLine } = this.laterHeaders;
    if (differingLine) return this.notes.skip("underAnotherHeader", row, { header: differingLine });

    if (ragged && (cells.length !== this.layout.frame.width || ragged.lacksHeight(cells))) {
      // A sounder's log that stops at a coordinate was switched off in the midst of it.
      const isCut = this.soundings !== undefined && cells.length === Math.max(at.north, at.east) + 1;
      const fitted = ragged.fit(row, !isCut && this.isUsual(north, east));
      if (!fitted) return false;
      cells = fitted;
    }
    const heightCell = cellAt(cells, at.height);
    let height = this.height.read(heightCell);
    if (Number.isNaN(height) && !NO_VALUE.test(heightCell)) return this.explain(row, at.height);
    if (height < 0 && NULL_HEIGHT.test(heightCell)) {
      this.notes.tally("nullHeights", "warning", row);
      height = NaN;
    }
    if (row.unclosedQuote) this.notes.warn("unclosedQuote", row);
    if (row.garbled) this.notes.tally("garbledText", "warning", row);

    if (this.soundings) this.addSoundings(this.soundings.reach(cells, north, east, height), builder);
    builder.addPoint(
      userText(cellAt(cells, at.name)),
      userText(cellAt(cells, at.code)),
      north,
      east,
      height,
      this.north.decimals,
      this.east.decimals,
      Number.isNaN(height) ? 0 : this.height.decimals,
      this.attributesOf(cells),
    );
    return true;
  }

  /** Good until the next call: a million rows would make a million arrays. */
  private attributesOf(cells: string[]): string[] {
    const { attributeColumns: columns, values } = this;
    for (let nth = 0; nth < columns.length; nth++) values[nth] = userText(cellAt(cells, columns[nth]!));
    return values;
  }

  /** Some sounders write zeros for a latitude and longitude that they do not have. */
  private lacksFix(cells: string[], north: number, east: number): boolean {
    const isEmpty = (column: number) => NO_VALUE.test(cellAt(cells, column));
    const isNullIsland = north === 0 && east === 0 && this.layout.columns[this.at.north] === "latitude";
    return isNullIsland || (isEmpty(this.at.north) && isEmpty(this.at.east));
  }

  private addSoundings(placed: ReturnType<Soundings["reach"]>, builder: FeatureTableBuilder): void {
    const { at } = this;
    for (const { row, north, east, height } of placed) {
      const textAt = (column: number) => userText(cellAt(row.cells, column));
      const values = this.attributeColumns.map(textAt);
      values[this.attributeNames.indexOf(INTERPOLATED)] = "yes";
      const own = this.soundedHeight.read(cellAt(row.cells, at.height));
      const [value, decimals] = Number.isNaN(own) ? [height, COMPUTED] : [own, this.soundedHeight.decimals];
      builder.addPoint(textAt(at.name), textAt(at.code), north, east, value, COMPUTED, COMPUTED, decimals, values);
      this.lines.push(row.line);
    }
  }

  private isTotal(cells: string[]): boolean {
    return TOTAL.test(cells[0]!) || (this.at.name > 0 && TOTAL.test(cellAt(cells, this.at.name)));
  }

  /** Says why the row gave no point, given the column that could not be read. */
  private explain(row: Row, column: number): false {
    const { cells } = row;
    const { columns } = this.layout;
    if (filledWidth(cells) === 0) return false;
    if (this.laterHeaders.accepts(cells, row.line))
      return this.laterHeaders.differingLine
        ? this.notes.skip("anotherHeader", row)
        : this.notes.tally("repeatedHeaders", "info", row);
    if (/^[#%]/.test(cells[0]!) && !cells.some(isMeasure)) return this.notes.tally("commentLines", "info", row);
    if (this.isTotal(cells)) return this.notes.skip("totalRow", row);

    const value = column === this.at.height ? cellAt(cells, column) : this.cellOf(cells, column);
    if (NO_VALUE.test(value))
      return this.notes.skip("rowWithoutPosition", row, { text: excerpt(cells.join(" ").trim()) });
    const params = { value: excerpt(value), column: column + 1 };
    if (columns[column] === "latitude") return this.notes.skip("notALatitude", row, params);
    if (columns[column] === "longitude") return this.notes.skip("notALongitude", row, params);
    if (isRoundedBySpreadsheet(value)) return this.notes.skip("roundedNumber", row, params);
    return this.notes.skip(hasAmbiguousMark(value) ? "ambiguousNumber" : "notANumber", row, params);
  }
}
