import type { Bounds } from "#core/survey/features.ts";
import type { Tin } from "./tin.ts";

/** Square cells, north up, from a north-west corner. */
export interface Lattice {
  west: number;
  north: number;
  cell: number;
  width: number;
  height: number;
}

/** Its lines are whole multiples of the cell. */
export function latticeOver([west, south, east, north]: Bounds, cell: number): Lattice {
  const [left, top] = [Math.floor(west / cell), Math.ceil(north / cell)];
  const [width, height] = [Math.ceil(east / cell) - left, top - Math.floor(south / cell)];
  return { west: left * cell, north: top * cell, cell, width: Math.max(width, 1), height: Math.max(height, 1) };
}

/** A surface's height at the middle of each cell, row by row. NaN off it. */
export function heightsOn({ east, north, height, faces }: Tin, lattice: Lattice): Float32Array {
  const heights = new Float32Array(lattice.width * lattice.height).fill(NaN);
  const columnOf = (vertex: number) => (east[vertex]! - lattice.west) / lattice.cell - 0.5;
  const rowOf = (vertex: number) => (lattice.north - north[vertex]!) / lattice.cell - 0.5;
  for (let at = 0; at < faces.length; at += 3) {
    const [a, b, c] = [faces[at]!, faces[at + 1]!, faces[at + 2]!];
    const [ax, ay, bx, by, cx, cy] = [columnOf(a), rowOf(a), columnOf(b), rowOf(b), columnOf(c), rowOf(c)];
    const twice = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
    const [right, bottom] = [
      Math.min(Math.max(ax, bx, cx), lattice.width - 1),
      Math.min(Math.max(ay, by, cy), lattice.height - 1),
    ];
    for (let y = Math.max(Math.ceil(Math.min(ay, by, cy)), 0); y <= bottom; y++) {
      for (let x = Math.max(Math.ceil(Math.min(ax, bx, cx)), 0); x <= right; x++) {
        const v = ((x - ax) * (cy - ay) - (cx - ax) * (y - ay)) / twice;
        const w = ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) / twice;
        if (v >= -1e-7 && w >= -1e-7 && v + w <= 1 + 1e-7)
          heights[y * lattice.width + x] = height[a]! + v * (height[b]! - height[a]!) + w * (height[c]! - height[a]!);
      }
    }
  }
  return heights;
}
