import type { Feature, Vertex } from "#core/survey/features.ts";
import { isClosed, isLinear, pathsOf } from "./paths.ts";
import { flat, fractionAt, planeAt, vertexAt } from "./sides.ts";
import type { Space } from "./space.ts";

/** What can be taken hold of. `index` is as in `Reshaping`. */
export interface Handle {
  kind: "corner" | "arcMiddle" | "side";
  index: number;
  at: Vertex;
}

/** In the feature's order. A ring's closing vertex, and a text's second, have none. */
export function handlesOf(space: Space, feature: Feature): Handle[] {
  const { shape, vertices, look } = feature;
  if (!isLinear(feature)) {
    return vertices.slice(0, shape === "text" ? 1 : undefined).map((at, index) => ({ kind: "corner", index, at }));
  }
  const indexes = new Map(vertices.map((vertex, index) => [vertex, index]));
  const handle = (kind: Handle["kind"], of: Vertex, at = of): Handle => ({ kind, index: indexes.get(of)!, at });
  return pathsOf(planeAt(space, vertices[0]!), vertices).flatMap((path) => [
    ...path.sides.flatMap((side) => {
      const { plane, from, middle } = side;
      const half = middle ? fractionAt(side, flat(plane, middle)) : 1;
      const between = handle("side", from, vertexAt(side, half >= 0.5 ? half / 2 : (1 + half) / 2));
      return [
        handle("corner", from),
        ...(middle ? [handle("arcMiddle", middle)] : []),
        ...(look?.image ? [] : [between]),
      ];
    }),
    ...(isClosed(path) ? [] : [handle("corner", path.sides.at(-1)!.to)]),
  ]);
}
