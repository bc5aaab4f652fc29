import { WGS84 } from "#core/geodesy/known-systems.ts";
import { outsideControlTest } from "#core/geodesy/refinements.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { type Columns, createTransform } from "#core/geodesy/transform.ts";
import type { Note } from "./note.ts";

type Plan = Pick<Columns, "north" | "east">;

/** Of positions in a system's own numbers, where its calibration is an extrapolation. */
export function outsideControlNotes({ north, east }: Plan, system: CoordinateSystem): Note[] {
  if (!system.calibration) return [];
  const isOutside = outsideControlTest(system);
  const number = north.reduce((sum, value, at) => sum + Number(isOutside(value, east[at]!)), 0);
  return number > 0 ? [{ code: "outsideControl", level: "warning", params: { number, system: system.name } }] : [];
}

/** Of positions that a system's calibration or shift grid does not reach. */
export function beyondReachNotes(plan: Plan, system: CoordinateSystem | undefined): Note[] {
  if (!system) return [];
  const notes = outsideControlNotes(plan, system);
  if (!system.shiftGrid) return notes;
  const { north } = createTransform(system, WGS84).columns({ ...plan, height: new Float64Array() });
  const params = { number: north.filter(Number.isNaN).length, grid: system.shiftGrid.name };
  return params.number > 0 ? [...notes, { code: "outsideShiftGrid", level: "warning", params }] : notes;
}

/** Of a conversion that was made: where it extrapolated, and where it left a position without its height. */
export function conversionNotes(from: CoordinateSystem, to: CoordinateSystem, given: Columns, moved: Columns): Note[] {
  const notes = [...outsideControlNotes(given, from), ...outsideControlNotes(moved, to)];
  if (!from.geoid && !to.geoid) return notes;
  const isLost = (height: number, at: number) =>
    Number.isNaN(height) && !Number.isNaN(given.height[at]! + moved.north[at]!);
  const number = moved.height.filter(isLost).length;
  return number > 0 ? [...notes, { code: "outsideGeoid", level: "warning", params: { number } }] : notes;
}
