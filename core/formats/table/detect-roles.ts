import type { ReadRequest } from "#core/formats/reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import type { Frame } from "./frame.ts";
import { guessPair, type Profile } from "./guess-pair.ts";
import { columnsMeaning, type Heading, type NamedPair, namedPairs } from "./headings.ts";
import { asDegrees, fitsDegrees, type Roles, swapAxes } from "./roles.ts";

/** How a format lays out a table that has no header. */
export interface Custom {
  /** The column of the easting, which the northing follows. */
  eastFirstAt?: number;
}

export interface Evidence {
  frame: Frame;
  headings: Heading[];
  profiles: Profile[];
  expected: ReadRequest["expected"];
  custom: Custom;
}

const HAN_OR_CYRILLIC = /[\p{Script=Han}\p{Script=Cyrillic}№]/u;

export function detectRoles(evidence: Evidence): Roles {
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
  nameOtherColumns(columns, headings, profiles);
  const roles: Roles = { columns, axisOrder: "stated", notes: [], questions: [] };

  if (grid && geographic) {
    roles.notes.push({ code: pair === grid ? "gridColumnsUsed" : "geographicColumnsUsed", level: "info" });
    if (pair === grid) roles.twin = geographic.columns;
  }
  if (pair.by === "x") {
    const mentions = (cells: string[]) => cells.some((cell) => HAN_OR_CYRILLIC.test(cell));
    const headerSaysNorth = mentions(frame.header!.cells);
    // Bare letters over Chinese or Russian text may come from a surveyor's schedule or from a GIS.
    const isMixed = !headerSaysNorth && [...frame.titles, ...frame.body].some(({ cells }) => mentions(cells));
    if (!headerSaysNorth && !isMixed) roles.columns = swapAxes(columns);
    roles.axisOrder = isMixed ? "unknown" : "customary";
    if (!isMixed) roles.axisNote = { code: headerSaysNorth ? "xIsNorth" : "xIsEast", level: "info" };
  }
  return pair === geographic ? roles : withDegreesIfShown(roles, profiles, pair.by === "x" ? expected : undefined);
}

function nameOtherColumns(columns: ColumnRole[], headings: Heading[], profiles: Profile[]): void {
  for (const role of ["height", "name", "code"] as const) {
    const free = columnsMeaning(headings, role).filter((column) => columns[column] === "attribute");
    // A "Level" of words is no height.
    const fit = free.filter((column) => role !== "height" || profiles[column]!.numeric || isSparse(profiles[column]!));
    const column = fit.find((candidate) => profiles[candidate]!.filled) ?? fit[0];
    if (column !== undefined) columns[column] = role;
  }
}

function isSparse({ cells }: Profile): boolean {
  return cells.length === 0 || cells.some((cell) => /^-?\d/.test(cell));
}

function rolesByContent({ frame, headings, profiles, expected, custom }: Evidence): Roles {
  const pair = guessPair(profiles, custom.eastFirstAt);
  if (!pair) throw new Refusal("noCoordinateColumns");
  const { first } = pair;

  const columns = profiles.map((): ColumnRole => "attribute");
  [columns[first], columns[first + 1]] = ["north", "east"];
  nameOtherColumns(columns, headings, profiles);
  const assign = (role: ColumnRole, column: number) => {
    if (!columns.includes(role) && columns[column] === "attribute") columns[column] = role;
  };
  const third = profiles[first + 2];
  if (third && (third.numeric || !third.filled)) assign("height", first + 2);
  if (first > 0) assign("name", 0);
  const isCode = (column: number) => columns[column] === "attribute" && !profiles[column]!.fractional;
  assign("code", [...columns.keys()].findIndex(isCode));

  // An empty code between the name and the coordinates is the mark of CASS, whatever the file is called.
  const isCustomary = !frame.header && (first === custom.eastFirstAt || (first === 2 && !profiles[1]!.filled));
  const roles: Roles = {
    columns: isCustomary ? swapAxes(columns) : columns,
    axisOrder: isCustomary ? "customary" : "unknown",
    axisNote: isCustomary ? { code: "eastFirstByCustom", level: "info" } : undefined,
    notes: [],
    questions: pair.certain
      ? []
      : [{ code: "columnsGuessed", level: "warning", params: { first: first + 1, second: first + 2 } }],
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
