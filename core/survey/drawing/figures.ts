import type { Vertex } from "#core/survey/features.ts";
import { pathsOf, sidesOf } from "./paths.ts";
import { lengthInPlane, signedArea } from "./rings.ts";
import { planeAt, type Side, trace } from "./sides.ts";
import { geodesicOf, legBetween, type Space } from "./space.ts";

/** As fine as chords are made. */
const FINEST = 1e-9;

/** Horizontal, in the layer's unit: on the grid, or for degrees along the ellipsoid. */
export function lengthOfSide(side: Side): number {
  const { space } = side.plane;
  if (!space.geographic) return lengthInPlane(side);
  const spots = trace([side], FINEST);
  return spots.slice(1).reduce((sum, spot, i) => sum + legBetween(space, spots[i]!, spot).distance, 0);
}

export function lengthOf(space: Space, vertices: Vertex[]): number {
  const sides = vertices[0] ? sidesOf(planeAt(space, vertices[0]), vertices) : [];
  return sides.reduce((sum, side) => sum + lengthOfSide(side), 0);
}

function areaOfRing(space: Space, ring: Side[]): number {
  if (!space.geographic) return Math.abs(signedArea(ring));
  const polygon = geodesicOf(space).Polygon(false);
  for (const { north, east } of trace(ring, FINEST).slice(1)) polygon.AddPoint(north, east);
  return Math.abs(polygon.Compute(false, true).area!);
}

/** Of closed rings, less their holes. */
export function areaOf(space: Space, vertices: Vertex[]): number {
  const paths = vertices[0] ? pathsOf(planeAt(space, vertices[0]), vertices) : [];
  return paths.reduce((sum, { hole, sides }) => sum + (hole ? -1 : 1) * areaOfRing(space, sides), 0);
}
