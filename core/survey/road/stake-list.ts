import { Refusal, type TextParams } from "#core/geodesy/refusal.ts";
import { typedAs } from "#core/survey/drawing/typed-form.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { COMPUTED, type FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { angleText } from "./audit.ts";
import type { Design } from "./design.ts";
import { mainPointsOf } from "./main-points.ts";
import { ROAD_LIMITS } from "./road.ts";
import { sectionAt } from "./sections.ts";
import { type Heights, type Stake, stakeAt } from "./stake.ts";
import type { Station } from "./stations.ts";

/** Gives the text of `notes.road.<key>`. */
export type Say = (key: string, params?: TextParams) => string;

export interface StakeOrder {
  interval: number;
  /** Positive to the right. */
  offsets: number[];
  /** Also every corner of the cross-section, which follows the widening. */
  edges?: boolean;
  /** Left out: with them. */
  mainPoints?: boolean;
  from?: Station;
  to?: Station;
}

export type ListedStake = Stake & { station: Station; name: string; mainPoint: string };

/** Two stations this near are one stake, and would print alike. */
const SAME = 0.0005;

/** The distances along the road between which to work. */
export function rangeOf({ chainage, length }: Design, { from, to }: Pick<StakeOrder, "from" | "to">): [number, number] {
  const [start, end] = [from ? chainage.along(from) : 0, to ? chainage.along(to) : length];
  if (start > end) throw new Refusal("road.rangeBackwards");
  return [start, end];
}

function stopsOf(design: Design, order: StakeOrder) {
  const { chainage } = design;
  const [start, end] = rangeOf(design, order);
  if (((end - start) / order.interval) * Math.max(order.offsets.length, 1) > ROAD_LIMITS.stakes)
    throw new Refusal("road.tooManyStakes", { limit: ROAD_LIMITS.stakes });
  const main = order.mainPoints === false ? [] : mainPointsOf(design);
  const all = [
    ...Array.from(chainage.multiples(order.interval, start, end), ({ along, stretch }) => ({
      along,
      station: chainage.stationIn(stretch - 1, along),
      name: "",
    })),
    ...[...main, { along: start, name: "" }, { along: end, name: "" }]
      .filter(({ along }) => along >= start - SAME && along <= end + SAME)
      .map(({ along, name }) => ({ along, station: chainage.stationAt(along), name })),
  ].sort((a, b) => a.along - b.along);
  const stops: typeof all = [];
  for (const stop of all) {
    const last = stops.at(-1);
    if (last && stop.along - last.along < SAME) last.name = `${last.name} ${stop.name}`.trim();
    else stops.push(stop);
  }
  return stops;
}

function edgesAt({ sections }: Design, along: number): number[] {
  const section = sections.isWhole && sectionAt(sections, along);
  return section ? [...section.left.map(({ out }) => -out), ...section.right.map(({ out }) => out)] : [];
}

/** By station, and then from left to right. A name, such as K1+200L3.5, has no blank and no comma. */
export function stakeList(design: Design, order: StakeOrder, heights: Heights): ListedStake[] {
  const stakes: ListedStake[] = [];
  for (const { along, station, name: mainPoint } of stopsOf(design, order)) {
    const label = design.chainage.write(station, { places: 3, trimmed: true, decimalPoint: true });
    const offsets = [...order.offsets, ...(order.edges ? edgesAt(design, along) : [])].sort((a, b) => a - b);
    for (const [at, offset] of offsets.entries()) {
      if (offset - (offsets[at - 1] ?? -Infinity) < SAME) continue;
      const side = offset === 0 ? "" : `${offset < 0 ? "L" : "R"}${typedAs(Math.abs(offset), 3)}`;
      stakes.push({ ...stakeAt(design, along, offset + 0, heights), station, name: label + side, mainPoint });
    }
    if (stakes.length > ROAD_LIMITS.stakes) throw new Refusal("road.tooManyStakes", { limit: ROAD_LIMITS.stakes });
  }
  return stakes;
}

/** A height that is only the centre line's, at a point that is not on it. */
export const isBorrowed = ({ basis, offset }: Pick<Stake, "basis" | "offset">): boolean =>
  basis === "centre" && Math.abs(offset) >= SAME;

/** As points. A centre-line height at an offset says so in its code too, since most point formats have no more columns. */
export function stakeTable(design: Design, stakes: ListedStake[], say: Say, depth = 0): FeatureTable {
  const builder = new FeatureTableBuilder(
    ["station", "offset", "azimuth", "basis"].map((key) => say(`heading.${key}`)),
  );
  for (const stake of stakes) {
    const { name, mainPoint, north, east, height, station, offset, azimuth, basis } = stake;
    const code = [mainPoint, isBorrowed(stake) && say("borrowedCode")].filter(Boolean).join(" ");
    const values = [
      design.chainage.write(station, { places: 3, decimalPoint: true }),
      offset.toFixed(3),
      angleText(azimuth),
      say(`basis.${basis}`) + (depth > 0 && height !== null ? ` − ${depth.toFixed(3)}` : ""),
    ];
    builder.addPoint(name, code, north, east, height ?? NaN, COMPUTED, COMPUTED, COMPUTED, values);
  }
  return builder.finish();
}

/** How many stakes have no height, by cause, and how many only the centre line's. */
export function heightNotes(stakes: Pick<Stake, "basis" | "offset" | "height">[]): Note[] {
  const counts = new Map<string, number>();
  for (const stake of stakes) {
    if (stake.height === null || isBorrowed(stake)) counts.set(stake.basis, (counts.get(stake.basis) ?? 0) + 1);
  }
  return [...counts].map(([basis, number]) => ({ code: `road.tally.${basis}`, level: "warning", params: { number } }));
}
