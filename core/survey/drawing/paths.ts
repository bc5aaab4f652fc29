import type { Spot } from "#core/survey/arcs.ts";
import type { Feature, Join, Vertex } from "#core/survey/features.ts";
import { distanceTo, flat, fractionAt, type Plane, type Side, sideOf } from "./sides.ts";
import { samePlace } from "./space.ts";

/** A part of a line, or a ring of an area. */
export interface Path {
  hole: boolean;
  sides: Side[];
}

export const isLinear = ({ shape }: Pick<Feature, "shape">): boolean => shape !== "point" && shape !== "text";
const startsPath = ({ join }: Vertex): boolean => join === "newPart" || join === "newHole";

export const isClosed = ({ sides }: Path): boolean => sides.length > 1 && samePlace(sides[0]!.from, sides.at(-1)!.to);

/** The sides hold the very vertices that were passed, so that a caller can find its own among them. */
export function pathsOf(plane: Plane, vertices: Vertex[]): Path[] {
  const paths: Path[] = [];
  for (let i = 0; i < vertices.length; i++) {
    const [from, next, beyond] = [vertices[i]!, vertices[i + 1], vertices[i + 2]];
    if (i === 0 || startsPath(from)) paths.push({ hole: from.join === "newHole", sides: [] });
    if (!next || startsPath(next)) continue;
    const curved = next.join === "arcMiddle" && beyond && !startsPath(beyond);
    paths.at(-1)!.sides.push(curved ? sideOf(plane, from, next, beyond) : sideOf(plane, from, null, next));
    if (curved) i++;
  }
  return paths.filter(({ sides }) => sides.length > 0);
}

export const sidesOf = (plane: Plane, vertices: Vertex[]): Side[] =>
  pathsOf(plane, vertices).flatMap(({ sides }) => sides);

export const joined = (vertex: Vertex, join: Join): Vertex => ({ ...vertex, join });

export function verticesOf(paths: Path[]): Vertex[] {
  return paths
    .filter(({ sides }) => sides.length > 0)
    .flatMap(({ hole, sides }, i) => [
      joined(sides[0]!.from, i === 0 ? "continue" : hole ? "newHole" : "newPart"),
      ...sides.flatMap(({ middle, to }) => [...(middle ? [joined(middle, "arcMiddle")] : []), joined(to, "continue")]),
    ]);
}

/** The feature on other vertices. An `arc` that is no longer one arc becomes a line. */
export function withVertices(feature: Feature, vertices: Vertex[]): Feature {
  const oneArc = vertices.length === 3 && vertices[1]!.join === "arcMiddle";
  return { ...feature, shape: feature.shape === "arc" && !oneArc ? "line" : feature.shape, vertices };
}

export interface Foot {
  side: Side;
  fraction: number;
  /** In the plane. */
  distance: number;
}

/** The place on any of the sides that is nearest to a position in the layer's numbers. */
export function footOn(sides: Side[], position: Spot): Foot | null {
  let best: Foot | null = null;
  for (const side of sides) {
    const spot = flat(side.plane, position);
    const distance = distanceTo(side, spot);
    if (!best || distance < best.distance) best = { side, distance, fraction: fractionAt(side, spot) };
  }
  return best;
}

/** Less the vertex that closes each ring, which only repeats its first. */
export function cornersOf(feature: Pick<Feature, "shape" | "vertices">): Vertex[] {
  const { vertices } = feature;
  if (!isLinear(feature)) return vertices;
  let start = 0;
  return vertices.filter((vertex, i) => {
    if (startsPath(vertex)) start = i;
    const [first, next] = [vertices[start]!, vertices[i + 1]];
    return i - start < 2 || (next && !startsPath(next)) || !samePlace(first, vertex) || first.height !== vertex.height;
  });
}
