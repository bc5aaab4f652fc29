import generated from "./catalogue/epsg.json" with { type: "json" };
import type { CatalogueTables, SystemRow } from "./catalogue-tables.ts";

export const TABLES = generated as unknown as CatalogueTables;

/** Indexes are built on first use, since most runs of the command line need one code at most. */
export function lazily<Value>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}

export function rowByCode(code: number): SystemRow | undefined {
  return TABLES.systems.find((row) => row[0] === code);
}
