import { READ_LIMITS } from "#core/formats/read-limits.ts";
import type { Alternatives, Batch, Reading, ReadRequest } from "#core/formats/reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import { detectNotation } from "./angle-notation.ts";
import { anglePartsOf, columnsOfParts } from "./angle-parts.ts";
import { detectRoles } from "./detect-roles.ts";
import { findFrame, type Frame, holdsMeasures } from "./frame.ts";
import { type Profile, profileColumn } from "./guess-pair.ts";
import { headingRemarks, systemNamedBy } from "./heading-doubts.ts";
import { type Heading, namedPairs, readHeading } from "./headings.ts";
import { frameDoubts, titleNotes } from "./frame-notes.ts";
import { detectMarks } from "./numbers.ts";
import { heightDoubts } from "./other-columns.ts";
import { PointRows, type RowLayout } from "./point-rows.ts";
import { asDegrees, fitsDegrees, givenRoles, type Roles, swapAxes } from "./roles.ts";
import type { Table } from "./rows.ts";
import { twinScale } from "./twin-scale.ts";
import type { Custom } from "./unheaded-columns.ts";
import { WrittenUnits } from "./written-units.ts";

const HEAD_ROWS = 20;

/** Works out what a table's columns mean, and reads its rows as points. */
export function readTable(table: Table, { settings, expected }: ReadRequest, custom: Custom = {}): Reading {
  if (table.sample.some(({ cells }) => cells.length > READ_LIMITS.columns))
    throw new Refusal("tooManyColumns", { limit: READ_LIMITS.columns });
  const frame = findFrame(table, settings.header);
  const measured = frame.body.filter(holdsMeasures);
  // A row that has lost a cell would misrepresent every column after it.
  const whole = measured.filter(({ cells }) => cells.length >= frame.width);
  const typical = whole.length > measured.length / 2 ? whole : measured;
  const profiles = Array.from({ length: frame.width }, (_, column) => profileColumn(typical, column));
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

  const columnsOf = (...wanted: ColumnRole[]) =>
    wanted.map((role) => roles.columns.indexOf(role)).filter((at) => at >= 0);
  const cellsOf = (column: number) => profiles[column]?.cells ?? [];
  const angleColumns = columnsOf("latitude", "longitude");
  const parts = [...anglePartsOf(angleColumns, profiles, frame.header?.cells).values()].flatMap(columnsOfParts);
  const columns = roles.columns.map((role, at) => (parts.includes(at) && !settings.columns ? "ignore" : role));
  const marks = detectMarks(
    columnsOf("north", "east", "height").concat(angleColumns).flatMap(cellsOf),
    settings.decimalMark,
  );
  // A sheet's own numbers always have a point, whatever its text cells have.
  const { delimiter } = table.settings;
  if (delimiter === undefined) marks.meanings["."] = "decimal";
  const twins = namedTwins(headings);
  const scale = twins && angleColumns.length > 0 ? twinScale(measured, twins.grid, twins.geographic) : null;
  const units = new WrittenUnits(frame, headings, profiles);
  const { divisors } = units.conversions(columns);
  const bareAngles = divisors.latitude ? [] : angleColumns;
  const angleHeadings = bareAngles.flatMap((at) => headings[at] ?? []);
  const notation = detectNotation(bareAngles.map(cellsOf), angleHeadings, settings.angles, scale?.angles);
  const remarks = headingRemarks(columns, frame.header?.cells ?? [], headings);

  const questions = [...roles.questions];
  const notes = [...titleNotes(frame), ...roles.notes, ...notation.notes, ...remarks.notes];
  // One who chose the columns has seen their headings.
  (settings.columns ? notes : questions).push(...remarks.doubts);
  if (!settings.columns)
    questions.push(
      ...frameDoubts(frame, columns, profiles, delimiter),
      ...heightDoubts(columns, profiles, divisors.height),
    );
  // Semicolons divide the cells precisely where commas are decimal.
  if (marks.doubtful && delimiter !== ";" && angleColumns.length === 0)
    questions.push({ code: "decimalMarkUnknown", level: "warning", params: { value: marks.doubtful } });

  const layout = { frame, profiles, meanings: marks.meanings, delimiter };
  const twinSystem = systemNamedBy(twins?.geographic.map((at) => headings[at]) ?? []);
  const twin = twinSystem?.code === "obfuscated" ? undefined : twins?.geographic;
  const reference = headings[columns.indexOf("height")]?.reference;
  const declaredUnits = units.declared(columns);
  return {
    settings: { ...shown, columns, decimalMark: marks.decimalMark, angles: notation.angles },
    head,
    coordinates: angleColumns.length > 0 ? "geographic" : "grid",
    namedSystem: remarks.namedSystem,
    twinSystem,
    mayNameSystem: !remarks.axesUnderstood,
    impliesFeet: !declaredUnits.height && scale?.inFeet,
    declaredUnits,
    heightKind: reference && (reference === "sea" ? "orthometric" : "ellipsoidal"),
    axisOrder: roles.axisOrder,
    axisNote: roles.axisNote,
    notationDoubt: notation.doubt,
    alternatives: { ...alternativesOf(columns, twin, profiles), packed: notation.packed },
    notes,
    questions,
    conversions: (layerUnit) => units.conversions(columns, layerUnit).notes,
    batches: (alternative = {}, layerUnit) =>
      pointBatches(table, {
        ...layout,
        columns: alternative.columns ?? columns,
        divisors: units.conversions(alternative.columns ?? columns, layerUnit).divisors,
        angles: alternative.angles ?? notation.angles,
      }),
  };
}

/** The columns of both kinds of coordinates, where the header names both. */
function namedTwins(headings: Heading[]) {
  const pairs = namedPairs(headings);
  const [grid, geographic] = [pairs.find(({ by }) => by !== "latitude"), pairs.find(({ by }) => by === "latitude")];
  return grid && geographic && { grid: grid.columns, geographic: geographic.columns };
}

function alternativesOf(columns: ColumnRole[], twin: [number, number] | undefined, profiles: Profile[]): Alternatives {
  const alternatives: Alternatives = { swapped: { columns: swapAxes(columns) } };
  const [north, east] = [profiles[columns.indexOf("north")], profiles[columns.indexOf("east")]];
  if (north?.fractional && east?.fractional) {
    if (fitsDegrees(north, east)) alternatives.degrees = { columns: asDegrees(columns) };
    else if (fitsDegrees(east, north)) alternatives.degrees = { columns: swapAxes(asDegrees(columns)) };
  }
  if (north && twin?.every((column) => columns[column] === "attribute")) {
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
  const last = points.lastBatch();
  if (last.skipped > 0) yield last;
  const notes = [...points.tallied(), ...countNotes(layout.frame, rowsRead + last.skipped)];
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
