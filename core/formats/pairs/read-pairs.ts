import { openTextTable } from "#core/formats/csv/text-table.ts";
import type { Source } from "#core/formats/io.ts";
import { detectNotation } from "#core/formats/table/angle-notation.ts";
import { findFrame } from "#core/formats/table/frame.ts";
import { readHeading } from "#core/formats/table/headings.ts";
import { detectMarks, NO_VALUE, NumberReader } from "#core/formats/table/numbers.ts";
import { cellAt, commonest, excerpt, filledWidth, type Row } from "#core/formats/table/rows.ts";
import { METRES } from "#core/formats/table/written-units.ts";
import { parseAngle } from "#core/geodesy/angles.ts";
import type { Pair } from "#core/geodesy/calibration/calibration.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { controlKey } from "#core/survey/control.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { headedColumns, usualColumns } from "./columns.ts";

/**
 * A table of points that are known both in WGS 84 and on a grid. Where a heading names no unit, the control is in
 * `unit` and the ellipsoidal height in metres. With so few rows each one matters, so a bad one is refused, not skipped.
 */
export async function readPairs(
  source: Source,
  unit: LengthUnit,
  settings: ReadSettings = {},
): Promise<{ pairs: Pair[]; notes: Note[] }> {
  const table = await openTextTable({ sources: [source], settings });
  const { header, body, titles } = findFrame(table, undefined);
  const headings = header?.cells.map(readHeading) ?? [];
  const at = header
    ? headedColumns(headings)
    : usualColumns(commonest(body.map(({ cells }) => filledWidth(cells))) ?? 0);
  const rows = body.filter(({ cells }) => cells.join() !== header?.cells.join());
  const cellsOf = (column: number) => rows.map(({ cells }) => cellAt(cells, column));

  const degrees = [at.latitude, at.longitude];
  const angleHeadings = degrees.flatMap((column) => headings[column] ?? []);
  const foreign = angleHeadings.find(
    ({ system, angles }) => (system && system.code !== 4326 && system.code !== 4490) || (angles && angles !== "packed"),
  );
  if (foreign) throw new Refusal("pairsNotWgs84", { heading: excerpt(header!.cells[headings.indexOf(foreign)]!) });
  const notation = detectNotation(degrees.map(cellsOf), angleHeadings, settings.angles, undefined);
  if (notation.doubt) throw new Refusal("readingInDoubt", { options: "--angles dd.mmss or --angles degrees" });
  const { meanings } = detectMarks([...degrees, at.height, at.north, at.east, at.elevation].flatMap(cellsOf));
  const numbers = new NumberReader(meanings);

  function checked(value: number, { cells, line }: Row, column: number): number {
    if (Number.isNaN(value))
      throw new Refusal("pairCellUnread", { text: excerpt(cellAt(cells, column)), column: column + 1 }, line);
    return value;
  }
  function angle(row: Row, column: number, most: number): number {
    const value = parseAngle(cellAt(row.cells, column), notation.angles);
    return checked(Math.abs(value) <= most ? value : NaN, row, column);
  }
  function length(row: Row, column: number, usual: LengthUnit): number {
    const written = headings[column]?.unit ?? usual;
    const metres = METRES[written === "feet" && unit !== "metre" ? unit : written];
    return checked(numbers.read(cellAt(row.cells, column)), row, column) * metres;
  }
  const height = (row: Row, column: number, usual: LengthUnit) =>
    NO_VALUE.test(cellAt(row.cells, column)) ? null : length(row, column, usual);

  const seen = new Set<string>();
  const pairs = rows.map((row, nth): Pair => {
    const name = cellAt(row.cells, at.name).slice(0, 255) || String(nth + 1);
    if (seen.has(controlKey(name))) throw new Refusal("pairNamedTwice", { name: excerpt(name) }, row.line);
    seen.add(controlKey(name));
    if (filledWidth(row.cells) > (header?.cells.length ?? 7)) throw new Refusal("pairRowTooWide", {}, row.line);
    return {
      name,
      latitude: angle(row, at.latitude, 90),
      longitude: angle(row, at.longitude, 360),
      height: height(row, at.height, "metre"),
      north: length(row, at.north, unit),
      east: length(row, at.east, unit),
      elevation: height(row, at.elevation, unit),
      used: true,
    };
  });
  const notes = [...notation.notes];
  if (titles.length > 0) notes.push({ code: "pairsTitlesSkipped", level: "info", line: titles.at(-1)!.line });
  if (!header) notes.push({ code: "pairsOrderAssumed", level: "warning" });
  if ("byLetters" in at && at.byLetters) notes.push({ code: "pairsXIsNorth", level: "warning" });
  return { pairs, notes };
}
