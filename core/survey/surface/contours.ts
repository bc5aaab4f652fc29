import { Refusal } from "#core/geodesy/refusal.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { rounded } from "#core/survey/drawing/space.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { COMPUTED, type FeatureTable } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";
import { rangeIn, type Tin } from "./tin.ts";

export const CONTOUR_COLOUR = "#b0753b";

const LOOKS = {
  minor: { group: "CONTOUR-MINOR", weight: 0.13, colour: CONTOUR_COLOUR },
  major: { group: "CONTOUR-MAJOR", weight: 0.35, colour: "#8a5220" },
  label: { group: "CONTOUR-LABEL", colour: "#8a5220", align: "centre" },
} satisfies Record<string, Look>;

const MOST_VERTICES = 4_000_000;
/** Every fifth is drawn heavier, and labelled. */
const MAJOR_EVERY = 5;

/** For each level, the edges that it crosses in each face: in by one and out by another, uphill on its left. */
function crossingsOf({ east, north, height, faces }: Tin, interval: number): Map<number, Map<number, number>> {
  const levels = new Map<number, Map<number, number>>();
  const keyOf = (a: number, b: number) => Math.min(a, b) * height.length + Math.max(a, b);
  let count = 0;
  for (let at = 0; at < faces.length; at += 3) {
    const [a, b, c] = [faces[at]!, faces[at + 1]!, faces[at + 2]!];
    const isAnticlockwise =
      (east[b]! - east[a]!) * (north[c]! - north[a]!) > (east[c]! - east[a]!) * (north[b]! - north[a]!);
    const [low, high] = [Math.min(height[a]!, height[b]!, height[c]!), Math.max(height[a]!, height[b]!, height[c]!)];
    for (let step = Math.floor(low / interval); step <= high / interval + 1e-9; step++) {
      const level = rounded(step * interval, 9);
      // A vertex at the very level counts as above it, so that every face is crossed twice or not at all.
      if (!(low < level && high >= level)) continue;
      if (++count > MOST_VERTICES) throw new Refusal("terrain.tooManyContours", { limit: MOST_VERTICES });
      const corners = isAnticlockwise ? [a, b, c, a] : [a, c, b, a];
      let [entry, exit] = [0, 0];
      for (let nth = 0; nth < 3; nth++) {
        const [from, to] = [corners[nth]!, corners[nth + 1]!];
        if (height[from]! >= level && height[to]! < level) entry = keyOf(from, to);
        if (height[from]! < level && height[to]! >= level) exit = keyOf(from, to);
      }
      (levels.get(step) ?? levels.set(step, new Map()).get(step)!).set(entry, exit);
    }
  }
  return levels;
}

function* linesOf({ east, north, height }: Tin, level: number, onward: Map<number, number>): Generator<Spot[]> {
  const exits = new Set(onward.values());
  // Lines that begin at the surface's edge come first. What is left of the rest are rings.
  for (const start of [...onward.keys()].sort((a, b) => Number(exits.has(a)) - Number(exits.has(b)))) {
    const line: Spot[] = [];
    for (let edge: number | undefined = onward.has(start) ? start : undefined; edge !== undefined;) {
      const [a, b] = [Math.floor(edge / height.length), edge % height.length];
      const share = (level - height[a]!) / (height[b]! - height[a]!);
      const spot = {
        east: east[a]! + share * (east[b]! - east[a]!),
        north: north[a]! + share * (north[b]! - north[a]!),
      };
      if (!(line.length > 0 && Math.hypot(spot.east - line.at(-1)!.east, spot.north - line.at(-1)!.north) < 1e-7))
        line.push(spot);
      const next = onward.get(edge);
      onward.delete(edge);
      edge = next;
    }
    if (line.length > 1) yield line;
  }
}

/** Gives a label its place, unless another lies within `reach` of it. */
function placer(reach: number): (spot: Spot) => boolean {
  const cells = new Map<string, Spot[]>();
  return (spot) => {
    const keyAt = (across: number, up: number) =>
      `${Math.floor(spot.east / reach) + across} ${Math.floor(spot.north / reach) + up}`;
    const near = [-1, 0, 1].flatMap((across) => [-1, 0, 1].flatMap((up) => cells.get(keyAt(across, up)) ?? []));
    if (near.some(({ east, north }) => Math.hypot(east - spot.east, north - spot.north) < reach)) return false;
    cells.set(keyAt(0, 0), [...(cells.get(keyAt(0, 0)) ?? []), spot]);
    return true;
  };
}

/** Along a line, one for every `spacing` where there is room, and never upside down. Each is a text's two vertices. */
function* labelsOn(
  line: Spot[],
  size: number,
  spacing: number,
  place: (spot: Spot) => boolean,
): Generator<[Spot, Spot]> {
  const alongs = [0];
  for (const [at, to] of line.slice(1).entries())
    alongs.push(alongs[at]! + Math.hypot(to.east - line[at]!.east, to.north - line[at]!.north));
  const length = alongs.at(-1)!;
  const count = length < 12 * size ? 0 : Math.ceil(length / spacing);
  function spotAt(along: number): Spot {
    const at = alongs.findIndex((each) => each > along);
    const [from, to, share] = [line[at - 1]!, line[at]!, (along - alongs[at - 1]!) / (alongs[at]! - alongs[at - 1]!)];
    return { east: from.east + share * (to.east - from.east), north: from.north + share * (to.north - from.north) };
  }
  for (let nth = 0; nth < count; nth++) {
    const along = [0.5, 0.35, 0.65, 0.2, 0.8]
      .map((share) => (length * (nth + share)) / count)
      .find((each) => place(spotAt(each)));
    if (along === undefined) continue;
    const [before, spot, after] = [-2, 0, 2].map((by) => spotAt(along + by * size)) as [Spot, Spot, Spot];
    const slope = Math.atan((after.north - before.north) / (after.east - before.east)) || 0;
    const up = (by: number) => ({
      east: spot.east - by * size * Math.sin(slope),
      north: spot.north + by * size * Math.cos(slope),
    });
    yield [up(0.2), up(1.2)];
  }
}

/** Straight across each face, so they are as true as the surface. Left out, `letterSize` suits a plan of the whole. */
export function contoursOf(tin: Tin, interval: number, letterSize?: number): FeatureTable {
  const [west, south, east, north] = boundsOf(tin)!;
  const size = letterSize ?? Math.max(east - west, north - south) / 110;
  const builder = new FeatureTableBuilder([]);
  builder.addColumn("Elevation", "number");
  const [levels, place] = [crossingsOf(tin, interval), placer(5 * size)];
  const [low, high] = rangeIn(tin.height);
  if (levels.size === 0) throw new Refusal("terrain.noContours", { low: low.toFixed(3), high: high.toFixed(3) });
  for (const [step, onward] of [...levels].sort(([a], [b]) => a - b)) {
    const [level, isMajor] = [rounded(step * interval, 9), step % MAJOR_EVERY === 0];
    const add = (spots: Spot[]) =>
      spots.forEach((spot) => builder.addVertex(spot.north, spot.east, level, COMPUTED, COMPUTED, COMPUTED, 0));
    for (const line of linesOf(tin, level, onward)) {
      add(line);
      builder.endFeature("line", "", "", [String(level)], isMajor ? LOOKS.major : LOOKS.minor);
      for (const label of isMajor || levels.size < 2 * MAJOR_EVERY ? labelsOn(line, size, 60 * size, place) : []) {
        add(label);
        builder.endFeature("text", String(level), "", [String(level)], LOOKS.label);
      }
    }
  }
  return builder.finish();
}
