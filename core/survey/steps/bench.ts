import type { Space } from "#core/survey/drawing/space.ts";
import { columnsOf, withColumns } from "#core/survey/editing/setup.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { type LayerColumn, NO_SETUP, type Placement, type Step } from "#core/survey/layer.ts";
import { qualityColumnsOf, type Quantity } from "#core/survey/quality/headings.ts";
import { type Job, jobOf } from "#core/survey/quality/job.ts";
import { resolveVersion, type VersionContent } from "#core/survey/resolve.ts";
import { observedPlacement, placementAfter } from "./chain.ts";
import { type Site, siteOf, spaceBefore } from "./wording.ts";

/** A layer as it reaches one place in its list of steps. */
export interface Bench {
  at: number;
  /** All of them, the one at `at` included if it is being changed. */
  steps: Step[];
  observed: Placement | null;
  placement: Placement | null;
  /** With its columns under their stored keys, as steps take it. */
  stored: FeatureTable;
  columns: LayerColumn[];
  job: Job;
  site: Site;
}

interface Shown {
  placement: Placement | null;
  space: Space;
  footprint: number[] | null;
}

export function benchAt(content: VersionContent, at: number, shown: Shown): Bench {
  const { steps, setup = NO_SETUP } = content;
  const earlier = steps.slice(0, at);
  const stored = resolveVersion({ ...content, steps: earlier, setup: NO_SETUP });
  const columns = columnsOf(setup, stored);
  const job = jobOf(withColumns(stored, columns), spaceBefore(steps, at, shown.space), earlier);
  const observed = observedPlacement(steps, shown.placement);
  const site = siteOf(
    job.space,
    shown.footprint ?? [0, stored.north[0] ?? 0, 0, stored.north[0] ?? 0],
    job.observations.times?.zoneMinutes,
  );
  return { at, steps, observed, placement: placementAfter(earlier, observed), stored, columns, job, site };
}

/** The columns that hold a quantity, each with its stored key. */
export function columnsHolding({ job, columns }: Bench, wanted: Quantity) {
  return qualityColumnsOf(job.table)
    .filter(({ quantity, column }) => quantity === wanted && column.values.bytes.length > 0)
    .map((found) => ({ ...found, key: columns.find(({ name }) => name === found.column.name)!.key }));
}
