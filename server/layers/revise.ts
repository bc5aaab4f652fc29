import { isDeepStrictEqual } from "node:util";
import type { ValidInput } from "#core/contract/endpoints.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import type { Placement } from "#core/survey/layer.ts";
import { isConversion } from "#core/survey/steps/step.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findLayer, layerOf, newestVersion, setupOf } from "./layers.ts";
import type { VersionRow } from "./tables.ts";
import { addVersion, contentOf, extentOf, keepSetup, readVersion } from "./versions.ts";

/**
 * Measuring a version is too slow for a transaction, so it is done first. This commits only if `previous` is still
 * the newest version; on null the caller starts again.
 */
export function commitAfter({ transact }: Platform, previous: VersionRow, commit: (tx: Tx) => Promise<Layer>) {
  return transact(async (tx) => {
    const { versionNumber } = found(await findLayer(tx.db, previous.layerId));
    return versionNumber === previous.number ? commit(tx) : null;
  });
}

export async function placeLayer(
  platform: Platform,
  layerId: string,
  system: CoordinateSystem | null,
  createdBy: string,
): Promise<Layer> {
  const { db, tasks } = platform;
  const previous = await newestVersion(db, layerId);
  if (fromJson(previous.steps).some(isConversion)) throw new Refusal("placeUnderStep");
  if (system && (checkSystem(system).kind === "geographic") !== (previous.coordinates === "geographic")) {
    throw new Refusal(system.kind === "geographic" ? "layerNeedsGrid" : "layerNeedsDegrees", { system: system.name });
  }
  const { extent, index } = await tasks.runForRequest("measureVersion", { ...(await contentOf(db, previous)), system });
  if (system && system.kind !== "local" && extent.count > 0 && !extent.footprint) {
    throw new Refusal("landsNowhere", { system: system.name });
  }

  const placement = toJson<Placement | null>(system && { system, origin: "user" });
  const draft = {
    ...previous,
    number: previous.number + 1,
    cause: "placement",
    placement,
    measured: 1,
    createdBy,
  } as const;
  const layer = await commitAfter(platform, previous, (tx) => addVersion(tx, draft, extent, index));
  return layer ?? placeLayer(platform, layerId, system, createdBy);
}

export async function setUpLayer(
  platform: Platform,
  layerId: string,
  request: ValidInput<"setUpLayer">["body"],
  createdBy: string,
): Promise<Layer> {
  const { db, tasks } = platform;
  const previous = await newestVersion(db, layerId);
  const [was, { columns, codeSet = was.codeSet }] = [setupOf(previous), request.setup];
  if (request.baseVersionId) {
    const start = await readVersion(db, request.baseVersionId);
    if (start?.layerId !== layerId) throw new ApiError("invalidRequest", { field: "baseVersionId" });
    const parts = (["columns", "codeSet"] as const).filter((part) => request.setup[part] !== undefined);
    if (parts.some((part) => !isDeepStrictEqual(setupOf(start)[part], was[part]))) throw new ApiError("setupClash");
  }

  const settled = columns
    ? await tasks.runForRequest("settleColumns", { ...(await contentOf(db, previous)), columns })
    : columns === null
      ? { columns }
      : was;
  const setup = { ...settled, codeSet };
  if (isDeepStrictEqual(setup, was)) return layerOf(db, found(await findLayer(db, layerId)));

  const layer = await commitAfter(platform, previous, async (tx) => {
    const setupId = await keepSetup(tx, layerId, setup);
    const draft = { ...previous, number: previous.number + 1, cause: "setup", setupId, createdBy } as const;
    return addVersion(tx, draft, extentOf(await newestVersion(tx.db, layerId)), null);
  });
  return layer ?? setUpLayer(platform, layerId, request, createdBy);
}
