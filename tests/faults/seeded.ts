import { createHash } from "node:crypto";

/** The same numbers and bytes for the same name, whatever else draws meanwhile. */
export function seeded(name: string) {
  let drawn = 0;
  const bytes = (length: number) =>
    createHash("shake256", { outputLength: length }).update(`${name} ${drawn++}`).digest();
  const fraction = () => bytes(4).readUInt32LE() / 2 ** 32;
  return {
    bytes,
    fraction,
    between: (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1)),
  };
}

export type Random = ReturnType<typeof seeded>;
