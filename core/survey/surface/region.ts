import earcut, { deviation } from "earcut";
import Flatbush from "flatbush";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Tin } from "./tin.ts";
import { volumeOf } from "./volume.ts";

/** A part is an outer ring and then its holes. Each ring ends where it began. */
export interface Area {
  name: string;
  parts: Spot[][][];
}

/** An area, ready to be asked about many places. One that crosses itself is refused. */
export class Region {
  readonly rings: Spot[][];
  readonly bounds: Bounds;
  readonly size: number;
  /** Triangles that cover it exactly. */
  readonly cover: Tin;
  private readonly edges: [Spot, Spot][];
  private readonly index: Flatbush;

  constructor({ name, parts }: Area) {
    this.rings = parts.flat();
    this.edges = this.rings.flatMap((ring) => ring.slice(1).map((to, at): [Spot, Spot] => [ring[at]!, to]));
    this.index = new Flatbush(this.edges.length);
    for (const [a, b] of this.edges)
      this.index.add(
        Math.min(a.east, b.east),
        Math.min(a.north, b.north),
        Math.max(a.east, b.east),
        Math.max(a.north, b.north),
      );
    this.index.finish();
    const { minX, minY, maxX, maxY } = this.index;
    this.bounds = [minX, minY, maxX, maxY];

    let [first, size] = [0, 0];
    const faces = parts.flatMap((rings) => {
      const flat = rings.flat().flatMap(({ east, north }) => [east - minX, north - minY]);
      const holes = rings.slice(1).map((_, nth) => rings.slice(0, nth + 1).flat().length);
      const corners = earcut(flat, holes);
      if (corners.length === 0 || !(deviation(flat, holes, 2, corners) < 1e-6))
        throw new Refusal("terrain.boundaryCrossed", { name });
      for (let at = 0; at < corners.length; at += 3) {
        const [a, b, c] = corners.slice(at, at + 3).map((corner) => 2 * corner) as [number, number, number];
        size +=
          Math.abs(
            (flat[b]! - flat[a]!) * (flat[c + 1]! - flat[a + 1]!) -
              (flat[c]! - flat[a]!) * (flat[b + 1]! - flat[a + 1]!),
          ) / 2;
      }
      first += flat.length / 2;
      return corners.map((corner) => corner + first - flat.length / 2);
    });
    const columnOf = (axis: keyof Spot) => Float64Array.from(this.rings.flat(), (spot) => spot[axis]);
    this.cover = {
      north: columnOf("north"),
      east: columnOf("east"),
      height: new Float64Array(first),
      faces: Uint32Array.from(faces),
    };
    this.size = size;
    // Where two parts overlap, the cover meets itself more than once.
    if (parts.length > 1 && volumeOf(this.cover, this.cover).area > size * (1 + 1e-6))
      throw new Refusal("terrain.boundaryCrossed", { name });
  }

  /** The eastings at which its edges cross a northing, in order. */
  crossingsAt(north: number): number[] {
    const crossings = this.index.search(-Infinity, north, Infinity, north).flatMap((edge) => {
      const [a, b] = this.edges[edge]!;
      return a.north > north === b.north > north
        ? []
        : a.east + ((north - a.north) * (b.east - a.east)) / (b.north - a.north);
    });
    return crossings.sort((a, b) => a - b);
  }

  contains(east: number, north: number): boolean {
    const [west, south, farEast, farNorth] = this.bounds;
    if (east < west || east > farEast || north < south || north > farNorth) return false;
    let isInside = false;
    for (const edge of this.index.search(east, north, Infinity, north)) {
      const [a, b] = this.edges[edge]!;
      if (
        a.north > north !== b.north > north &&
        east < a.east + ((north - a.north) * (b.east - a.east)) / (b.north - a.north)
      )
        isInside = !isInside;
    }
    return isInside;
  }

  /** False only where no edge can pass through the box. */
  mayCross(west: number, south: number, east: number, north: number): boolean {
    return this.index.search(west, south, east, north).some((edge) => {
      const [a, b] = this.edges[edge]!;
      const [across, up] = [b.east - a.east, b.north - a.north];
      const aside = across * ((south + north) / 2 - a.north) - up * ((west + east) / 2 - a.east);
      return Math.abs(aside) <= (Math.abs(across) * (north - south) + Math.abs(up) * (east - west)) / 2 + 1e-9;
    });
  }
}
