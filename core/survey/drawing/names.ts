import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { bulkReader, type TextColumn, textAt } from "#core/survey/text-column.ts";
import { type Snap, snapOfVertex, type SnapSource } from "./snap.ts";

const POINT = SHAPES.indexOf("point");
const FIRST_NAME = "S1";
const NUMBERED = /^(.*?)(\d+)(\D*)$/su;

/** P009 is followed by P010, and BM by BM1. */
export function nameAfter(name: string): string {
  const [, before, digits, after] = NUMBERED.exec(name) ?? [];
  return digits ? `${before}${String(BigInt(digits) + 1n).padStart(digits.length, "0")}${after}` : `${name}1`;
}

/** Compares bytes, so that a million names need not become strings. */
function* rowsNamed({ offsets, bytes }: TextColumn, name: string): Generator<number> {
  const sought = new TextEncoder().encode(name);
  for (let row = 0; row + 1 < offsets.length; row++) {
    const start = offsets[row]!;
    if (offsets[row + 1]! - start !== sought.length) continue;
    let i = sought.length - 1;
    while (i >= 0 && bytes[start + i] === sought[i]) i--;
    if (i < 0) yield row;
  }
}

export const isNameTaken = ({ names }: FeatureTable, name: string): boolean =>
  name !== "" && !rowsNamed(names, name).next().done;

/** The first free name after that of the layer's last named point. */
export function nextSpotName(table: FeatureTable): string {
  let previous = "";
  for (let row = table.count - 1; row >= 0 && !previous; row--) {
    if (table.shapes[row] === POINT) previous = textAt(table.names, row);
  }
  let name = previous ? nameAfter(previous) : FIRST_NAME;
  if (!isNameTaken(table, name)) return name;
  const nameAt = bulkReader(table.names);
  const taken = new Set<string>();
  for (let row = 0; row < table.count; row++) taken.add(nameAt(row));
  while (taken.has(name)) name = nameAfter(name);
  return name;
}

const MOST_FOUND = 8;

/** The points of just that name, the top layer's first. Letter case counts only where it tells points apart. */
export function pointsNamed(sources: SnapSource[], typed: string): Snap[] {
  const [name, plain] = [typed.trim(), typed.trim().normalize("NFKC")];
  for (const spelling of name ? new Set([name, plain, plain.toUpperCase(), plain.toLowerCase()]) : []) {
    const found: Snap[] = [];
    for (const source of sources.toReversed()) {
      const { names, shapes, vertexStarts } = source.table;
      for (const row of rowsNamed(names, spelling)) {
        if (shapes[row] !== POINT) continue;
        if (found.push(snapOfVertex(source, vertexStarts[row]!)) === MOST_FOUND) return found;
      }
    }
    if (found.length > 0) return found;
  }
  return [];
}
