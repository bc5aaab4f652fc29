import type { Parsed } from "#core/formats/gather.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { geodesicDistance } from "#core/geodesy/distance.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { Fix } from "#core/survey/import-review.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { quantile } from "#core/survey/strays.ts";
import { unitsMeant } from "./choose-system.ts";
import { fixesFor, fixOf, type Orders, suggestionsFor } from "./fixes.ts";
import { describeLanding, isClearlyCloser, landingOf } from "./landing.ts";
import { systemNamed } from "./named-system.ts";
import type { Trials } from "./trials.ts";

export interface Doubt {
  questions?: Note[];
  fixes?: Fix[];
  notes?: Note[];
}

/** More than a published datum shift is out by, and less than a wrong datum or zone costs. */
export const TWIN_TOLERANCE_METRES = 20;
/** The two feet are 2 parts in a million apart, which shows only against degrees on the very same datum. */
const SAME_POINT_METRES = 0.05;
export const TWIN_POINTS = 100;

export async function missingSystem(trials: Trials, orders: Orders): Promise<Doubt> {
  return { questions: [{ code: "systemNeeded", level: "warning" }], fixes: await suggestionsFor(trials, orders) };
}

export async function badLanding(
  trials: Trials,
  { table }: Parsed,
  system: CoordinateSystem,
  orders: Orders,
): Promise<Doubt> {
  const landing = landingOf(table, system, trials.sites);
  const isGrid = system.kind === "projected";
  const mayBePacked = trials.reading.alternatives.packed && trials.hasSites;
  if (landing.verdict === "well" && !mayBePacked) return {};

  const fixes = await fixesFor(trials, system, landing, orders);
  const notes = [describeLanding(landing, system)];
  if (fixes.length > 0) return { questions: notes, fixes };
  if (isGrid) return { questions: notes, fixes: await suggestionsFor(trials, orders) };
  // Degrees say where they are. With no other reading in sight, they are simply somewhere else.
  return landing.verdict === "well" ? {} : { notes };
}

/** Valid dd.mmss throughout is asked about, unless the project shows that degrees are meant. */
export async function doubtfulNotation(trials: Trials, system: CoordinateSystem, { current }: Orders): Promise<Doubt> {
  const { notationDoubt, alternatives } = trials.reading;
  if (!notationDoubt) return {};
  const packed = { ...current, ...alternatives.packed };
  const [asDegrees, asPacked] = [await trials.landing(system, current), await trials.landing(system, packed)];
  // Where dd.mmss is what reaches the project, the landing has its own question and fix.
  if (isClearlyCloser(asDegrees, asPacked)) return {};
  const fixes = isClearlyCloser(asPacked, asDegrees) ? [] : [fixOf(trials, ["suggestPacked", system, packed])];
  return { questions: [notationDoubt], fixes };
}

/** For a file that gave no point: the headings of latitude and longitude may be the wrong way round. */
export async function swapThatReads(trials: Trials, system: CoordinateSystem | undefined): Promise<Fix[]> {
  const { swapped } = trials.reading.alternatives;
  if (!system || !swapped || (await trials.preview(swapped)).table.count === 0) return [];
  return [fixOf(trials, ["suggestSwap", system, swapped])];
}

/** A unit in a heading that is not the system's. */
export function contradictedUnit(trials: Trials, system: CoordinateSystem, { current }: Orders): Doubt {
  const { grid } = trials.reading.declaredUnits ?? {};
  if (grid && !unitsMeant(grid).includes(system.unit)) {
    return {
      questions: [{ code: "gridUnitDiffers", level: "warning", params: { system: system.name } }],
      fixes: unitsMeant(grid).map((unit) => fixOf(trials, ["suggestUnit", withUnit(system, unit), current])),
    };
  }
  return {};
}

/** Degrees say nothing of the heights' unit, so where the work or the file's own grid is in feet, metres are a guess. */
export function unstatedHeightUnit(
  trials: Trials,
  { table }: Parsed,
  system: CoordinateSystem,
  { current }: Orders,
  workUnit: LengthUnit = "metre",
): Doubt {
  const { declaredUnits, impliesFeet } = trials.reading;
  if (system.kind !== "geographic" || system.unit !== "metre" || declaredUnits?.height) return {};
  const units = workUnit === "metre" ? (impliesFeet ? unitsMeant("feet") : []) : [workUnit];
  if (units.length === 0 || table.height.every(Number.isNaN)) return {};
  return {
    questions: [{ code: impliesFeet ? "heightUnitDiffers" : "heightUnitUnknown", level: "warning" }],
    fixes: units.map((unit) => fixOf(trials, ["suggestHeightsInFeet", withUnit(system, unit), current])),
  };
}

/** Checks the system against the latitudes and longitudes that the file gives for the same points. */
export async function contradictedTwin(trials: Trials, system: CoordinateSystem, { current }: Orders): Promise<Doubt> {
  const twin = trials.reading.alternatives.geographicTwin;
  if (!twin) return {};
  const grid = await trials.preview(current);
  const named = await systemNamed(trials.reading.twinSystem, system);
  const degrees = named?.kind === "geographic" ? named : WGS84;
  const missUnder = async (settings: ReadSettings, tried: CoordinateSystem) => {
    const toDegrees = createTransform(tried, degrees);
    const { table, lines } = await trials.preview(settings);
    const misses = [...lines.subarray(0, TWIN_POINTS)].flatMap((line, row) => {
      const at = grid.lines.indexOf(line);
      const place =
        at >= 0 && toDegrees.point({ north: grid.table.north[at]!, east: grid.table.east[at]!, height: null });
      return place ? [geodesicDistance([place.east, place.north], [table.east[row]!, table.north[row]!])] : [];
    });
    return misses.length > 0 ? quantile(misses, 0.5) : Infinity;
  };

  const packed: ReadSettings = { ...twin, angles: "dd.mmss" };
  const [asDegrees, asPacked] = [await missUnder(twin, system), await missUnder(packed, system)];
  const miss = Math.min(asDegrees, asPacked);
  if (miss === Infinity) return {};
  const params = { system: system.name, metres: miss < 10 ? Number(miss.toFixed(2)) : Math.round(miss) };
  const questions: Note[] = [{ code: "gridDisagreesWithDegrees", level: "warning", params }];

  if (system.unit !== "metre" && miss > 2 * SAME_POINT_METRES) {
    const otherFoot = withUnit(system, system.unit === "foot" ? "us-foot" : "foot");
    if ((await missUnder(asPacked < asDegrees ? packed : twin, otherFoot)) < SAME_POINT_METRES)
      return { questions, fixes: [fixOf(trials, ["suggestOtherFoot", otherFoot, current])] };
  }
  if (miss <= TWIN_TOLERANCE_METRES) return {};
  // The notation is left out, so that it is detected afresh for these columns.
  return { questions, fixes: [fixOf(trials, ["suggestGeographicColumns", degrees, { ...twin, angles: undefined }])] };
}
