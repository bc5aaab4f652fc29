import Flatbush from "flatbush";
import type { LengthUnit } from "#core/geodesy/system.ts";
import type { Spot } from "#core/survey/arcs.ts";

/** A surface of triangles. Each three of `faces` are places among the vertices. */
export interface Tin {
  north: Float64Array;
  east: Float64Array;
  height: Float64Array;
  faces: Uint32Array;
  /** As its file states it. It counts only while the surface has no system. */
  unit?: LengthUnit;
}

export const faceCount = ({ faces }: Tin): number => faces.length / 3;

const indexes = new WeakMap<Float64Array, { faces: Uint32Array; index: Flatbush }>();

export function faceIndexOf({ north, east, faces }: Tin): Flatbush {
  if (indexes.get(north)?.faces === faces) return indexes.get(north)!.index;
  const index = new Flatbush(faces.length / 3);
  for (let at = 0; at < faces.length; at += 3) {
    const [a, b, c] = [faces[at]!, faces[at + 1]!, faces[at + 2]!];
    index.add(
      Math.min(east[a]!, east[b]!, east[c]!),
      Math.min(north[a]!, north[b]!, north[c]!),
      Math.max(east[a]!, east[b]!, east[c]!),
      Math.max(north[a]!, north[b]!, north[c]!),
    );
  }
  index.finish();
  indexes.set(north, { faces, index });
  return index;
}

/** A point that was staked on a surface's edge lies this far outside it once both are rounded. */
const EDGE_SLACK = 0.001;

/** A height at a spot, or NaN where there is none. */
export type Leveler = (spot: Spot) => number;

export function levelerOf(tin: Tin, slack = EDGE_SLACK): Leveler {
  const { north, east, height, faces } = tin;
  const index = faceIndexOf(tin);
  return ({ east: x, north: y }) => {
    let [level, least] = [NaN, slack];
    for (const face of index.search(x - slack, y - slack, x + slack, y + slack)) {
      const [a, b, c] = [faces[3 * face]!, faces[3 * face + 1]!, faces[3 * face + 2]!];
      const [ax, ay, bx, by, cx, cy] = [
        east[a]! - x,
        north[a]! - y,
        east[b]! - x,
        north[b]! - y,
        east[c]! - x,
        north[c]! - y,
      ];
      const sign = Math.sign((bx - ax) * (cy - ay) - (cx - ax) * (by - ay));
      // Each corner weighs as the triangle that the spot makes with the other two.
      const [u, v, w] = [sign * (bx * cy - cx * by), sign * (cx * ay - ax * cy), sign * (ax * by - bx * ay)];
      const outside = Math.max(
        u < 0 ? -u / Math.hypot(cx - bx, cy - by) : 0,
        v < 0 ? -v / Math.hypot(ax - cx, ay - cy) : 0,
        w < 0 ? -w / Math.hypot(bx - ax, by - ay) : 0,
      );
      if (sign === 0 || !(outside < least)) continue;
      // Beyond a sliver's edge its plane would shoot off, so the weights stay within the face.
      const [p, q, r] = [Math.max(u, 0), Math.max(v, 0), Math.max(w, 0)];
      [level, least] = [(p * height[a]! + q * height[b]! + r * height[c]!) / (p + q + r), outside];
      if (outside === 0) break;
    }
    return level;
  };
}

/** With only the faces that pass, and the vertices that those use. */
export function keptFaces(tin: Tin, passes: (a: number, b: number, c: number) => boolean): Tin {
  const renumbered = new Int32Array(tin.north.length).fill(-1);
  const [used, faces] = [new Uint32Array(tin.north.length), new Uint32Array(tin.faces.length)];
  let [vertexCount, cornerCount] = [0, 0];
  for (let at = 0; at < tin.faces.length; at += 3) {
    if (!passes(tin.faces[at]!, tin.faces[at + 1]!, tin.faces[at + 2]!)) continue;
    for (let nth = at; nth < at + 3; nth++) {
      const vertex = tin.faces[nth]!;
      if (renumbered[vertex]! < 0) used[(renumbered[vertex] = vertexCount++)] = vertex;
      faces[cornerCount++] = renumbered[vertex]!;
    }
  }
  const taken = (column: Float64Array) => new Float64Array(vertexCount).map((_, at) => column[used[at]!]!);
  return {
    ...tin,
    north: taken(tin.north),
    east: taken(tin.east),
    height: taken(tin.height),
    faces: faces.slice(0, cornerCount),
  };
}

/** The least and the greatest of the numbers that are there. */
export function rangeIn(values: ArrayLike<number>): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    if (values[at]! < low) low = values[at]!;
    if (values[at]! > high) high = values[at]!;
  }
  return [low, high];
}
