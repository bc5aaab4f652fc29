import { TABLES } from "./catalogue-data.ts";
import { withUnit } from "./definition.ts";
import { nameKey } from "./name-key.ts";
import { Refusal } from "./refusal.ts";
import type { CoordinateSystem, LengthUnit } from "./system.ts";

export interface HeightSystem {
  datum: string | null;
  unit: LengthUnit;
}

export function heightSystemByCode(code: number): HeightSystem | undefined {
  const row = TABLES.heights.find((height) => height[0] === code);
  return row && { datum: row[1], unit: row[2] };
}

/** EPSG's spelling where it has one, so that two files on one height datum do not warn of each other. */
export function heightDatumName(name: string): string {
  const key = nameKey(name);
  const row = TABLES.heights.find(([, datum, , aliases]) => [datum, ...aliases].map(nameKey).includes(key));
  return row?.[1] ?? name;
}

export function withHeights(system: CoordinateSystem, { datum, unit }: HeightSystem): CoordinateSystem {
  if (system.kind !== "geographic" && system.unit !== unit) throw new Refusal("systemMixedUnits");
  return { ...withUnit(system, unit), height: { kind: "orthometric", datum } };
}
