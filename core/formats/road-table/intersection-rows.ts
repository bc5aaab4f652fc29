import { rounded } from "#core/survey/drawing/space.ts";
import type { Note } from "#core/survey/note.ts";
import { type Cell, filled } from "#core/survey/road/road.ts";
import type { Header } from "./header.ts";
import type { ReadRow } from "./rows.ts";

/** A parameter that was rounded to a whole number, or a length that was, disagrees by less. */
const ROUNDING = 0.02;

/** A clothoid's length is A² times the change of curvature, so a length beside a parameter may show it to be partial. */
function spiralOf(length: Cell | undefined, parameter: Cell | undefined, radius: Cell | undefined) {
  if (typeof parameter !== "number" || typeof radius !== "number" || parameter * radius === 0)
    return { length: length ?? parameter };
  const whole = parameter ** 2 / Math.abs(radius);
  if (typeof length !== "number") return { length: length ?? rounded(whole, 7) };
  if (Math.abs(length / whole - 1) <= ROUNDING || length === 0) return { length };
  // No clothoid that ends in this radius is longer than the whole one. Kept as a text, it marks its row.
  if (length > whole) return { length: `${length} ≠ ${parameter}²/${Math.abs(radius)}` };
  return { length, outer: rounded(Math.abs(radius) / (1 - length / whole), 7) };
}

/** The cells of a point and, in a printed schedule, of the line below it, which has its second spiral. */
function pointOf({ cells }: ReadRow, below: ReadRow["cells"], { columns }: Header): ReadRow["cells"] {
  const { name, north, east, radius, station, curveLength, spiral, parameter, startRadius, endRadius } = cells;
  const entry = spiralOf(cells.spiralIn ?? spiral, cells.parameterIn ?? parameter, radius);
  const [length, own] = [cells.spiralOut ?? below.spiral, cells.parameterOut ?? below.parameter];
  const hasTwo = ["spiralIn", "spiralOut", "parameterIn", "parameterOut"].some((field) => columns.has(field));
  const exit = hasTwo || (length ?? own) !== undefined ? spiralOf(length, own, radius) : entry;
  const spirals = { spiralIn: entry.length, spiralOut: exit.length };
  const outer = { startRadius: startRadius || entry.outer, endRadius: endRadius || exit.outer };
  return filled({ name, north, east, radius, ...spirals, station, curveLength, ...outer });
}

const isLowerLine = (row: ReadRow | undefined): row is ReadRow =>
  row !== undefined && ["name", "north", "east", "x", "y", "radius"].every((field) => !(field in row.cells));

export function intersectionRows(read: ReadRow[], header: Header, notes: Note[]): ReadRow[] {
  const continues = (at: number) =>
    at > 0 && isLowerLine(read[at]) && !["station", "spiralIn", "spiralOut"].some((field) => field in read[at]!.cells);
  return read.flatMap((row, at) => {
    if (continues(at)) return [];
    const below = continues(at + 1) ? read[at + 1]! : undefined;
    if ((below?.cells.spiral ?? below?.cells.parameter) !== undefined)
      notes.push({ code: "road.secondSpiralBelow", level: "info", line: below!.line });
    const { tangent, tangentIn, tangentOut } = row.cells;
    const tangents = [tangent, tangentIn, tangentOut, below?.cells.tangent].filter((cell) => typeof cell === "number");
    return { ...row, cells: pointOf(row, below?.cells ?? {}, header), tangents };
  });
}
