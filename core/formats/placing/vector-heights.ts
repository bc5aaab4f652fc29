import type { WrittenUnit } from "#core/formats/reader.ts";
import { readHeading } from "#core/formats/table/headings.ts";
import { detectMarks, NumberReader } from "#core/formats/table/numbers.ts";
import { SAMPLE_ROWS } from "#core/formats/table/rows.ts";
import { MARKS, METRES } from "#core/formats/table/written-units.ts";
import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { COMPUTED, type FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { bulkReader } from "#core/survey/text-column.ts";

type Column = FeatureTable["attributes"][number];

/** What GIS programs write for "none". */
const NO_DATA = new Set([-9999, -99_999, -32_767, -32_768]);
const CONTOUR_HEADING = /^(?:contour|elev)/i;

/** A shapefile's names are often in capitals, and its copies' not. */
export function columnNamed({ attributes }: FeatureTable, name: string | undefined): Column | undefined {
  return (
    attributes.find((column) => column.name === name) ??
    attributes.find((column) => column.name.toLowerCase() === name?.toLowerCase())
  );
}

/** Undefined where the numbers stay as they are. The two feet differ by 2 mm in a kilometre of height. */
export function conversion(from: WrittenUnit | undefined, to: LengthUnit | undefined) {
  if (!from || !to || from === to || (from === "feet" && to !== "metre")) return undefined;
  const note: Note = { code: "featureHeightsConverted", level: "info", params: { from: MARKS[from], to: MARKS[to] } };
  return { factor: METRES[from] / METRES[to], note };
}

function numberReaderFor({ values, type }: Column, count: number, { decimalMark }: ReadSettings): NumberReader {
  const cellAt = bulkReader(values);
  const cells = Array.from({ length: Math.min(count, SAMPLE_ROWS) }, (_, row) => cellAt(row));
  const { meanings, doubtful } = detectMarks(cells, type === "number" ? "." : decimalMark);
  // 1,250 is as likely a contour in feet as a height in metres.
  return new NumberReader(doubtful ? { ...meanings, ",": "unclear" } : meanings);
}

/** Writes into `table`'s heights. A feature whose cell holds no number keeps its own. */
function fillFrom(column: Column, table: FeatureTable, settings: ReadSettings, factor: number | undefined): Note[] {
  const { count, vertexStarts, height, decimals } = table;
  const [cellAt, numbers] = [bulkReader(column.values), numberReaderFor(column, count, settings)];
  const tallies = new Tallies();
  const tally = (code: string, level: Note["level"], text = "") =>
    tallies.add(code, level, undefined, { column: column.name, text: text.slice(0, 40) });
  for (let row = 0; row < count; row++) {
    const cell = cellAt(row).trim();
    const written = numbers.read(cell);
    if (Number.isNaN(written) || NO_DATA.has(written)) {
      tally(cell ? "heightCellsUnread" : "heightCellsEmpty", cell ? "warning" : "info", cell);
      continue;
    }
    const value = written * (factor ?? 1);
    let replaces = false;
    for (let at = vertexStarts[row]!; at < vertexStarts[row + 1]!; at++) {
      replaces ||= height[at] !== 0 && Math.abs(height[at]! - value) > 0.001;
      height[at] = value;
      decimals[at * 3 + 2] = factor ? COMPUTED : numbers.decimals;
    }
    tally("heightsFromColumn", "info");
    if (replaces) tally("heightsReplaced", "warning");
  }
  return tallies.report().notes;
}

function hintNotes({ attributes, height }: FeatureTable): Note[] {
  const likely = attributes.find(({ name }) => CONTOUR_HEADING.test(name) || readHeading(name).ranks.height === 0);
  if (!likely || height.some((value) => Math.abs(value) > 0)) return [];
  return [{ code: "heightColumnHint", level: "info", params: { column: likely.name } }];
}

/**
 * `placed` is the layer's table in its system's axes and `unit`. Heights in a unit of their own are brought to that
 * one, and those of the chosen column are put on the vertices. Neither is scaled as the drawing is.
 */
export function withHeightsSettled(
  placed: FeatureTable,
  layer: VectorLayer,
  settings: ReadSettings,
  unit: LengthUnit | undefined,
): { table: FeatureTable; notes: Note[] } {
  const column = columnNamed(placed, settings.heightColumn);
  const from = settings.heightUnit ?? layer.heightUnit;
  const own = conversion(from, unit);
  const notes = column ? [] : hintNotes(placed);
  const isScaled = (settings.drawingUnit ?? "system") !== "system";
  if (!column && !own && !(from && isScaled)) return { table: placed, notes };

  const height = (from ? layer.table : placed).height.map((value) => value * (own?.factor ?? 1));
  const table = { ...placed, height, decimals: placed.decimals.slice() };
  if (own && height.some((value) => !Number.isNaN(value))) {
    for (let at = 2; at < table.decimals.length; at += 3) table.decimals[at] = COMPUTED;
    notes.push(own.note);
  }
  if (!column) return { table, notes };
  const ofColumn = conversion(settings.heightUnit ?? readHeading(column.name).unit ?? layer.heightUnit, unit);
  return {
    table,
    notes: [...notes, ...fillFrom(column, table, settings, ofColumn?.factor), ...(ofColumn ? [ofColumn.note] : [])],
  };
}
