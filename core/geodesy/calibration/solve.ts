import { earthLinkOf } from "#core/geodesy/earth-link.ts";
import { separationAt } from "#core/geodesy/geoid.ts";
import { AREA_MARGIN_DEGREES, areaContains } from "#core/geodesy/known-systems.ts";
import { hasHeightModel, withRefinements } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Remark } from "#core/geodesy/remark.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { type Calibration, MOST_PAIRS, type Pair } from "./calibration.ts";
import { doubtsAbout, isMirrored } from "./doubts.ts";
import { cursorOf, fitTo, residualsIn } from "./fit.ts";
import { hasHeights, refuseCoincident, type Tie } from "./geometry.ts";
import { leastHeights, type Model } from "./model.ts";
import { outlineOf, rmsOf } from "./spread.ts";
import { type Suspect, suspectsAmong } from "./suspects.ts";

export interface Solution {
  /** In the unit of the grid that was calibrated, and under its name. */
  system: CoordinateSystem;
  calibration: Calibration;
  scale: number;
  /** Of the pairs in use, in metres. */
  rms: { horizontal: number; vertical: number | null };
  suspects: Suspect[];
  warnings: Remark[];
}

/** The grid in metres, without an earlier calibration or what this one replaces. */
function baseOf(grid: CoordinateSystem, model: Model): CoordinateSystem {
  const fitted = leastHeights(model) > 0 && grid.height.kind !== "orthometric";
  const height = fitted ? ({ kind: "orthometric", datum: null } as const) : grid.height;
  const shiftGrid = model.method === 4 ? grid.shiftGrid : undefined;
  return withRefinements({ ...grid, unit: "metre", epsg: null, height }, { calibration: undefined, shiftGrid });
}

function tiesOf(base: CoordinateSystem, pairs: Pair[]): Tie[] {
  const { fromEarth } = earthLinkOf(base);
  return pairs.map((pair) => {
    const { name, longitude, latitude } = pair;
    const point = cursorOf(pair);
    if (!fromEarth(point)) throw new Refusal("shotOutsideGrid", { name });
    if (base.geoid && hasHeights(pair) && Number.isNaN(separationAt(base.geoid, longitude, latitude)))
      throw new Refusal("shotOutsideGeoid", { name, geoid: base.geoid.name });
    return { ...pair, projected: { north: point.y, east: point.x } };
  });
}

/** Fits `grid` to control, over its geoid if it has one. The pairs' lengths are metres, whatever its unit. */
export function solveCalibration(grid: CoordinateSystem, pairs: Pair[], model: Model): Solution {
  if (grid.kind !== "projected") throw new Refusal("calibrationNeedsGrid", { system: grid.name });
  if (pairs.length > MOST_PAIRS) throw new Refusal("pairsTooMany", { limit: MOST_PAIRS });
  const base = baseOf(grid, model);
  const ties = tiesOf(
    base,
    pairs.filter(({ used }) => used),
  );
  refuseCoincident(ties);
  if (isMirrored(ties)) throw new Refusal("controlMirrored");

  const fitted = fitTo(base, ties, model);
  const residualOf = residualsIn(fitted);
  const solved = pairs.map((pair) => {
    const residual = residualOf(pair);
    return { ...pair, residual: hasHeightModel(fitted) ? residual : { ...residual, height: null } };
  });
  const calibration = { ...fitted.calibration, outline: outlineOf(ties), pairs: solved };
  const suspects = suspectsAmong(base, ties, model);
  const warnings = doubtsAbout(calibration, ties, model, suspects);
  const isOutside = ({ longitude, latitude }: Tie) =>
    grid.area !== null && !areaContains(grid.area, longitude, latitude, AREA_MARGIN_DEGREES);
  if (ties.some(isOutside))
    warnings.push({ code: "shotsOutsideArea", level: "warning", params: { system: grid.name } });

  const residuals = solved.filter(({ used }) => used).map(({ residual }) => residual);
  const vertical = residuals.flatMap(({ height }) => height ?? []);
  return {
    system: withRefinements({ ...fitted, unit: grid.unit }, { calibration }),
    calibration,
    scale: (calibration.plane ?? calibration.geocentric!).scale,
    rms: {
      horizontal: rmsOf(residuals.map(({ north, east }) => Math.hypot(north, east))),
      vertical: vertical.length > 0 ? rmsOf(vertical) : null,
    },
    suspects,
    warnings,
  };
}
