import { randomUUID } from "node:crypto";
import type { ValidInput } from "#core/contract/endpoints.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import type { Change, Placement } from "#core/survey/layer.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { checkFeatureIds, reserveIdsBelow } from "./feature-ids.ts";
import { findLayer, layerOf, newestVersion } from "./layers.ts";
import { tables, type VersionRow } from "./tables.ts";
import { addVersion, contentOf, editsOf, readVersion } from "./versions.ts";

/**
 * Measuring a version is too slow for a transaction, so it is done first. This commits only if `previous` is still
 * the newest version; on null the caller starts again.
 */
function commitAfter({ transact }: Platform, previous: VersionRow, commit: (tx: Tx) => Promise<Layer>) {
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
  if (system && (checkSystem(system).kind === "geographic") !== (previous.coordinates === "geographic")) {
    throw new Refusal(system.kind === "geographic" ? "layerNeedsGrid" : "layerNeedsDegrees", { system: system.name });
  }
  const { extent, index } = await tasks.runForRequest("measureVersion", { ...(await contentOf(db, previous)), system });
  if (system && system.kind !== "local" && extent.count > 0 && !extent.footprint) {
    throw new Refusal("landsNowhere", { system: system.name });
  }

  const placement = toJson<Placement | null>(system && { system, origin: "user" });
  const draft = { ...previous, number: previous.number + 1, cause: "placement", placement, createdBy } as const;
  const layer = await commitAfter(platform, previous, (tx) => addVersion(tx, draft, extent, index));
  return layer ?? placeLayer(platform, layerId, system, createdBy);
}

type Edit = ValidInput<"editLayer">["body"];

function checkChanges(changes: Change[], { coordinates }: VersionRow): void {
  const isWrong = ({ id, feature }: Change) =>
    feature !== null &&
    (feature.id !== id ||
      (feature.shape === "point" && feature.vertices.length > 1) ||
      (coordinates === "geographic" &&
        feature.vertices.some((at) => Math.abs(at.north) > 90 || Math.abs(at.east) > 360)));
  const wrong = changes.findIndex(isWrong);
  if (wrong >= 0) throw new ApiError("invalidRequest", { field: `changes.${wrong}.feature` });
}

async function checkForClash(db: Db, { baseVersionId, changes }: Edit, newest: VersionRow): Promise<void> {
  const start = await readVersion(db, baseVersionId);
  if (start?.layerId !== newest.layerId) throw new ApiError("invalidRequest", { field: "baseVersionId" });
  // Another base has other features.
  if (start.baseId !== newest.baseId) throw new ApiError("editClash");
  const edits = await editsOf(db, newest);
  const since = edits.slice(edits.findIndex(({ id }) => id === start.editId) + 1);
  const touched = new Set(since.flatMap((edit) => fromJson(edit.changes).map(({ id }) => id)));
  if (changes.some(({ id }) => touched.has(id))) throw new ApiError("editClash");
}

export async function editLayer(platform: Platform, layerId: string, edit: Edit, createdBy: string): Promise<Layer> {
  const { db, tasks } = platform;
  const { clientId, baseVersionId: startVersionId, changes } = edit;
  const previous = await newestVersion(db, layerId);
  const edits = tables(db).selectFrom("layerEdits").select("id").where("layerId", "=", layerId);
  if (await edits.where("clientId", "=", clientId).executeTakeFirst()) {
    return layerOf(db, found(await findLayer(db, layerId)));
  }
  checkChanges(changes, previous);
  await checkForClash(db, edit, previous);
  await checkFeatureIds(db, changes, previous);

  const content = await contentOf(db, previous);
  const system = fromJson(previous.placement)?.system ?? null;
  const edited = { ...content, changes: content.changes.concat(changes), system };
  const { extent } = await tasks.runForRequest("measureVersion", edited);

  const layer = await commitAfter(platform, previous, async (tx) => {
    const row = { id: randomUUID(), layerId, clientId, startVersionId, previousId: previous.editId, createdBy };
    await tables(tx.db)
      .insertInto("layerEdits")
      .values({ ...row, changes: toJson<Change[]>(changes), createdAt: timestamp() })
      .execute();
    await reserveIdsBelow(tx, layerId, changes.reduce((highest, { id }) => Math.max(highest, id), 0) + 1);
    const draft = { ...previous, number: previous.number + 1, cause: "edit", editId: row.id, createdBy } as const;
    return addVersion(tx, draft, extent, null);
  });
  return layer ?? editLayer(platform, layerId, edit, createdBy);
}
