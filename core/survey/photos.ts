import type { FeatureTable } from "./features.ts";
import { bulkReader, type TextColumn, TextColumnBuilder } from "./text-column.ts";

// A photo cell is `name#digest`. The digest finds the same picture after a rename, a move, a newer upload of that name
// or a restore on another server. A bare name, as a field controller writes it, is looked up by name.

/** Hexadecimal digits from the start of the picture's SHA-256. */
const DIGEST_LENGTH = 16;
const DIGEST = new RegExp(`#([0-9a-f]{${DIGEST_LENGTH}})$`);

export const photoCell = (name: string, sha256: string): string => `${name}#${sha256.slice(0, DIGEST_LENGTH)}`;
export const photoNameOf = (cell: string): string => cell.replace(DIGEST, "");
export const photoDigestOf = (cell: string): string | null => DIGEST.exec(cell)?.[1] ?? null;

function namesOf(cells: TextColumn, count: number): TextColumn {
  const [cellAt, names] = [bulkReader(cells), new TextColumnBuilder(count)];
  for (let row = 0; row < count; row++) names.add(photoNameOf(cellAt(row)));
  return names.finish();
}

/** For other programs, which find a picture by its file name. */
export function withPhotoNames(table: FeatureTable): FeatureTable {
  const attributes = table.attributes.map((column) =>
    column.type === "photo" ? { ...column, values: namesOf(column.values, table.count) } : column,
  );
  return { ...table, attributes };
}

/** Each distinct cell of the photo columns. */
export function photoCellsOf({ attributes, count }: FeatureTable): string[] {
  const cells = new Set<string>();
  for (const { values } of attributes.filter(({ type }) => type === "photo")) {
    const cellAt = bulkReader(values);
    for (let row = 0; row < count; row++) cells.add(cellAt(row));
  }
  cells.delete("");
  return [...cells];
}
