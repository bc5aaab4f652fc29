import type { Spot } from "#core/survey/arcs.ts";
import type { Vertex } from "#core/survey/features.ts";
import { type Carried, carry, carrySpot } from "./carry.ts";
import { type Aim, type Snap, snapAt, type SnapSource } from "./snap.ts";
import { freeVertex, type Space } from "./space.ts";

/** Where a click or a typed entry would put a vertex, in the numbers of the layer that is drawn on. */
export interface Aimed extends Carried {
  /** In the sheet's numbers. */
  at: Spot;
  /** `own` is a vertex of what is being drawn. */
  by: Snap | "own" | "free" | "typed";
}

export function aimedAtSnap(snap: Snap, space: Space): Aimed | null {
  const carried = carry(snap.vertex, snap.source.space, space);
  return carried && { ...carried, at: snap.at, by: snap };
}

/** Null where the layer's system, or the map, has no such place. */
export function aimedAtTyped(vertex: Vertex, typedIn: Space, space: Space, sheet: Space): Aimed | null {
  const carried = carry(vertex, typedIn, space);
  const at = carried && carrySpot(carried.vertex, space, sheet);
  return at && { ...carried, at, by: "typed" };
}

/** `own` are the vertices that a click may come back to. With no sources, nothing else is snapped to. */
export function aimedAtPointer(sources: SnapSource[], aim: Aim, space: Space, own: Vertex[]): Aimed | null {
  const away = ({ north, east }: Spot) =>
    Math.hypot((north - aim.at.north) / aim.reach.north, (east - aim.at.east) / aim.reach.east);
  const snap = snapAt(sources, aim);
  // The margin lets the sketch's vertex win over the point that it was put on.
  let nearest = snap?.kind === "point" || snap?.kind === "vertex" ? away(snap.at) + 0.01 : 1;
  let mine: Aimed | null = null;
  for (const vertex of own) {
    const at = carrySpot(vertex, space, aim.sheet);
    if (!at || away(at) > nearest) continue;
    nearest = away(at);
    mine = { vertex, at, by: "own", converted: null, height: "kept" };
  }
  if (mine) return mine;
  if (snap) return aimedAtSnap(snap, space);
  const spot = carrySpot(aim.at, aim.sheet, space);
  return spot && { vertex: freeVertex(space, spot), at: aim.at, by: "free", converted: null, height: "kept" };
}
