import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { carrierOf, type Origin } from "#core/survey/surface/carry.ts";
import { levelerOf, type Tin } from "#core/survey/surface/tin.ts";
import { textAt } from "#core/survey/text-column.ts";
import type { Design } from "./design.ts";
import { locatorOf } from "./locate.ts";
import type { Road } from "./road.ts";
import { type Basis, designHeight, type Heights, type Lack, locatorOfDesign } from "./stake.ts";
import { heightNotes, rangeOf, type StakeOrder } from "./stake-list.ts";

/** `cut` is too high and `fill` too low. */
export const OUTCOMES = ["cut", "fill", "within", "unjudged", "away"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Criteria extends Pick<StakeOrder, "from" | "to"> {
  /** How far above and below the design a point may lie, in the road's unit. */
  above: number;
  below: number;
  /** Points further from the centre line are not judged. */
  reach: number;
}

/** A surveyed point, in the road's system. */
export interface Shot {
  row: number;
  name: string;
  code: string;
  north: number;
  east: number;
  measured: number | null;
  /** NaN for a point that lies off either end. */
  along: number;
  offset: number;
  height: number | null;
  basis: Basis | Lack | "offEnd" | "tooFar";
  /** Measured less design: positive is cut. */
  difference: number | null;
  outcome: Outcome;
}

export interface AsBuilt {
  /** By station. */
  shots: Shot[];
  counts: Record<Outcome, number>;
  /** Of those that were judged. */
  spread: { mean: number; rms: number; highest: Shot; lowest: Shot } | null;
  notes: Note[];
}

/** A section that is shot at the very end of a road falls this far either side of it, in metres. */
const END_SLACK = 0.05;
const NOISE = 1e-7;
const POINT = SHAPES.indexOf("point");

/** A design surface's heights, in a road's system. */
export function surfaceUnder(road: Pick<Road, "system" | "unit">, tin: Tin, system: CoordinateSystem | null) {
  const { carry, notes } = carrierOf({ system, unit: tin.unit }, road);
  return { surface: levelerOf(carry(tin)), notes };
}

function spreadOf(judged: Shot[]): AsBuilt["spread"] {
  if (judged.length === 0) return null;
  const meanOf = (power: number) =>
    judged.reduce((sum, { difference }) => sum + difference! ** power, 0) / judged.length;
  const extreme = (sign: number) =>
    judged.reduce((best, shot) => (sign * shot.difference! > sign * best.difference! ? shot : best));
  return { mean: meanOf(1), rms: Math.sqrt(meanOf(2)), highest: extreme(1), lowest: extreme(-1) };
}

/** Gives each point of a layer its station, offset and cut or fill. Points that the RTK review rejected are left out. */
export function checkAsBuilt(
  design: Design,
  layer: Origin & { table: FeatureTable },
  criteria: Criteria,
  heights: Heights,
): AsBuilt {
  const { table } = layer;
  const { carry, notes: remarks } = carrierOf(layer, design.road);
  const { north, east, height } = carry(table);
  const [from, to] = rangeOf(design, criteria);
  if (from === to) throw new Refusal("road.rangeBackwards");
  const locator = (criteria.from ?? criteria.to) ? locatorOf(design.elements, from, to) : locatorOfDesign(design);
  const [rejected, slack] = [rejectedRows(table), design.unit === "metre" ? END_SLACK : END_SLACK * 3];
  const shots: Shot[] = [];
  let others = 0;
  for (let row = 0; row < table.count; row++) {
    if (table.shapes[row] !== POINT) others++;
    if (table.shapes[row] !== POINT || rejected.has(row)) continue;
    for (let at = table.vertexStarts[row]!; at < table.vertexStarts[row + 1]!; at++) {
      const spot = { north: north[at]!, east: east[at]! };
      const measured = Number.isNaN(height[at]) ? null : height[at]!;
      const location = Number.isNaN(spot.north) ? null : locator(spot);
      const isOn = location !== null && location.beyond <= slack;
      const isNear = isOn && Math.abs(location.offset) <= criteria.reach;
      const level = isNear ? designHeight(design, location, spot, heights, measured ?? undefined) : null;
      const difference = measured !== null && level && level.height !== null ? measured - level.height : null;
      const verdict =
        difference === null
          ? "unjudged"
          : difference > criteria.above + NOISE
            ? "cut"
            : difference < -criteria.below - NOISE
              ? "fill"
              : "within";
      shots.push({
        row,
        name: textAt(table.names, row),
        code: textAt(table.codes, row),
        north: spot.north,
        east: spot.east,
        measured,
        along: isOn ? location.along : NaN,
        offset: isOn ? location.offset : NaN,
        height: level?.height ?? null,
        basis: level?.basis ?? (isOn ? "tooFar" : "offEnd"),
        difference,
        outcome: isNear ? verdict : "away",
      });
    }
  }
  const order = ({ along }: Shot) => (Number.isNaN(along) ? Number.MAX_VALUE : along);
  shots.sort((a, b) => order(a) - order(b));

  const counts = { cut: 0, fill: 0, within: 0, unjudged: 0, away: 0 };
  for (const { outcome } of shots) counts[outcome]++;
  const near = shots.filter(({ outcome }) => outcome !== "away") as (Shot & { basis: Basis | Lack })[];
  const tallied = (code: string, number: number): Note[] =>
    number > 0 ? [{ code: `road.tally.${code}`, level: "info", params: { number } }] : [];
  const notes = [
    ...remarks,
    ...heightNotes(near),
    ...tallied("unlevelled", near.filter(({ measured }) => measured === null).length),
    ...tallied("rejected", rejected.size),
    ...tallied("notPoints", others),
  ];
  return { shots, counts, spread: spreadOf(shots.filter(({ difference }) => difference !== null)), notes };
}
