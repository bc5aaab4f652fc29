import { isDeepStrictEqual } from "node:util";
import type { ValidInput } from "#core/contract/endpoints.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { checkChain, observedCoordinates, observedPlacement, placementAfter } from "#core/survey/steps/chain.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { fromJson, toJson } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findLayer, layerOf, newestVersion } from "./layers.ts";
import { commitAfter } from "./revise.ts";
import { addVersion, contentOf, readVersion } from "./versions.ts";

/** Edits that came in meanwhile are kept, since they are stored before the steps. */
export async function setSteps(
  platform: Platform,
  layerId: string,
  request: ValidInput<"setSteps">["body"],
  createdBy: string,
): Promise<Layer> {
  const { db, tasks } = platform;
  const { steps, baseVersionId } = request;
  const [previous, start] = [await newestVersion(db, layerId), await readVersion(db, baseVersionId)];
  if (start?.layerId !== layerId) throw new ApiError("invalidRequest", { field: "baseVersionId" });
  const was = fromJson(previous.steps);
  // Also a request that is sent again, its answer having been lost.
  if (isDeepStrictEqual(was, fromJson(toJson(steps)))) return layerOf(db, found(await findLayer(db, layerId)));
  if ((["baseId", "steps", "placement"] as const).some((part) => start[part] !== previous[part]))
    throw new Refusal("stepsChangedMeanwhile");

  const observed = observedPlacement(was, fromJson(previous.placement));
  checkChain(steps, observed);
  const placement = placementAfter(steps, observed);
  const system = placement?.system ?? null;
  const extent = await tasks.runForRequest("measureSteps", { ...(await contentOf(db, previous)), steps, system });
  const isConverted = placement !== observed && system?.kind !== "geographic";
  const draft = {
    ...previous,
    number: previous.number + 1,
    cause: "steps",
    steps: toJson(steps),
    placement: toJson(placement),
    coordinates: isConverted ? "grid" : observedCoordinates(was, previous.coordinates),
    measured: 1,
    createdBy,
  } as const;
  const layer = await commitAfter(platform, previous, (tx) => addVersion(tx, draft, extent, null));
  return layer ?? setSteps(platform, layerId, request, createdBy);
}
