import { boundsOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";

/** Straight sides, four numbers each: east and north of the start, then of the end. */
export type Edges = number[];

const MOST_BANDS = 1024;

/** Closed rings under the even-odd rule. Its sides are sorted into bands from south to north, so a test meets few. */
export class Outline {
  readonly bounds: Bounds;
  private readonly edges: Edges;
  private readonly touch: number;
  private readonly bands: number[][];

  /** What lies nearer to a side than `touch` is on it. */
  constructor(edges: Edges, touch: number) {
    const [east, north] = [0, 1].map((axis) => edges.filter((_, at) => at % 2 === axis)) as [number[], number[]];
    const [west, south, right, top] = boundsOf({ east, north }) ?? [0, 0, 0, 0];
    this.bounds = [west - touch, south - touch, right + touch, top + touch];
    [this.edges, this.touch] = [edges, touch];
    this.bands = Array.from({ length: Math.min(Math.ceil(edges.length / 16) || 1, MOST_BANDS) }, () => []);
    for (let at = 0; at < edges.length; at += 4) {
      const [first, last] = this.bandsBetween(edges[at + 1]!, edges[at + 3]!);
      for (let band = first; band <= last; band++) this.bands[band]!.push(at);
    }
  }

  /** 1 inside, 0 on the outline, -1 outside. */
  side(east: number, north: number): -1 | 0 | 1 {
    const { bounds, edges, touch } = this;
    if (!(east >= bounds[0] && east <= bounds[2] && north >= bounds[1] && north <= bounds[3])) return -1;
    let inside = false;
    for (const at of this.bands[this.bandOf(north)]!) {
      // From the tested position, so that long coordinates lose no digits.
      const ax = edges[at]! - east;
      const ay = edges[at + 1]! - north;
      const dx = edges[at + 2]! - edges[at]!;
      const dy = edges[at + 3]! - edges[at + 1]!;
      const along = Math.min(Math.max(-(ax * dx + ay * dy) / (dx * dx + dy * dy) || 0, 0), 1);
      if ((ax + along * dx) ** 2 + (ay + along * dy) ** 2 <= touch * touch) return 0;
      if (ay > 0 !== edges[at + 3]! > north && ax - (ay * dx) / dy > 0) inside = !inside;
    }
    return inside ? 1 : -1;
  }

  /** How far along a segment, from 0 to 1, it crosses a side or passes a corner, in order. */
  meetings(x1: number, y1: number, x2: number, y2: number): number[] {
    const { bounds, edges, touch } = this;
    if (Math.max(x1, x2) < bounds[0] || Math.min(x1, x2) > bounds[2]) return [];
    if (Math.max(y1, y2) < bounds[1] || Math.min(y1, y2) > bounds[3]) return [];
    const [dx, dy] = [x2 - x1, y2 - y1];
    const length = Math.hypot(dx, dy);
    const found = new Set<number>();
    const [first, last] = this.bandsBetween(y1, y2);
    for (let band = first; band <= last; band++) {
      for (const at of this.bands[band]!) {
        const [ax, ay, bx, by] = [edges[at]! - x1, edges[at + 1]! - y1, edges[at + 2]! - x1, edges[at + 3]! - y1];
        const [leftA, leftB] = [(dx * ay - dy * ax) / length, (dx * by - dy * bx) / length];
        const part = Math.abs(leftA) <= touch ? 0 : leftA * leftB < 0 ? leftA / (leftA - leftB) : NaN;
        const along = ((ax + (bx - ax) * part) * dx + (ay + (by - ay) * part) * dy) / length ** 2;
        if (along >= 0 && along <= 1) found.add(along);
      }
    }
    return [...found].sort((a, b) => a - b);
  }

  /** Midway between the first two sides that a line across the middle meets. */
  innerSpot(): [east: number, north: number] {
    const [west, south, east, top] = this.bounds;
    // Off the very middle, where a regular figure has corners.
    const north = south + (top - south) * 0.4871;
    const [first = 0.5, second = first] = this.meetings(west, north, east, north);
    return [west + ((east - west) * (first + second)) / 2, north];
  }

  private bandOf(north: number): number {
    const { bands, bounds } = this;
    const band = Math.floor(((north - bounds[1]) / (bounds[3] - bounds[1])) * bands.length);
    return Math.min(Math.max(band, 0), bands.length - 1);
  }

  private bandsBetween(one: number, other: number): [first: number, last: number] {
    return [this.bandOf(Math.min(one, other) - this.touch), this.bandOf(Math.max(one, other) + this.touch)];
  }
}
