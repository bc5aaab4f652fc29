import type { Columns } from "#core/geodesy/transform.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Draped } from "./drape.ts";

/** One layer on a section. A line is broken where a height is NaN. */
export interface Trace {
  name: string;
  colour: string;
  shape: "line" | "dots";
  places: Draped[];
}

/** A line in plan, along which a section runs. */
export class SectionLine {
  readonly length: number;
  private readonly legs: { from: Spot; start: number; length: number; east: number; north: number }[] = [];

  constructor(readonly corners: Spot[]) {
    let start = 0;
    for (const [at, to] of corners.slice(1).entries()) {
      const from = corners[at]!;
      const length = Math.hypot(to.east - from.east, to.north - from.north);
      if (length > 0)
        this.legs.push({
          from,
          start,
          length,
          east: (to.east - from.east) / length,
          north: (to.north - from.north) / length,
        });
      start += length;
    }
    this.length = start;
  }

  /** Evenly along it, and at every corner. */
  stops(count: number): (Spot & { along: number })[] {
    return this.legs.flatMap(({ from, start, length, east, north }, nth) => {
      const steps = Math.ceil((count * length) / this.length);
      return Array.from({ length: steps + Number(nth === this.legs.length - 1) }, (_, step) => {
        const along = (length * step) / steps;
        return { along: start + along, east: from.east + east * along, north: from.north + north * along };
      });
    });
  }

  distanceTo({ east, north }: Spot): number {
    const distances = this.legs.map((leg) => {
      const [x, y] = [east - leg.from.east, north - leg.from.north];
      const along = Math.min(Math.max(x * leg.east + y * leg.north, 0), leg.length);
      return Math.hypot(x - along * leg.east, y - along * leg.north);
    });
    return Math.min(...distances);
  }

  /** The points within half of `width` on either side, each where it lies. */
  slice({ east, north, height }: Columns, width: number): Draped[] {
    const places: Draped[] = [];
    for (let at = 0; at < east.length; at++) {
      for (const leg of Number.isNaN(height[at]) ? [] : this.legs) {
        const x = east[at]! - leg.from.east;
        const y = north[at]! - leg.from.north;
        const along = x * leg.east + y * leg.north;
        if (!(Math.abs(x * leg.north - y * leg.east) <= width / 2 && along >= -1e-6 && along <= leg.length + 1e-6))
          continue;
        places.push({ along: leg.start + along, east: east[at]!, north: north[at]!, height: height[at]! });
        break;
      }
    }
    return places;
  }
}
