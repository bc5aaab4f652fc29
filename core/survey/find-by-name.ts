import type { FeatureTable } from "./features.ts";
import { bulkReader } from "./text-column.ts";

/** The first rows whose name holds the text, whatever the letter case. Those with just that name come first. */
export function findByName({ names, count }: FeatureTable, text: string, most: number): number[] {
  const nameAt = bulkReader(names);
  const sought = text.toLowerCase();
  const exact: number[] = [];
  const partial: number[] = [];
  for (let row = 0; row < count && exact.length < most; row++) {
    const name = nameAt(row).toLowerCase();
    if (name === sought) exact.push(row);
    else if (partial.length < most && name.includes(sought)) partial.push(row);
  }
  return [...exact, ...partial].slice(0, most);
}
