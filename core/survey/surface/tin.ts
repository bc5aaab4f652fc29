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

export function faceIndexOf({ north, east, faces }: Tin): Flatbush {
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
  return index;
}

/** A point that was staked on a surface's edge lies this far outside it once both are rounded. */
const EDGE_SLACK = 0.001;

/** Gives the surface's height at a spot, or NaN off it. */
export function levelerOf(tin: Tin): (spot: Spot) => number {
  const { north, east, height, faces } = tin;
  const index = faceIndexOf(tin);
  return (spot) => {
    const [x, y] = [spot.east, spot.north];
    let [level, least] = [NaN, EDGE_SLACK];
    for (const face of index.search(x - EDGE_SLACK, y - EDGE_SLACK, x + EDGE_SLACK, y + EDGE_SLACK)) {
      const corners = [faces[3 * face]!, faces[3 * face + 1]!, faces[3 * face + 2]!];
      // Each corner weighs as the triangle that the spot makes with the other two.
      const sides = corners.map((_, nth) => {
        const [from, to] = [corners[(nth + 1) % 3]!, corners[(nth + 2) % 3]!];
        const weight = (east[from]! - x) * (north[to]! - y) - (east[to]! - x) * (north[from]! - y);
        return { weight, length: Math.hypot(east[to]! - east[from]!, north[to]! - north[from]!) };
      });
      const whole = sides[0]!.weight + sides[1]!.weight + sides[2]!.weight;
      const outside = Math.max(...sides.map(({ weight, length }) => (-Math.sign(whole) * weight) / length));
      if (whole === 0 || !(outside < least)) continue;
      // Beyond a sliver's edge its plane would shoot off, so the weights stay within the face.
      const shares = sides.map(({ weight }) => Math.max(weight / whole, 0));
      level =
        shares.reduce((sum, share, nth) => sum + share * height[corners[nth]!]!, 0) /
        (shares[0]! + shares[1]! + shares[2]!);
      least = outside;
    }
    return level;
  };
}
