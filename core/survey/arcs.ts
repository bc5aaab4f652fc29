import { FeatureTableBuilder } from "./feature-table-builder.ts";
import { COMPUTED, type FeatureTable, JOINS } from "./features.ts";

export interface Spot {
  north: number;
  east: number;
}

/** Angles are radians, anticlockwise from east. A negative sweep runs clockwise. */
export interface Arc {
  centre: Spot;
  radius: number;
  start: number;
  sweep: number;
}

const TURN = 2 * Math.PI;
const ARC_MIDDLE = JOINS.indexOf("arcMiddle");
/** Bounds the work on an arc whose radius dwarfs the tolerance. */
const MOST_CHORDS_PER_TURN = 1440;
const LEAST_CHORDS_PER_TURN = 36;

/** Null when the three lie on a line. It works from the first, so that long coordinates lose no digits. */
export function arcThrough(from: Spot, middle: Spot, to: Spot): Arc | null {
  const [ax, ay] = [middle.east - from.east, middle.north - from.north];
  const [bx, by] = [to.east - from.east, to.north - from.north];
  const [aa, bb, cross] = [ax * ax + ay * ay, bx * bx + by * by, ax * by - ay * bx];
  if (!(Math.abs(cross) > 1e-9 * Math.sqrt(aa * bb))) return null;
  const [cx, cy] = [(by * aa - ay * bb) / (2 * cross), (ax * bb - bx * aa) / (2 * cross)];
  const start = Math.atan2(-cy, -cx);
  const anticlockwise = (Math.atan2(by - cy, bx - cx) - start + TURN) % TURN;
  return {
    centre: { east: from.east + cx, north: from.north + cy },
    radius: Math.hypot(cx, cy),
    start,
    sweep: cross > 0 ? anticlockwise : anticlockwise - TURN,
  };
}

export function spotOnArc({ centre, radius, start, sweep }: Arc, fraction: number): Spot {
  const angle = start + sweep * fraction;
  return { east: centre.east + radius * Math.cos(angle), north: centre.north + radius * Math.sin(angle) };
}

/** How many equal chords keep within `tolerance` of the arc. */
export function chordCount({ radius, sweep }: Arc, tolerance: number, mostPerTurn = MOST_CHORDS_PER_TURN): number {
  const perTurn = Math.PI / Math.acos(Math.max(1 - tolerance / radius, 0));
  const bounded = Math.min(Math.max(perTurn, LEAST_CHORDS_PER_TURN), mostPerTurn);
  return Math.max(Math.ceil((bounded * Math.abs(sweep)) / TURN), 1);
}

/**
 * The same rows with every arc as chords, within `tolerance` in the table's own coordinates. Every stored vertex stays,
 * and heights run evenly between them. A table without arcs is returned as it is.
 */
export function flattenArcs(
  table: FeatureTable,
  tolerance: number,
  coordinates: "grid" | "geographic",
  mostPerTurn?: number,
): FeatureTable {
  if (!table.joins.includes(ARC_MIDDLE)) return table;
  const { north, east, height, decimals, joins, vertexStarts } = table;
  const builder = new FeatureTableBuilder([], north.length * 2);

  function addChords(middle: number, half: 0 | 1): void {
    // A degree of longitude is shorter than one of latitude.
    const scale = coordinates === "grid" ? 1 : Math.cos((north[middle]! * Math.PI) / 180);
    const spot = (at: number) => ({ north: north[at]!, east: east[at]! * scale });
    const arc = arcThrough(spot(middle - 1), spot(middle), spot(middle + 1));
    if (!arc) return;
    const angle = Math.atan2(north[middle]! - arc.centre.north, spot(middle).east - arc.centre.east);
    const sign = Math.sign(arc.sweep);
    const first = sign * ((sign * (angle - arc.start) + TURN) % TURN);
    const part = half === 0 ? { ...arc, sweep: first } : { ...arc, start: angle, sweep: arc.sweep - first };
    const [from, to] = [height[middle - 1 + half]!, height[middle + half]!];
    const count = chordCount(part, tolerance, mostPerTurn);
    for (let i = 1; i < count; i++) {
      const at = spotOnArc(part, i / count);
      builder.addVertex(at.north, at.east / scale, from + ((to - from) * i) / count, COMPUTED, COMPUTED, COMPUTED, 0);
    }
  }

  for (let row = 0; row < table.count; row++) {
    const [first, end] = [vertexStarts[row]!, vertexStarts[row + 1]!];
    for (let at = first; at < end; at++) {
      const isMiddle = joins[at] === ARC_MIDDLE;
      const isArc = isMiddle && at > first && at + 1 < end;
      if (isArc) addChords(at, 0);
      const places = [decimals[at * 3]!, decimals[at * 3 + 1]!, decimals[at * 3 + 2]!] as const;
      builder.addVertex(north[at]!, east[at]!, height[at]!, ...places, isMiddle ? 0 : joins[at]!);
      if (isArc) addChords(at, 1);
    }
    builder.endFeature("line", "", "");
  }
  const { ids, shapes, names, codes, attributes, looks } = table;
  return { ...builder.finish(), ids, shapes, names, codes, attributes, looks };
}
