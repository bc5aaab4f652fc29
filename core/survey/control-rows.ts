import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { controlKey, type ControlList, type ControlPoint } from "./control.ts";
import type { Space } from "./drawing/space.ts";
import type { Habits } from "./drawing/typed-numbers.ts";
import { controlIn } from "./quality/check-control.ts";
import { formReader } from "./drawing/typed-form.ts";

export const CONTROL_FIELDS = ["name", "north", "east", "height"] as const;
export type ControlRow = Record<(typeof CONTROL_FIELDS)[number], string>;

/** A control list as it is typed. */
export interface ControlRows {
  system: CoordinateSystem | null;
  rows: ControlRow[];
}

export const BLANK_ROW: ControlRow = { name: "", north: "", east: "", height: "" };
const isBlank = (row: ControlRow): boolean => CONTROL_FIELDS.every((field) => row[field].trim() === "");
export const spaceOfControl = (system: CoordinateSystem | null): Space => ({
  system,
  geographic: system?.kind === "geographic",
});

/** With every digit, so that unlocking and saving changes nothing. */
export function rowOfPoint({ name, north, east, height }: ControlPoint): ControlRow {
  const text = (value: number | null) =>
    value === null ? "" : Number(value.toFixed(3)) === value ? value.toFixed(3) : String(value);
  return { name, north: text(north), east: text(east), height: text(height) };
}

/** The points of the rows that are not blank, and what is wrong with each row. */
export function readControlRows({ system, rows }: ControlRows, habits: Habits) {
  const [points, names] = [[] as ControlPoint[], new Set<string>()];
  const problems = rows.map((row) => {
    const form = formReader(row, spaceOfControl(system), habits);
    if (isBlank(row)) return form.problems;
    const key = controlKey(row.name);
    if (key === "" || names.has(key)) form.fail("name", key === "" ? "empty" : "namedTwice");
    names.add(key);
    const [north, east, height] = [
      form.coordinate("north", "north"),
      form.coordinate("east", "east"),
      form.length("height", NaN),
    ];
    points.push({ name: row.name.trim(), north, east, height: Number.isNaN(height) ? null : height });
    return form.problems;
  });
  return { points, problems };
}

/** An empty list takes the system of the points. Any other gets them converted into its own. */
export function withPoints(list: ControlRows, added: ControlList): ControlRows {
  const kept = list.rows.filter((row) => !isBlank(row));
  if (kept.length === 0) return { system: added.system, rows: added.points.map(rowOfPoint) };
  const space = spaceOfControl(list.system);
  const conversion = controlIn(added, space);
  const rows = added.points.map((point) => {
    const placed = conversion?.place(point);
    if (!placed) throw new Refusal("controlNotConvertible", { name: point.name });
    const rounded = (axis: "north" | "east" | "height") =>
      placed[axis] === point[axis]
        ? placed[axis]
        : Number(placed[axis].toFixed(space.geographic && axis !== "height" ? 10 : 4));
    return rowOfPoint({
      name: point.name,
      north: rounded("north"),
      east: rounded("east"),
      height: Number.isNaN(placed.height) ? null : rounded("height"),
    });
  });
  const present = new Set(kept.map((row) => JSON.stringify(row)));
  return { ...list, rows: [...kept, ...rows.filter((row) => !present.has(JSON.stringify(row)))] };
}

/** Each field's column, or -1. Null for a line that is no header. */
export type HeaderReader = (cells: string[]) => Record<keyof ControlRow, number> | null;

/** Lines of a text file are parted only where they begin with a name, since a column of numbers has commas and blanks of its own. */
function cellsOf(lines: string[], field: keyof ControlRow): string[][] {
  const parts = (mark: string | RegExp) => lines.every((line) => line.trim().split(mark).length >= 3);
  const isPlain = field === "name" && !lines.some((line) => line.includes("\t"));
  const mark = isPlain ? [";", ",", / +/].find(parts) : undefined;
  return lines.map((line) => (mark ? line.trim().split(mark) : line.split("\t")).map((cell) => cell.trim()));
}

/** Pasted cells, which fill the list from one cell on, or as their header says. Null for the text of a single cell. */
export function withPasted(
  list: ControlRows,
  text: string,
  { at, field }: { at: number; field: keyof ControlRow },
  readHeader: HeaderReader,
): ControlRows | null {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
  if (lines.length < 2 && !text.includes("\t")) return null;
  const table = cellsOf(lines, field);
  const [rows, first, header] = [[...list.rows], CONTROL_FIELDS.indexOf(field), readHeader(table[0] ?? [])];
  table.slice(header ? 1 : 0).forEach((cells, below) => {
    const filled = CONTROL_FIELDS.map((each, nth) => [each, cells[header ? header[each] : nth - first]] as const);
    const given = Object.fromEntries(filled.filter(([, cell]) => cell !== undefined));
    rows[at + below] = { ...(rows[at + below] ?? BLANK_ROW), ...given };
  });
  return { ...list, rows };
}
