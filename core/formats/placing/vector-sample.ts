import type { DeclaredUnit, Reading } from "#core/formats/reader.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import type { Bounds, FeatureTable } from "#core/survey/features.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { bulkOf, legendReach, quantile, reachesOf, thinned } from "#core/survey/strays.ts";
import { adjusted } from "./adjust.ts";
import { Trials } from "./trials.ts";

/** A few hundred vertices, as points. A legend or a title block left at 0, 0 is not among them, however detailed. */
export function sampleOf(tables: FeatureTable[]): FeatureTable {
  const samples = tables.map(thinned);
  const join = (axis: "north" | "east") => Float64Array.from(samples.flatMap((sample) => [...sample[axis]]));
  const all = thinned({ north: join("north"), east: join("east") });
  const [reaches, least] = [reachesOf(all), legendReach(all)];
  const builder = new FeatureTableBuilder([]);
  for (const [at, north] of all.north.entries())
    if (reaches[at]! >= least) builder.addPoint("", "", north, all.east[at]!, NaN, 0, 0, 0, []);
  return builder.finish();
}

export const typicalReach = (sample: FeatureTable): number => quantile(reachesOf(sample), 0.5);

/** Longitudes may run from 0 to 360, and a map of the world may overshoot the pole by a rounding. */
export function fitsDegrees(sample: FeatureTable): boolean {
  const { north, east } = bulkOf(sample, "grid");
  const fitting = north.filter((latitude, at) => Math.abs(latitude) <= 90.001 && Math.abs(east[at]!) <= 360);
  return fitting.length >= north.length * 0.9;
}

/** Lets the checks and fixes that were made for tables try a sample in other orders and units. */
export function trialsOf(
  sample: FeatureTable,
  settings: ReadSettings,
  unit: LengthUnit | undefined,
  sites: Bounds[],
  gridUnit?: DeclaredUnit,
): Trials {
  const reading: Reading = {
    settings,
    head: null,
    coordinates: null,
    declaredUnits: { grid: gridUnit },
    axisOrder: "stated",
    alternatives: { swapped: { swapAxes: !settings.swapAxes } },
    notes: [],
    questions: [],
    async *batches(alternative) {
      const table = adjusted(sample, { ...settings, ...alternative }, unit);
      yield { table, lines: new Uint32Array(table.count), skipped: 0, notes: [], progress: 1 };
    },
  };
  return new Trials(reading, sites);
}
