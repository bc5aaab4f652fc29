import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Shift } from "./step.ts";

type System = CoordinateSystem | null;
type Vector = Pick<Shift, "north" | "east" | "height">;

export const lengthRatio = (from: System, to: System): number =>
  METRES_PER_UNIT[from?.unit ?? "metre"] / METRES_PER_UNIT[to?.unit ?? "metre"];

/** The same movement on the ground in another system's numbers, near a place that is given in those. */
export function shiftInSystem({ north, east, height }: Vector, from: System, to: System, near: Spot): Vector {
  const rise = height * lengthRatio(from, to);
  if (!from || !to || sameCoordinates(from, to)) return { north, east, height: rise };
  const start = createTransform(to, from).point({ north: near.north, east: near.east, height: null });
  const forward = createTransform(from, to);
  const a = start && forward.point(start);
  const b = start && forward.point({ north: start.north + north, east: start.east + east, height: null });
  return { north: a && b ? b.north - a.north : NaN, east: a && b ? b.east - a.east : NaN, height: rise };
}
