import { Refusal } from "#core/geodesy/refusal.ts";
import type { GridPoint, Pair } from "./calibration.ts";
import { HEIGHT_TERMS, LEAST_PAIRS, type Model } from "./model.ts";
import { distanceOf, spreadOf } from "./spread.ts";

/** A pair, with its GNSS position in the grid before calibration. */
export interface Tie extends Pair {
  projected: GridPoint;
}

/** Metres. Two shots on one mark are no further apart. */
const SAME_PLACE = 0.05;
/** Control that is narrower, in metres or as a share of its length, says nothing about a tilt across it. */
const LINE = { metres: 0.1, share: 0.001 };

export const hasHeights = ({ height, elevation }: Pair): boolean => height !== null && elevation !== null;

/** One mark used twice would pass for a check on itself. */
export function refuseCoincident(ties: Tie[]): void {
  ties.forEach((tie, at) => {
    for (const other of ties.slice(0, at)) {
      const params = { first: other.name, second: tie.name };
      if (distanceOf(tie, other) < SAME_PLACE) throw new Refusal("controlCoincident", params);
      if (distanceOf(tie.projected, other.projected) < SAME_PLACE) throw new Refusal("shotsCoincident", params);
    }
  });
}

function isLine(ties: Tie[]): boolean {
  return [ties, ties.map(({ projected }) => projected)]
    .map(spreadOf)
    .some(({ along, across }) => across < Math.max(LINE.metres, LINE.share * along));
}

/** Refuses control that does not settle every parameter. A line does settle the four of a plane. */
export function refuseWeak(ties: Tie[], { method, heights }: Model): void {
  const [least, terms] = [LEAST_PAIRS[method], HEIGHT_TERMS[heights]];
  if (ties.length < least) throw new Refusal("controlTooFew", { method, least, number: ties.length });
  const flat = ties.find((tie) => !hasHeights(tie));
  if (method === 7 && flat) throw new Refusal("pairNeedsHeights", { name: flat.name });
  if (method === 7 && isLine(ties)) throw new Refusal("controlCollinear");
  const levelled = ties.filter(hasHeights);
  if (levelled.length < terms) throw new Refusal("heightsTooFew", { least: terms, number: levelled.length });
  if (terms > 1 && isLine(levelled)) throw new Refusal("heightsCollinear");
}
