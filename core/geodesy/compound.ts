import { TABLES } from "./catalogue-data.ts";
import { withUnit } from "./definition.ts";
import { nameKey } from "./name-key.ts";
import { Refusal } from "./refusal.ts";
import type { CoordinateSystem, HeightKind, LengthUnit } from "./system.ts";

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

/** A layer has one unit. A reader that converts the heights from `heightUnit` can go on in `system`. */
export class MixedUnits extends Refusal {
  constructor(
    readonly system: CoordinateSystem,
    readonly heightUnit: LengthUnit,
  ) {
    super("systemMixedUnits");
  }
}

export function withHeights(
  system: CoordinateSystem,
  { datum, unit }: HeightSystem,
  kind: HeightKind = "orthometric",
): CoordinateSystem {
  const height = { kind, datum };
  if (system.kind !== "geographic" && system.unit !== unit) throw new MixedUnits({ ...system, height }, unit);
  return { ...withUnit(system, unit), height };
}
