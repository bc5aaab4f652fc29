import type { Spot } from "#core/survey/arcs.ts";
import type { RowCheck } from "./audit.ts";
import type { Element } from "./element.ts";

/** The elements that take a road from one straight to the next. */
export interface Bend {
  name: string;
  elements: Element[];
}

/** Where a row's own station should lie: `ahead` of a distance along the road, as the tangent goes. */
interface StatedStation {
  check: RowCheck<"intersections"> | RowCheck<"elements">;
  along: number;
  ahead: number;
}

/** What a plan's table comes to. After an error it is only a sketch, to be drawn and never staked. */
export interface Layout {
  elements: Element[];
  bends: Bend[];
  /** The points of intersection, with the ends. Empty for a table of elements. */
  corners: (Spot & { row: number; name: string })[];
  /** The first is the road's start. */
  stated: StatedStation[];
}

/** Shorter than this, an element is only the noise of arithmetic. */
export const SHORTEST = 1e-6;
/** A car park's ramp turns fewer times than this, and every turn costs work. */
export const MOST_TURN = 8 * Math.PI;
