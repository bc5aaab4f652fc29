import type { CadColour } from "./write-colours.ts";

/** Group codes and values by turns. */
export type Groups = (string | number)[];

export const lines = (groups: Groups): string => (groups.length > 0 ? `${groups.join("\r\n")}\r\n` : "");

/** `sign` is -1 for a layer that is switched off. */
export const colourGroups = ({ index, rgb }: CadColour, sign = 1): Groups =>
  rgb === undefined ? [62, sign * index] : [62, sign * index, 420, rgb];

/** Drops a computed number's binary noise. */
export const tidy = (value: number): number => Number(value.toPrecision(12));

/** A solid `HATCH` after its common groups. Each loop is its count of vertices and their groups, each with a bulge. */
export function hatchGroups(loops: { count: number; vertices: string; outer: boolean }[], elevation: string): string {
  const head = [100, "AcDbHatch", 10, 0, 20, 0, 30, elevation || 0, 210, 0, 220, 0, 230, 1, 2, "SOLID", 70, 1, 71, 0];
  const paths = loops.map(
    ({ count, vertices, outer }) => lines([92, outer ? 3 : 2, 72, 1, 73, 1, 93, count]) + vertices + lines([97, 0]),
  );
  return lines([...head, 91, loops.length]) + paths.join("") + lines([75, 0, 76, 1, 98, 0]);
}
