import { isDeepStrictEqual } from "node:util";
import type { ValidInput } from "#core/contract/endpoints.ts";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { LayerColumn, LayerSetup, Step } from "#core/survey/layer.ts";
import { isPortable } from "#core/survey/merge/carried-steps.ts";
import { placesLayer } from "#core/survey/merge/reaches.ts";
import { checkChain, observedPlacement } from "#core/survey/steps/chain.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import { editLayer } from "./edit.ts";
import { setupOf } from "./layers.ts";
import type { VersionRow } from "./tables.ts";
import { keepSetup } from "./versions.ts";

/** A step that places the whole layer has no reach to change. */
const butReach = (step: Step) => (placesLayer(step) ? step : { ...step, featureIds: null, ranges: [], during: null });

/** Whether they are the layer's steps but for their reach, after any corrections that the new features bring along. */
function follows(steps: Step[], present: Step[]): boolean {
  const brought = Math.max(0, steps.length - present.length);
  return (
    steps.slice(0, brought).every((step) => isPortable(step) && step.ranges) &&
    isDeepStrictEqual(steps.slice(brought).map(butReach), present.map(butReach))
  );
}

/** A layer with no list of columns takes its columns from its features. */
function withColumnsAdded(setup: LayerSetup, added: LayerColumn[]): LayerSetup {
  if (!setup.columns || added.length === 0) return setup;
  const columns = [...setup.columns];
  for (const column of added) {
    const isTaken = columns.some(({ key, name }) => key === column.key || name === column.name);
    if (isTaken || setup.dropped?.includes(column.key)) throw new Refusal("columnNamedTwice", { column: column.name });
    columns.push(column);
  }
  if (columns.length > LIMITS.columns) throw new ApiError("invalidRequest", { field: "columns" });
  return { ...setup, columns };
}

/** All in one version, since new positions without their steps' new reach would be wrong coordinates. */
export function mergeIntoLayer(
  platform: Platform,
  layerId: string,
  { columns = [], steps, ...edit }: ValidInput<"mergeIntoLayer">["body"],
  createdBy: string,
): Promise<Layer> {
  async function prepare(tx: Tx, newest: VersionRow): Promise<VersionRow> {
    if (newest.id !== edit.baseVersionId) throw new Refusal("mergeOvertaken");
    if (steps && !follows(steps, fromJson(newest.steps))) throw new ApiError("invalidRequest", { field: "steps" });
    if (steps) checkChain(steps, observedPlacement(steps, fromJson(newest.placement)));
    const was = setupOf(newest);
    const setup = withColumnsAdded(was, columns);
    return {
      ...newest,
      ...(steps && { steps: toJson(steps) }),
      ...(setup !== was && { setup: toJson(setup), setupId: await keepSetup(tx, layerId, setup) }),
    };
  }
  return editLayer(platform, layerId, { ...edit, prepare }, createdBy);
}
