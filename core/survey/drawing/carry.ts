import { heightRemarks } from "#core/geodesy/datum-remarks.ts";
import type { Remark } from "#core/geodesy/remark.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform, type Transform } from "#core/geodesy/transform.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { COMPUTED, type Vertex } from "#core/survey/features.ts";
import { decimalsOf, type Space } from "./space.ts";

/** A vertex brought into another layer's numbers, with all that happened to it on the way. */
export interface Carried {
  vertex: Vertex;
  /** The system that it was converted from, with the datum shifts used; null when its digits are its own. */
  converted: { from: CoordinateSystem; remarks: Remark[] } | null;
  /** `dropped`: the two measure heights from different surfaces. `unsure`: only one of them names its surface. */
  height: "kept" | "dropped" | "unsure";
}

const transforms = new WeakMap<CoordinateSystem, WeakMap<CoordinateSystem, Transform>>();

/** Null where the numbers stay: layers off the Earth share a sheet only when theirs mean the same. */
function transformOf({ system: from }: Space, { system: to }: Space): Transform | null {
  if (!from || !to || from.kind === "local" || to.kind === "local") return null;
  if (!transforms.has(from)) transforms.set(from, new WeakMap());
  const known = transforms.get(from)!;
  if (!known.has(to)) known.set(to, createTransform(from, to));
  return known.get(to)!.identity ? null : known.get(to)!;
}

export const sameNumbers = (a: Space, b: Space): boolean => transformOf(a, b) === null;

/** Null outside either system's domain. */
export function carrySpot(spot: Spot, from: Space, to: Space): Spot | null {
  const transform = transformOf(from, to);
  return transform ? transform.point({ north: spot.north, east: spot.east, height: null }) : spot;
}

function fateOfHeight({ system: from }: Space, { system: to }: Space): Carried["height"] {
  if (!from || !to) return "kept";
  if (heightRemarks(from, to).length > 0) return "dropped";
  return from.height.kind === to.height.kind && from.height.datum === to.height.datum ? "kept" : "unsure";
}

/** Null outside either system's domain. */
export function carry(source: Vertex, from: Space, to: Space): Carried | null {
  const fate = source.height === null ? "kept" : fateOfHeight(from, to);
  const height = fate === "dropped" ? null : source.height;
  const transform = transformOf(from, to);
  const given = { north: source.north, east: source.east, height };
  const position = transform ? transform.point(given) : given;
  if (!position) return null;

  const [north, east, up] = decimalsOf(source);
  const heightPlaces = position.height === source.height ? up : COMPUTED;
  const remarks = transform?.remarks.filter(({ code }) => !code.startsWith("height")) ?? [];
  return {
    vertex: { ...position, decimals: transform ? [COMPUTED, COMPUTED, heightPlaces] : [north, east, heightPlaces] },
    converted: transform && { from: from.system!, remarks },
    height: fate,
  };
}
