import type { LengthUnit } from "./system.ts";

export const METRES_PER_UNIT: Record<LengthUnit, number> = { metre: 1, foot: 0.3048, "us-foot": 1200 / 3937 };

/** As `+units` spells them. */
export const PROJ_UNITS: Record<LengthUnit, string> = { metre: "m", foot: "ft", "us-foot": "us-ft" };

export const UNIT_MARKS: Record<LengthUnit, string> = { metre: "m", foot: "ft", "us-foot": "ftUS" };

export const RADIANS_PER_DEGREE = Math.PI / 180;

/** The feet differ by 2 ppm and Clarke's by 9, so a factor rounded to seven places still names only one unit. */
export function unitOfLength(metres: number): LengthUnit | undefined {
  const units = Object.keys(METRES_PER_UNIT) as LengthUnit[];
  return units.find((unit) => Math.abs(metres / METRES_PER_UNIT[unit] - 1) < 2e-7);
}
