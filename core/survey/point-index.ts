import KDBush from "kdbush";
import type { Bounds } from "./features.ts";

/** The reading side of a spatial index. Positions are `[east, north]` pairs in the index's own coordinates. */
export class PointIndex {
  private readonly tree: KDBush;
  /** In vertex order. Infinite where a vertex could not be placed. */
  private readonly positions: Float64Array;

  constructor(bytes: Uint8Array<ArrayBuffer>) {
    const whole = bytes.byteLength === bytes.buffer.byteLength;
    this.tree = KDBush.from(whole ? bytes.buffer : bytes.slice().buffer);
    const { ids, coords } = this.tree;
    this.positions = new Float64Array(coords.length);
    for (let i = 0; i < ids.length; i++) {
      this.positions[ids[i]! * 2] = coords[i * 2]!;
      this.positions[ids[i]! * 2 + 1] = coords[i * 2 + 1]!;
    }
  }

  get size(): number {
    return this.tree.numItems;
  }

  east(vertex: number): number {
    return this.positions[vertex * 2]!;
  }

  north(vertex: number): number {
    return this.positions[vertex * 2 + 1]!;
  }

  within([west, south, east, north]: Bounds): number[] {
    return this.tree.range(west, south, east, north);
  }

  /**
   * One vertex for each occupied cell of a grid over `view`: all that a screen of that many cells can show.
   * Zooming in shrinks the cells, so every vertex appears in the end. `shown` has a non-zero byte for each that may.
   */
  thin(view: Bounds, columns: number, rows: number, shown?: Uint8Array | null): Uint32Array {
    const [west, south, east, north] = view;
    const perEast = columns / (east - west);
    const perNorth = rows / (north - south);
    const cells = new Uint32Array(columns * rows);
    const { positions } = this;

    const offer = (vertex: number) => {
      const column = (positions[vertex * 2]! - west) * perEast;
      const row = (positions[vertex * 2 + 1]! - south) * perNorth;
      if (!(column >= 0 && column < columns && row >= 0 && row < rows) || shown?.[vertex] === 0) return;
      // The earliest vertex wins, so that the same one stays while the view moves.
      const cell = (row | 0) * columns + (column | 0);
      if (cells[cell] === 0 || vertex + 1 < cells[cell]!) cells[cell] = vertex + 1;
    };
    // Where a view holds much of the layer, a plain scan is quicker than the tree and makes no garbage.
    if (this.estimateWithin(view) > this.size / 10) for (let vertex = 0; vertex < this.size; vertex++) offer(vertex);
    else for (const vertex of this.within(view)) offer(vertex);

    let count = 0;
    for (const cell of cells) if (cell !== 0) cells[count++] = cell - 1;
    return cells.slice(0, count);
  }

  /** The nearest shown vertex within an ellipse of these half-axes, with its distance as a fraction of them. */
  nearest(east: number, north: number, reachEast: number, reachNorth: number, shown?: Uint8Array | null) {
    let best: { vertex: number; distance: number } | null = null;
    // Growing from a small box keeps a pick quick where the whole layer lies under the pointer.
    for (let part = 1 / 256; part <= 1 && !best; part *= 4) {
      const [e, n] = [reachEast * part, reachNorth * part];
      for (const vertex of this.within([east - e, north - n, east + e, north + n])) {
        const toEast = (this.east(vertex) - east) / reachEast;
        const toNorth = (this.north(vertex) - north) / reachNorth;
        const distance = Math.sqrt(toEast * toEast + toNorth * toNorth);
        if (distance <= part && shown?.[vertex] !== 0 && distance < (best?.distance ?? Infinity))
          best = { vertex, distance };
      }
    }
    return best;
  }

  /** Roughly how many vertices lie within the bounds, from an even sample. */
  estimateWithin([west, south, east, north]: Bounds): number {
    const stride = Math.ceil(this.size / 2000);
    let inside = 0;
    for (let vertex = 0; vertex < this.size; vertex += stride) {
      const [e, n] = [this.east(vertex), this.north(vertex)];
      if (e >= west && e <= east && n >= south && n <= north) inside++;
    }
    return inside * stride;
  }
}
