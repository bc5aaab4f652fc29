import { READ_LIMITS } from "#core/formats/read-limits.ts";
import type { Alternatives, Batch, Reading, ReadRequest } from "#core/formats/reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import type { AngleNotation, ColumnRole, ReadSettings } from "#core/survey/read-settings.ts";
import { type Custom, detectRoles } from "./detect-roles.ts";
import { findFrame, type Frame, holdsMeasures } from "./frame.ts";
import { type Profile, profileColumn } from "./guess-pair.ts";
import { type Heading, readHeading } from "./headings.ts";
import { frameDoubts, titleNotes } from "./frame-notes.ts";
import { detectMarks } from "./numbers.ts";
import { chanceOfPassingAsPacked } from "./packed-angles.ts";
import { PointRows, type RowLayout } from "./point-rows.ts";
import { asDegrees, fitsDegrees, givenRoles, type Roles, swapAxes } from "./roles.ts";
import type { Table } from "./rows.ts";

const HEAD_ROWS = 20;
const IMPROBABLE = 0.01;

/** Works out what a table's columns mean, and reads its rows as points. */
export function readTable(table: Table, { settings, expected }: ReadRequest, custom: Custom = {}): Reading {
  if (table.sample.some(({ cells }) => cells.length > READ_LIMITS.columns))
    throw new Refusal("tooManyColumns", { limit: READ_LIMITS.columns });
  const frame = findFrame(table, settings.header);
  const measured = frame.body.filter(holdsMeasures);
  const profiles = Array.from({ length: frame.width }, (_, column) => profileColumn(measured, column));
  const headings = (frame.header?.cells ?? []).slice(0, frame.width).map(readHeading);
  const rows = frame.body.slice(0, HEAD_ROWS).map(({ line, cells }) => ({ line, cells }));
  const head = { header: frame.header?.cells ?? null, rows, sheets: table.sheets };
  const shown = { ...settings, ...table.settings, header: frame.header !== null };

  let roles: Roles;
  try {
    roles = settings.columns
      ? givenRoles(settings.columns, profiles, expected)
      : detectRoles({ frame, headings, profiles, expected, custom });
  } catch (refusal) {
    // The dialog still shows the rows, so that the user can choose the columns.
    const batches = () => {
      throw refusal;
    };
    const nothing = { coordinates: null, axisOrder: "stated", alternatives: {} } as const;
    return { ...nothing, settings: shown, head, notes: [], questions: [], batches };
  }

  const { columns } = roles;
  const columnsOf = (...wanted: ColumnRole[]) => wanted.map((role) => columns.indexOf(role)).filter((at) => at >= 0);
  const cellsOf = (column: number) => profiles[column]?.cells ?? [];
  const angleColumns = columnsOf("latitude", "longitude");
  const marks = detectMarks(
    columnsOf("north", "east", "height").concat(angleColumns).flatMap(cellsOf),
    settings.decimalMark,
  );
  // A sheet's own numbers always have a point, whatever its text cells have.
  if (table.settings.delimiter === undefined) marks.meanings["."] = "decimal";
  const notation = detectNotation(angleColumns.map(cellsOf), headings, settings.angles);

  const questions = [...roles.questions, ...notation.questions];
  if (!settings.columns) questions.push(...frameDoubts(frame, columns, profiles, table.settings.delimiter));
  // Semicolons divide the cells precisely where commas are decimal.
  if (marks.doubtful && table.settings.delimiter !== ";" && angleColumns.length === 0)
    questions.push({ code: "decimalMarkUnknown", level: "warning", params: { value: marks.doubtful } });

  const layout = {
    frame,
    columns,
    angles: notation.angles,
    meanings: marks.meanings,
    delimiter: table.settings.delimiter,
  };
  const unitOf = (...wanted: ColumnRole[]) =>
    columnsOf(...wanted)
      .map((at) => headings[at]?.unit)
      .find(Boolean);
  return {
    settings: { ...shown, columns, decimalMark: marks.decimalMark, angles: notation.angles },
    head,
    coordinates: angleColumns.length > 0 ? "geographic" : "grid",
    declaredUnits: { grid: unitOf("north", "east"), height: unitOf("height") },
    axisOrder: roles.axisOrder,
    axisNote: roles.axisNote,
    alternatives: { ...alternativesOf(roles, profiles), packed: notation.packed },
    notes: [...titleNotes(frame), ...roles.notes, ...notation.notes],
    questions,
    batches: (alternative = {}) =>
      pointBatches(table, {
        ...layout,
        columns: alternative.columns ?? columns,
        angles: alternative.angles ?? layout.angles,
      }),
  };
}

function detectNotation(angleCells: string[][], headings: Heading[], given: AngleNotation | undefined) {
  const chance = angleCells.length > 0 ? chanceOfPassingAsPacked(angleCells) : null;
  const headerSaysPacked = !given && chance !== null && headings.some(({ packed }) => packed);
  const angles = given ?? (headerSaysPacked ? "dd.mmss" : "degrees");
  const couldBePacked = chance !== null && angles === "degrees";
  const doubt: Note = { code: "anglesMayBePacked", level: "warning", params: { value: angleCells[0]?.[0] ?? "" } };
  const isImprobable = !given && couldBePacked && chance < IMPROBABLE;

  const notes: Note[] = headerSaysPacked ? [{ code: "anglesPackedByHeader", level: "info" }] : [];
  // Those who head their columns B and L commonly write dd.mmss.
  if (!given && couldBePacked && !isImprobable && headings.some(({ ranks }) => ranks.latitude === 1)) notes.push(doubt);
  const packed: ReadSettings | undefined = couldBePacked ? { angles: "dd.mmss" } : undefined;
  return { angles, packed, notes, questions: isImprobable ? [doubt] : [] };
}

function alternativesOf({ columns, twin }: Roles, profiles: Profile[]): Alternatives {
  const alternatives: Alternatives = { swapped: { columns: swapAxes(columns) } };
  const [north, east] = [profiles[columns.indexOf("north")], profiles[columns.indexOf("east")]];
  if (north?.fractional && east?.fractional) {
    if (fitsDegrees(north, east)) alternatives.degrees = { columns: asDegrees(columns) };
    else if (fitsDegrees(east, north)) alternatives.degrees = { columns: swapAxes(asDegrees(columns)) };
  }
  if (twin) {
    const geographic = columns.map((role): ColumnRole => (role === "north" || role === "east" ? "attribute" : role));
    alternatives.geographicTwin = { columns: geographic.with(twin[0], "latitude").with(twin[1], "longitude") };
  }
  return alternatives;
}

async function* pointBatches(table: Table, layout: RowLayout): AsyncIterable<Batch> {
  const points = new PointRows(layout);
  let rowsRead = 0;
  for await (const { rows, progress } of table.runs()) {
    const batch = points.batchOf(rows, progress);
    rowsRead += batch.table.count + batch.skipped;
    if (rowsRead > READ_LIMITS.rows) throw new Refusal("tooManyRows", { limit: READ_LIMITS.rows });
    yield batch;
  }
  const notes = [...points.tallied(), ...countNotes(layout.frame, rowsRead)];
  yield { ...points.batchOf([], 1), notes };
}

/** CASS and several scanners announce the number of points on the first line, which shows up a file cut short. */
function countNotes({ titles, header }: Frame, rowsRead: number): Note[] {
  const [first] = titles;
  const announced = !header && titles.length === 1 && /^\d+$/.test(first!.cells.join("")) && Number(first!.cells[0]);
  if (announced === false || announced === rowsRead) return [];
  return [
    { code: "announcedCountDiffers", level: "warning", params: { announced, found: rowsRead }, line: first!.line },
  ];
}
