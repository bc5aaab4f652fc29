import type { Note } from "#core/survey/note.ts";
import { quantityOf } from "#core/survey/quality/headings.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import type { Profile } from "./guess-pair.ts";
import { columnsMeaning, type Heading, readHeading } from "./headings.ts";
import { excerpt } from "./rows.ts";

/** In feet, Everest and the deepest trench stay under this. */
export const GREATEST_HEIGHT = 40_000;

/** Gives the height, the name and the code to the columns headed so. `degreesEnd` follows a latitude and longitude. */
export function nameOtherColumns(
  columns: ColumnRole[],
  headings: Heading[],
  profiles: Profile[],
  degreesEnd?: number,
): void {
  for (const role of ["height", "name", "code"] as const) {
    let fit = columnsMeaning(headings, role).filter((column) => columns[column] === "attribute");
    if (role === "height") {
      // A "Level" of words is no height. In "B, L, H, x, y, h" the H is ellipsoidal, and is the last resort.
      const isEllipsoidal = (column: number) => column === degreesEnd && headings[column]!.ranks.height !== 0;
      fit = fit
        .filter((column) => profiles[column]!.numeric || isSparse(profiles[column]!))
        .toSorted((a, b) => Number(isEllipsoidal(a)) - Number(isEllipsoidal(b)));
    }
    const column = fit.find((candidate) => profiles[candidate]!.filled) ?? fit[0];
    if (column !== undefined) columns[column] = role;
  }
}

function isSparse({ cells }: Profile): boolean {
  return cells.length === 0 || cells.some((cell) => /^-?\d/.test(cell));
}

/** Says which of several heights was taken, or that the column where one is usual was not. */
export function heightNotes(columns: ColumnRole[], header: string[], headings: Heading[], profiles: Profile[]): Note[] {
  const height = columns.indexOf("height");
  if (height >= 0) {
    const rivals = columnsMeaning(headings, "height").filter((column) => profiles[column]!.numeric);
    const params = { heading: excerpt(header[height] ?? ""), column: height + 1 };
    return rivals.length > 1 ? [{ code: "heightColumnChosen", level: "info", params }] : [];
  }
  const next = columns.findLastIndex((role) => ["north", "east", "latitude", "longitude"].includes(role)) + 1;
  const isUnknown = (at: number) => columns[at] === "attribute" && Object.keys(headings[at]?.ranks ?? {}).length === 0;
  const mentionsHeight = ({ words }: Heading) => words.split(" ").some((word) => "height" in readHeading(word).ranks);
  const follows = isUnknown(next) && profiles[next]?.fractional && profiles[next - 1]!.fractional;
  const column = follows
    ? next
    : headings.findIndex((heading, at) => isUnknown(at) && profiles[at]!.numeric && mentionsHeight(heading));
  if (column < 0) return [];
  const params = { heading: excerpt(header[column] ?? ""), column: column + 1 };
  if (quantityOf(header[column] ?? "")?.quantity === "depth") return [{ code: "depthsOnly", level: "info", params }];
  return [{ code: "noHeightColumn", level: "warning", params }];
}

/** Geocentric X, Y, Z, or columns that are one place out. */
export function heightDoubts(columns: ColumnRole[], profiles: Profile[], divisor = 1): Note[] {
  const height = columns.indexOf("height");
  const { magnitude = 0, cells = [] } = profiles[height] ?? {};
  if (magnitude / divisor <= GREATEST_HEIGHT || /^-9{4}/.test(cells[0] ?? "")) return [];
  return [{ code: "heightsImplausible", level: "warning", params: { column: height + 1, value: excerpt(cells[0]!) } }];
}
