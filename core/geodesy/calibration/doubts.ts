import type { Remark } from "#core/geodesy/remark.ts";
import { planeSteps } from "./apply.ts";
import type { Calibration, GridPoint } from "./calibration.ts";
import { hasHeights, type Tie } from "./geometry.ts";
import { LEAST_PAIRS, leastHeights, type Model } from "./model.ts";
import { fitPlane } from "./similarities.ts";
import { centreOf, distanceOf, rmsOf, spreadOf } from "./spread.ts";
import { BLUNDER, type Suspect } from "./suspects.ts";

/** A UTM zone's edge on high ground comes near this. More is a wrong unit, projection or point. */
const USUAL_SCALE_ERROR = 0.001;
/** Control that is this narrow for its length holds a tilt poorly. */
const NARROW = 0.05;
/** No datum lies this many metres from WGS 84. */
const FARTHEST_DATUM = 5000;

function misfitOf(from: GridPoint[], to: GridPoint[]): number {
  const steps = planeSteps(fitPlane(from, to));
  return rmsOf(
    from.map(({ north, east }, i) => {
      const point = { x: east, y: north };
      steps.forward(point);
      return distanceOf({ north: point.y, east: point.x }, to[i]!);
    }),
  );
}

/** Whether the control is the mirror image of the shots, as when north and east are swapped. */
export function isMirrored(ties: Tie[]): boolean {
  if (ties.length < 3) return false;
  const shots = ties.map(({ projected }) => projected);
  const swapped = ties.map(({ north, east }) => ({ north: east, east: north }));
  const misfit = misfitOf(shots, ties);
  return misfit > 1 && misfitOf(shots, swapped) < misfit / 20;
}

/** `ties` are those in use. */
export function doubtsAbout(calibration: Calibration, ties: Tie[], model: Model, suspects: Suspect[]): Remark[] {
  const doubts: Remark[] = [];
  const warn = (code: string, params?: Remark["params"]) => doubts.push({ code, level: "warning", params });
  for (const { name, miss, in: part } of suspects)
    warn(part === "plan" ? "blunderInPlan" : "blunderInHeight", { name, metres: miss.toFixed(3) });
  const sizes = calibration.pairs
    .filter(({ used }) => used)
    .flatMap(({ residual: { north, east, height } }) => [Math.hypot(north, east), Math.abs(height ?? 0)]);
  if (suspects.length === 0 && Math.max(...sizes) > BLUNDER.metres)
    warn("residualsLarge", { metres: Math.max(...sizes).toFixed(3) });

  const levelled = ties.filter(hasHeights);
  if (ties.length === LEAST_PAIRS[model.method]) warn("noRedundancy");
  else if (levelled.length > 0 && levelled.length === leastHeights(model)) warn("noHeightRedundancy");
  if (leastHeights(model) > 1) {
    const { along, across } = spreadOf(levelled);
    if (across < NARROW * along) warn("controlNarrow");
  }

  const { scale } = calibration.plane ?? calibration.geocentric!;
  if (Math.abs(scale - 1) > USUAL_SCALE_ERROR) warn("calibrationScaleOdd", { scale: scale.toFixed(6) });
  const moved = distanceOf(centreOf(ties), centreOf(ties.map(({ projected }) => projected)));
  if (model.method === 7 && moved > FARTHEST_DATUM)
    warn("controlOffProjection", { kilometres: Math.round(moved / 1000) });
  return doubts;
}
