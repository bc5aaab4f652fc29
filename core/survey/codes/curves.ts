import { arcThrough, type Spot } from "#core/survey/arcs.ts";
import type { Vertex } from "#core/survey/features.ts";
import type { Shot } from "./strings.ts";

/** A curve that turns further than this between two shots is a mistake in the marks. */
const MOST_TURN = Math.PI;

const headingOf = (from: Spot, to: Spot) => Math.atan2(to.north - from.north, to.east - from.east);
const signed = (angle: number) => Math.atan2(Math.sin(angle), Math.cos(angle));

/** The middle of the arc that leaves `from` along `heading` and reaches `to`. */
function middleOfTangentArc(from: Vertex, to: Vertex, heading: number): Vertex | null {
  const half = signed(headingOf(from, to) - heading);
  if (!(Math.abs(half) > 1e-6 && Math.abs(2 * half) <= MOST_TURN)) return null;
  const rise = Math.tan(half / 2) / 2;
  const [east, north] = [to.east - from.east, to.north - from.north];
  return {
    east: from.east + east / 2 + north * rise,
    north: from.north + north / 2 - east * rise,
    height: from.height === null || to.height === null ? null : (from.height + to.height) / 2,
    join: "arcMiddle",
  };
}

/** Where the line so far points at its end. */
function lastHeading(line: Vertex[]): number | null {
  const [before, middle, last] = [line.at(-3), line.at(-2), line.at(-1)!];
  if (!middle) return null;
  const arc = middle.join === "arcMiddle" && arcThrough(before!, middle, last);
  return arc ? arc.start + arc.sweep + (Math.sign(arc.sweep) * Math.PI) / 2 : headingOf(middle, last);
}

/** The last shot of the curve that starts at `start`. With no end mark, a curve is three shots. */
function curveEnd(shots: Shot[], start: number): number {
  for (let at = start + 1; at < shots.length; at++) {
    if (shots[at]!.marks.has("arcEnd")) return at;
    if (shots[at]!.marks.has("arcStart")) return Math.min(at, start + 2);
  }
  return Math.min(start + 2, shots.length - 1);
}

/**
 * A line through every shot, on a plane whose axes have one unit. Within a curve each three shots make an arc, and a
 * last pair makes one that is tangent to what came before. `straight` has the rows of marks that gave no curve.
 */
export function curveThrough(shots: Shot[], vertices: Vertex[]): { line: Vertex[]; straight: number[] } {
  const [line, straight] = [[vertices[0]!], [] as number[]];
  for (let at = 0; at < shots.length - 1;) {
    if (!shots[at]!.marks.has("arcStart")) {
      line.push(vertices[++at]!);
      if (shots[at]!.marks.has("arcEnd")) straight.push(shots[at]!.row);
      continue;
    }
    const end = curveEnd(shots, at);
    for (; at + 2 <= end; at += 2) {
      const [middle, to] = [vertices[at + 1]!, vertices[at + 2]!];
      const arc = arcThrough(vertices[at]!, middle, to);
      const isSound = arc !== null && Math.abs(arc.sweep) <= 1.5 * MOST_TURN;
      if (arc && !isSound) straight.push(shots[at]!.row);
      line.push(isSound ? { ...middle, join: "arcMiddle" } : middle, to);
    }
    if (at === end) continue;
    const heading = lastHeading(line);
    const middle = heading === null ? null : middleOfTangentArc(vertices[at]!, vertices[end]!, heading);
    if (!middle) straight.push(shots[at]!.row);
    line.push(...(middle ? [middle] : []), vertices[(at = end)]!);
  }
  return { line, straight };
}

/** Sharper than a building's corner. */
const SHARP_TURN = (110 * Math.PI) / 180;

/** Whether a line turns sharply at a third of its shots, as one does that joins two edges shot in turn. */
export function doublesBack(spots: Spot[]): boolean {
  const headings = spots.slice(1).map((to, i) => headingOf(spots[i]!, to));
  const sharp = headings.slice(1).filter((heading, i) => Math.abs(signed(heading - headings[i]!)) > SHARP_TURN).length;
  return sharp >= Math.max(3, spots.length / 3);
}
