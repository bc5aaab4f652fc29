import type { Feature, Vertex } from "#core/survey/features.ts";
import { type Outcome, replacing } from "./edit.ts";
import { lengthOfSide } from "./figures.ts";
import { footOn, pathsOf, sidesOf, verticesOf, withVertices } from "./paths.ts";
import { cutSide, flat, gap, planeAt, type Side, vertexAt } from "./sides.ts";
import { samePlace, type Space } from "./space.ts";
import { withHeightOf } from "./reshape.ts";

/** The line's own vertex where one lies there. A position that lies on the line keeps its digits, at the line's height. */
export function vertexOnSide(side: Side, fraction: number, given: Vertex): Vertex {
  const { plane, from, middle, to } = side;
  const foot = vertexAt(side, fraction);
  if ([from, middle, to].includes(foot) || gap(flat(plane, foot), flat(plane, given)) > plane.touch) return foot;
  return foot.height === null ? given : withHeightOf(foot, given);
}

/** Where a line would be split: square across from the position. `along` is the length from its start. */
export function footOnLine(space: Space, { vertices }: Feature, position: Vertex) {
  const sides = sidesOf(planeAt(space, position), vertices);
  const foot = footOn(sides, position);
  if (!foot) return null;
  const { side, fraction } = foot;
  const before = sides.slice(0, sides.indexOf(side)).reduce((sum, each) => sum + lengthOfSide(each), 0);
  return { vertex: vertexOnSide(side, fraction, position), along: before + lengthOfSide(side) * fraction };
}

/** Null past either end. */
export function vertexAlong(space: Space, { vertices }: Feature, length: number): Vertex | null {
  let left = length;
  for (const side of length >= 0 ? sidesOf(planeAt(space, vertices[0]!), vertices) : []) {
    const own = lengthOfSide(side);
    if (own > 0 && left <= own) return vertexAt(side, left / own);
    left -= own;
  }
  return null;
}

/** The start keeps the feature's id. Both pieces keep its name, code, attributes and look. */
export function splitLine(space: Space, feature: Feature, position: Vertex): Outcome {
  const paths = pathsOf(planeAt(space, position), feature.vertices);
  const foot = footOn(
    paths.flatMap(({ sides }) => sides),
    position,
  );
  if (!foot) return { reason: "atEnd" };
  const { side, fraction } = foot;
  const vertex = vertexOnSide(side, fraction, position);
  const pieces = cutSide(side, [vertex]);
  const taken = samePlace(vertex, side.from) ? 0 : 1;

  const part = paths.findIndex(({ sides }) => sides.includes(side));
  const { sides } = paths[part]!;
  const at = sides.indexOf(side);
  const head = { hole: false, sides: [...sides.slice(0, at), ...pieces.slice(0, taken)] };
  const tail = { hole: false, sides: [...pieces.slice(taken), ...sides.slice(at + 1)] };
  const [first, second] = [verticesOf([...paths.slice(0, part), head]), verticesOf([tail, ...paths.slice(part + 1)])];
  if (first.length === 0 || second.length === 0) return { reason: "atEnd", at: vertex };
  return replacing([withVertices(feature, first)], [withVertices(feature, second)]);
}
