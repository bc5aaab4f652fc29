import { WGS84 } from "#core/geodesy/known-systems.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { systemAtStep } from "#core/survey/steps/chain.ts";
import { rowsReached } from "#core/survey/steps/reach.ts";
import { shiftInSystem } from "#core/survey/steps/shift-vector.ts";
import { type Job, metresPerUnitOf, type Shot } from "./job.ts";

interface Base {
  name: string;
  /** As recorded, in `Bases.space`. */
  position: Shot;
}

export interface Bases {
  /** In the order of their first shots. */
  list: Base[];
  /** By row: a position in `list`, or -1. */
  ofRow: Int32Array;
  /** The layer's own, unless the bases cannot be brought into it. */
  space: Space;
}

/** Each base position that a job's shots name. Null where the file gives none. */
export function basesOf({ table, space, steps, points, observations: { base, baseName } }: Job): Bases | null {
  if (!base) return null;
  const observed = systemAtStep(steps, 0, space.system);
  const geographic = base.coordinates === "geographic";
  const written = geographic === (observed ? observed.kind === "geographic" : space.geographic) ? observed : undefined;
  const from = written ?? (geographic ? WGS84 : null);
  const canConvert = from && space.system && (from.kind === "local") === (space.system.kind === "local");
  const transform = canConvert ? createTransform(from, space.system!) : null;
  const isOwn = transform !== null || (!space.system && geographic === space.geographic);
  const own: Space = isOwn ? space : { system: from, geographic };

  const [list, ofRow, places] = [[] as Base[], new Int32Array(table.count).fill(-1), new Map<string, number>()];
  let last = -1;
  for (const row of points) {
    const [north, east, metres] = [base.north[row]!, base.east[row]!, base.height?.[row] ?? NaN];
    // Controllers write zeros where there was no base.
    if (Number.isNaN(north + east) || (north === 0 && east === 0)) continue;
    const name = baseName?.(row) ?? "";
    const isAsLast =
      north === base.north[last] &&
      east === base.east[last] &&
      Object.is(metres, base.height?.[last] ?? NaN) &&
      name === list[ofRow[last]!]!.name;
    if (isAsLast) ofRow[row] = ofRow[last]!;
    else {
      const key = `${north} ${east} ${metres} ${name}`;
      const place = transform ? transform.point({ north, east, height: null }) : { north, east };
      if (!place) continue;
      if (!places.has(key)) {
        places.set(key, list.length);
        list.push({ name, position: { north: place.north, east: place.east, height: metres / metresPerUnitOf(own) } });
      }
      ofRow[row] = places.get(key)!;
    }
    last = row;
  }
  return list.length > 0 ? { list, ofRow, space: own } : null;
}

/** The base of a row. A shift of the shots is a shift of their base. */
export function shiftedBases({ table, steps, space }: Job, bases: Bases): (row: number) => Shot {
  const [north, east, height] = [0, 1, 2].map(() => new Float64Array(table.count));
  for (const [at, step] of (bases.space === space ? steps : []).entries()) {
    if (step.kind !== "shift") continue;
    const shift = shiftInSystem(step, systemAtStep(steps, at, space.system), space.system, bases.list[0]!.position);
    for (const row of rowsReached(table, step)) {
      north![row]! += shift.north;
      east![row]! += shift.east;
      height![row]! += shift.height;
    }
  }
  return (row) => {
    const { position } = bases.list[bases.ofRow[row]!]!;
    return {
      north: position.north + north![row]!,
      east: position.east + east![row]!,
      height: position.height + height![row]!,
    };
  };
}
