import type { ReadRequest } from "#core/formats/reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import type { Frame } from "./frame.ts";
import { guessPair, type Profile } from "./guess-pair.ts";
import { hasRival, type Heading, type NamedPair, namedPairs } from "./headings.ts";
import { heightNotes, nameOtherColumns } from "./other-columns.ts";
import { asDegrees, fitsDegrees, isFinerThanLengths, type Roles, swapAxes } from "./roles.ts";
import type { Row } from "./rows.ts";
import { type Custom, guessOtherColumns } from "./unheaded-columns.ts";

export interface Evidence {
  frame: Frame;
  headings: Heading[];
  profiles: Profile[];
  expected: ReadRequest["expected"];
  custom: Custom;
}

const HAN_OR_CYRILLIC = /[\p{Script=Han}\p{Script=Cyrillic}№]/u;

export function detectRoles(evidence: Evidence): Roles {
  // Over 1, 2, 3… the letter N stands for "number", provided that something else is north.
  const headings = evidence.headings.map((heading, column) => {
    const { name } = heading.ranks;
    return name !== undefined && evidence.profiles[column]!.counting ? { ...heading, ranks: { name } } : heading;
  });
  const surer = namedPairs(headings);
  if (surer.length > 0) return rolesByHeader(surer, { ...evidence, headings });
  const pairs = namedPairs(evidence.headings);
  return pairs.length > 0 ? rolesByHeader(pairs, evidence) : rolesByContent(evidence);
}

function rolesByHeader(pairs: NamedPair[], evidence: Evidence): Roles {
  const { frame, headings, profiles, expected } = evidence;
  // A controller writes every heading, and leaves the grid columns empty in a job that has no grid.
  const filled = pairs.filter(({ columns }) => columns.every((column) => profiles[column]!.filled));
  const usable = filled.length > 0 ? filled : pairs;
  const grid = usable.find(({ by }) => by !== "latitude");
  const geographic = usable.find(({ by }) => by === "latitude");
  const pair = (expected === "grid" ? (grid ?? geographic) : (geographic ?? grid))!;

  const columns = profiles.map((): ColumnRole => "attribute");
  const [first, second] = pair.columns;
  [columns[first], columns[second]] = pair === geographic ? ["latitude", "longitude"] : ["north", "east"];
  nameOtherColumns(columns, headings, profiles, grid && geographic && Math.max(...geographic.columns) + 1);
  const notes = heightNotes(columns, frame.header!.cells, headings, profiles);
  // "Lat D, Lat M, Lat S" are parts of one angle.
  const isRival = (column: number) => (pair === geographic ? profiles[column]!.fractional : profiles[column]!.numeric);
  const isRivalled = hasRival(headings, pair, isRival);
  const roles: Roles = { columns, axisOrder: "stated", notes, questions: isRivalled ? [guessed(first, second)] : [] };

  if (grid && geographic)
    notes.push({ code: pair === grid ? "gridColumnsUsed" : "geographicColumnsUsed", level: "info" });
  if (pair.by === "x") {
    const mentions = (cells: string[]) => cells.some((cell) => HAN_OR_CYRILLIC.test(cell));
    const headerSaysNorth = mentions(frame.header!.cells);
    // Bare letters over Chinese or Russian text may come from a surveyor's schedule or from a GIS.
    // The same goes for X, Y, H: software for which X is east calls the height Z.
    const heightIsH = /^h\b/i.test(frame.header!.cells[columns.indexOf("height")] ?? "");
    const isMixed =
      !headerSaysNorth && (heightIsH || [...frame.titles, ...frame.body].some(({ cells }) => mentions(cells)));
    if (!headerSaysNorth && !isMixed) roles.columns = swapAxes(columns);
    roles.axisOrder = isMixed ? "unknown" : "customary";
    if (!isMixed) roles.axisNote = { code: headerSaysNorth ? "xIsNorth" : "xIsEast", level: "info" };
  }
  if (pair === geographic) return roles;
  // Some controllers keep the headings Northing and Easting over degrees.
  const mayBeDegrees = pair.by === "x" || isFinerThanLengths(profiles[first]!);
  return withDegreesIfShown(roles, profiles, mayBeDegrees ? expected : undefined);
}

function guessed(first: number, second: number): Note {
  return { code: "columnsGuessed", level: "warning", params: { first: first + 1, second: second + 1 } };
}

function rolesByContent({ frame, headings, profiles, expected, custom }: Evidence): Roles {
  const pair = guessPair(profiles, custom.eastFirstAt);
  if (!pair) {
    const isUnsplit = ({ cells }: Row) =>
      cells.length === 1 && /\d[,;\t ]+-?\d+[.,]\d+[,;\t ]+-?\d/.test(cells[0]!.slice(0, 200));
    throw new Refusal(
      frame.body.filter(isUnsplit).length > frame.body.length / 2 ? "rowsInOneCell" : "noCoordinateColumns",
    );
  }
  const { first } = pair;

  const columns = profiles.map((): ColumnRole => "attribute");
  [columns[first], columns[first + 1]] = ["north", "east"];
  nameOtherColumns(columns, headings, profiles);
  const { notes, questions } = guessOtherColumns(columns, first, profiles, headings, frame.header ? {} : custom);

  // An empty code between the name and the coordinates is the mark of CASS, whatever the file is called.
  const isCustomary = !frame.header && (first === custom.eastFirstAt || (first === 2 && !profiles[1]!.filled));
  const roles: Roles = {
    columns: isCustomary ? swapAxes(columns) : columns,
    axisOrder: isCustomary ? "customary" : "unknown",
    axisNote: isCustomary ? { code: "eastFirstByCustom", level: "info" } : undefined,
    notes,
    questions: pair.certain ? questions : [guessed(first, first + 1)],
  };
  return withDegreesIfShown(roles, profiles, expected);
}

/** Small numbers alone never make degrees: it takes degree marks, or a geographic system chosen for this file. */
function withDegreesIfShown(roles: Roles, profiles: Profile[], expected: Evidence["expected"]): Roles {
  const north = profiles[roles.columns.indexOf("north")]!;
  const east = profiles[roles.columns.indexOf("east")]!;
  const marked = north.markedAngles && east.markedAngles;
  const [asIs, swapped] = [fitsDegrees(north, east), fitsDegrees(east, north)];
  if (!marked && !(expected === "geographic" && (asIs || swapped))) return roles;

  const columns = asDegrees(roles.columns);
  if (roles.axisOrder === "stated") return { ...roles, columns };
  const isLongitude = ({ cells, magnitude }: Profile) =>
    magnitude > 90 || cells.some((cell) => /[EW东西]|[вз]\.? ?д|^(?:9[1-9]|1\d\d)\D/u.test(cell.replace(/^-/, "")));
  if (isLongitude(north) === isLongitude(east)) return { ...roles, columns };
  return {
    ...roles,
    columns: isLongitude(north) ? swapAxes(columns) : columns,
    axisOrder: "stated",
    axisNote: undefined,
  };
}
