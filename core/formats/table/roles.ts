import type { Reading, ReadRequest } from "#core/formats/reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import type { Note } from "#core/survey/note.ts";
import type { Profile } from "./guess-pair.ts";

/** What each column is, and how sure that is. */
export interface Roles {
  columns: ColumnRole[];
  axisOrder: Reading["axisOrder"];
  axisNote?: Note;
  notes: Note[];
  questions: Note[];
}

const COUNTERPARTS: Partial<Record<ColumnRole, ColumnRole>> = {
  north: "east",
  east: "north",
  latitude: "longitude",
  longitude: "latitude",
};

export function swapAxes(columns: ColumnRole[]): ColumnRole[] {
  return columns.map((role) => COUNTERPARTS[role] ?? role);
}

export function asDegrees(columns: ColumnRole[]): ColumnRole[] {
  return columns.map((role) => (role === "north" ? "latitude" : role === "east" ? "longitude" : role));
}

export function fitsDegrees(latitudes: Profile, longitudes: Profile): boolean {
  return latitudes.magnitude <= 90 && longitudes.magnitude <= 180;
}

/** No tape or total station reads to a hundredth of a millimetre. */
export function isFinerThanLengths({ cells }: Profile): boolean {
  return cells.some((cell) => /[.,]\d{5}/.test(cell));
}

/** Fits the user's layout to the file: a saved one may be shorter or longer, or have both kinds of coordinates. */
export function givenRoles(given: ColumnRole[], profiles: Profile[], expected: ReadRequest["expected"]): Roles {
  const padded = Array.from({ length: Math.max(given.length, profiles.length) }, (_, at) => given[at] ?? "attribute");
  const timesOf = (role: ColumnRole) => padded.filter((other) => other === role).length;
  if (padded.some((role) => role in COUNTERPARTS && timesOf(role) > 1)) throw new Refusal("coordinateColumnTwice");

  const pairs = (["north", "latitude"] as const)
    .map((role): [number, number] => [padded.indexOf(role), padded.indexOf(COUNTERPARTS[role]!)])
    .filter((pair) => !pair.includes(-1));
  if (pairs.length === 0) throw new Refusal("coordinateColumnsNotChosen");
  const present = pairs.filter((pair) => pair.every((column) => column < profiles.length));
  if (present.length === 0) throw new Refusal("layoutTooWide");
  const pair = expected === "grid" ? present[0]! : present.at(-1)!;

  const columns = padded.map((role, column): ColumnRole => {
    const isSpare = role in COUNTERPARTS ? !pair.includes(column) : padded.indexOf(role) < column;
    return isSpare && role !== "ignore" ? "attribute" : role;
  });
  // Past the sampled width, only a height or a code may yet turn up.
  const last = columns.findLastIndex((role, at) => at < profiles.length || role === "height" || role === "code");
  return { columns: columns.slice(0, last + 1), axisOrder: "stated", notes: [], questions: [] };
}
