import { columnsMeaning, type Heading, namedPairs } from "#core/formats/table/headings.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

/** Places in a row, or -1. `height` is the receiver's and `elevation` the control's. */
export type PairColumns = Record<"name" | "latitude" | "longitude" | "height" | "north" | "east" | "elevation", number>;

/** Of a table with no header. */
export function usualColumns(width: number): PairColumns {
  if (width !== 7) throw new Refusal("pairsColumnsUnknown");
  return { name: 0, latitude: 1, longitude: 2, height: 3, north: 4, east: 5, elevation: 6 };
}

/** X is north, as surveyors have it. Were it east, the control would be refused as a mirror image. */
export function headedColumns(headings: Heading[]): PairColumns & { byLetters: boolean } {
  const named = namedPairs(headings);
  const [degrees, grid] = [named.find(({ by }) => by === "latitude"), named.find(({ by }) => by !== "latitude")];
  if (!degrees || !grid) throw new Refusal("pairsColumnsUnknown");
  const [[latitude, longitude], [north, east]] = [degrees.columns, grid.columns];

  const heights = columnsMeaning(headings, "height");
  const saysSea = (column: number) => headings[column]!.ranks.height === 0;
  // H is ellipsoidal in China and orthometric elsewhere, so a height that does not say goes with the pair before it.
  function isObserved(column: number): boolean {
    if (headings[column]!.reference) return headings[column]!.reference === "ellipsoid";
    if (heights.length === 2 && heights.filter(saysSea).length === 1) return !saysSea(column);
    const other = heights.length === 2 && headings[heights.find((each) => each !== column)!]!.reference;
    if (other) return other === "sea";
    return column > latitude && (column < north || latitude > north);
  }
  const [observed, known] = [heights.filter(isObserved), heights.filter((column) => !isObserved(column))];
  if (observed.length > 1 || known.length > 1) throw new Refusal("pairsHeightsUnclear");
  const name = columnsMeaning(headings, "name").find((column) => column !== north) ?? -1;
  const [height = -1, elevation = -1] = [observed[0], known[0]];
  return { name, latitude, longitude, height, north, east, elevation, byLetters: grid.by === "x" };
}
