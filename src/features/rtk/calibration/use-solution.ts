import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import { leastHeights } from "#core/geodesy/calibration/model.ts";
import { type Solution, solveCalibration } from "#core/geodesy/calibration/solve.ts";
import { BLUNDER } from "#core/geodesy/calibration/suspects.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import type { Area } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { matchShots, pairsOf } from "#core/survey/calibration/pairing.ts";
import { gridAtSite, startingGrid } from "#core/survey/calibration/starting-grid.ts";
import { refuseIfNotEllipsoidal } from "#core/survey/quality/ellipsoidal-column.ts";
import type { Reviewed } from "#src/features/rtk/WithVerdict.tsx";
import { type Arrow, placerOnMap, useOnMap } from "#src/state/map-review.ts";
import type { CalibrationDraft } from "./calibrating.ts";

/** From where each shot lands to its control point. */
function arrowsOf({ system, calibration, suspects }: Solution): Arrow[] {
  const [place, metres] = [placerOnMap(system), METRES_PER_UNIT[system.unit]];
  return calibration.pairs.flatMap(({ name, north, east, used, residual }): Arrow[] => {
    const from = place({ north: (north - residual.north) / metres, east: (east - residual.east) / metres });
    const to = place({ north: north / metres, east: east / metres });
    const isBeyond =
      suspects.length > 0
        ? suspects.some((suspect) => suspect.name === name)
        : Math.hypot(residual.north, residual.east) > BLUNDER.metres;
    return from && to ? [{ from, to, tone: !used ? "off" : isBeyond ? "beyond" : "within" }] : [];
  });
}

/** Solves the draft as it changes, and shows its residuals on the map. */
export function useSolution(project: Project, { verdict, settings }: Reviewed, site: Area, draft: CalibrationDraft) {
  const { t } = useTranslation();
  const [{ job }, { control }] = [verdict, settings];
  const { links, off, method, heights, grid: chosen } = draft;
  const matches = useMemo(() => matchShots(job, control, links), [job, control, links]);
  const [siteName, unit] = [t("calibrate.gridAtSite"), project.system?.unit ?? "metre"];
  const grid = useMemo(
    () => orRefusal(() => startingGrid(control, chosen, gridAtSite(site, siteName, unit))),
    [control, chosen, site, siteName, unit],
  );
  const outcome = useMemo(() => {
    if (grid instanceof Refusal) return grid;
    return orRefusal(() => {
      if (leastHeights({ method, heights }) > 0 || grid.geoid) refuseIfNotEllipsoidal(job);
      return solveCalibration(grid, pairsOf(job, matches, grid.unit, off), { method, heights });
    });
  }, [grid, job, matches, off, method, heights]);
  const [solution, refusal] = outcome instanceof Refusal ? [null, outcome] : [outcome, null];
  useOnMap(
    "arrows",
    useMemo(() => solution && arrowsOf(solution), [solution]),
  );
  return { matches, grid: grid instanceof Refusal ? null : grid, solution, refusal };
}
