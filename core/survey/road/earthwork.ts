import { Refusal } from "#core/geodesy/refusal.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { drape } from "#core/survey/surface/drape.ts";
import type { Tin } from "#core/survey/surface/tin.ts";
import type { Design } from "./design.ts";
import { beside, poseAlong } from "./element.ts";
import { elevationAt } from "./profile.ts";
import { type Section, sectionAt, type Side, SIDES, type SlopeKind } from "./sections.ts";
import { stakeList, type StakeOrder } from "./stake-list.ts";
import type { Station } from "./stations.ts";

/** An offset from the centre line, positive to the right, and a height. */
export type Across = [offset: number, height: number];

/** Where a side slope meets the ground. */
interface SlopeStake extends Spot {
  offset: number;
  height: number;
  kind: SlopeKind;
}

export interface CrossSection {
  ground: Across[];
  /** From one slope stake to the other. Null where the design is lacking, or a slope never meets the ground. */
  formation: Across[] | null;
  stakes: Partial<Record<Side, SlopeStake>>;
  cutArea: number;
  fillArea: number;
}

/** How far a side slope is followed, in metres. */
const REACH = 150;
const MOST_SECTIONS = 5000;

/** NaN in a gap, or past either end. */
function heightIn(line: Across[], offset: number): number {
  const at = line.findIndex(([own]) => own >= offset - 1e-6);
  const [before, after] = [line[at - 1], line[at]];
  if (after && Math.abs(after[0] - offset) <= 1e-6) return after[1];
  return before && after ? before[1] + ((after[1] - before[1]) * (offset - before[0])) / (after[0] - before[0]) : NaN;
}

export const clippedTo = (line: Across[], from: number, to: number): Across[] => [
  [from, heightIn(line, from)],
  ...line.filter(([offset]) => offset > from && offset < to),
  [to, heightIn(line, to)],
];

/** `ground` runs outwards, from the centre line. A template with no slope of the kind needed ends in a wall. */
function catchOf(
  ground: Across[],
  [out, edge]: Across,
  section: Section,
): (Pick<SlopeStake, "kind"> & { at: Across }) | null {
  const level = heightIn(ground, out);
  if (Number.isNaN(level)) return null;
  const kind = level > edge ? "cut" : "fill";
  const ratio = section[kind];
  if (!ratio || level === edge) return { kind, at: [out, level] };
  const gapAt = ([offset, height]: Across) => height - edge - ((kind === "cut" ? 1 : -1) * (offset - out)) / ratio;
  let before: Across = [out, level];
  for (const next of ground.filter(([offset]) => offset > out)) {
    if (Number.isNaN(next[1])) return null;
    const share = gapAt(before) / (gapAt(before) - gapAt(next));
    if (gapAt(before) * gapAt(next) <= 0)
      return { kind, at: [before[0] + share * (next[0] - before[0]), before[1] + share * (next[1] - before[1])] };
    before = next;
  }
  return null;
}

function areasBetween(ground: Across[], formation: Across[]): Pick<CrossSection, "cutArea" | "fillArea"> {
  let [cutArea, fillArea] = [0, 0];
  for (const [nth, to] of formation.slice(1).entries()) {
    const from = formation[nth]!;
    if (to[0] - from[0] < 1e-9) continue;
    const offsets = [
      from[0],
      ...ground.map(([offset]) => offset).filter((offset) => offset > from[0] && offset < to[0]),
      to[0],
    ];
    const depths = offsets.map(
      (offset) => heightIn(ground, offset) - from[1] - ((to[1] - from[1]) * (offset - from[0])) / (to[0] - from[0]),
    );
    for (let at = 1; at < offsets.length; at++) {
      const [a, b, width] = [depths[at - 1]!, depths[at]!, offsets[at]! - offsets[at - 1]!];
      const above =
        a * b < 0 ? (width * Math.max(a, b) ** 2) / (2 * Math.abs(a - b)) : (width * Math.max(a + b, 0)) / 2;
      cutArea += above;
      fillArea += above - (width * (a + b)) / 2;
    }
  }
  return { cutArea, fillArea };
}

/** The ground across the road, and the formation on it: the design less the pavement's depth. Areas are NaN where unknown. */
export function crossSectionAt(
  { elements, profile, sections, unit }: Design,
  tin: Tin,
  along: number,
  depth = 0,
): CrossSection {
  const [pose, reach] = [poseAlong(elements, along), unit === "metre" ? REACH : 3 * REACH];
  const ground = drape(tin, [beside(pose, -reach), beside(pose, reach)]).map((place): Across => [
    place.along - reach,
    place.height,
  ]);
  const [elevation, section] = [elevationAt(profile, along), sections.isWhole ? sectionAt(sections, along) : null];
  const unknown = { ground, formation: null, stakes: {}, cutArea: NaN, fillArea: NaN };
  if (elevation === null || !section) return unknown;
  const stakes: CrossSection["stakes"] = {};
  const [left, right] = SIDES.map((side) => {
    const sign = side === "left" ? -1 : 1;
    const own = section[side].map(({ out, rise }): Across => [out, elevation - depth + rise]);
    const outwards = ground.map(([offset, height]): Across => [sign * offset, height]);
    const found = catchOf(sign < 0 ? outwards.reverse() : outwards, own.at(-1)!, section);
    if (!found) return null;
    const [out, height] = found.at;
    stakes[side] = { ...beside(pose, sign * out), offset: sign * out, height, kind: found.kind };
    return [...own, found.at].map(([offset, level]): Across => [sign * offset, level]);
  });
  if (!left || !right) return { ...unknown, stakes };
  const formation = [...left.reverse(), ...right];
  const hasGap = ground.some(
    ([offset, height]) => Number.isNaN(height) && offset > formation[0]![0] && offset < formation.at(-1)![0],
  );
  return hasGap ? { ...unknown, stakes } : { ground, formation, stakes, ...areasBetween(ground, formation) };
}

export interface EarthworkRow extends Omit<CrossSection, "ground" | "formation"> {
  along: number;
  station: Station;
  /** From the row before. NaN where either section is unknown. */
  cut: number;
  fill: number;
}

/** By the mean of end areas, at an interval and at the main points. `unknown` is the length for which there is no figure. */
export function earthworkOf(design: Design, tin: Tin, order: Pick<StakeOrder, "interval" | "from" | "to">, depth = 0) {
  const stops = stakeList(design, { ...order, offsets: [0] }, {});
  if (stops.length > MOST_SECTIONS) throw new Refusal("road.tooManyStakes", { limit: MOST_SECTIONS });
  const [rows, total] = [[] as EarthworkRow[], { cut: 0, fill: 0, unknown: 0 }];
  for (const { along, station } of stops) {
    const { stakes, cutArea, fillArea } = crossSectionAt(design, tin, along, depth);
    const last = rows.at(-1) ?? { along, cutArea, fillArea };
    const length = along - last.along;
    const [cut, fill] = [(length * (last.cutArea + cutArea)) / 2, (length * (last.fillArea + fillArea)) / 2];
    rows.push({ along, station, stakes, cutArea, fillArea, cut, fill });
    if (Number.isNaN(cut)) total.unknown += length;
    else [total.cut, total.fill] = [total.cut + cut, total.fill + fill];
  }
  return { rows, ...total };
}
