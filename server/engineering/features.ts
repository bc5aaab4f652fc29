import { randomUUID } from "node:crypto";
import { LIMITS } from "#core/contract/limits.ts";
import type { FeatureFields } from "#core/contract/schemas/engineering.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { checkEditSize } from "#core/survey/editing/checks.ts";
import { storedChanges } from "#core/survey/editing/stored-form.ts";
import type { Shape } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import {
  contentOf,
  editLayer,
  findLayer,
  layerOf,
  newestVersion,
  nextFeatureIdOf,
  readVersion,
  versionOf,
  wasApplied,
} from "#server/layers/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { fromJson } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import { withFields } from "./fields.ts";

export interface Write {
  layerId: string;
  clientId?: string;
  baseVersionId?: string;
}

type Version = Awaited<ReturnType<typeof newestVersion>>;

/** Works the changes out on a version and stores them. Unless the caller named that version, a clash starts it again. */
async function write(
  platform: Platform,
  request: Write,
  userId: string,
  changesOn: (version: Version) => Promise<Change[]>,
): Promise<{ layer: Layer; ids: number[] }> {
  const { db } = platform;
  const { layerId, clientId = randomUUID(), baseVersionId } = request;
  for (;;) {
    const stored = await wasApplied(db, layerId, clientId);
    if (stored)
      return { layer: await layerOf(db, found(await findLayer(db, layerId))), ids: stored.map(({ id }) => id) };

    const version = await (baseVersionId ? readVersion(db, baseVersionId) : newestVersion(db, layerId));
    if (version?.layerId !== layerId) throw new ApiError("invalidRequest", { field: "baseVersionId" });
    const edit = { clientId, baseVersionId: version.id, changes: await changesOn(version) };
    await editLayer(platform, layerId, edit, userId).catch((error: unknown) => {
      if (baseVersionId || !(error instanceof ApiError && error.situation === "editClash")) throw error;
    });
  }
}

export function addFeatures(
  platform: Platform,
  shape: Shape,
  request: Write & { features: FeatureFields[] },
  userId: string,
) {
  checkEditSize(request.features.length, LIMITS.changesPerEdit);
  return write(platform, request, userId, async (version) => {
    const first = await nextFeatureIdOf(platform.db, version.layerId);
    const changes = request.features.map((fields, at) => {
      const blank = { id: first + at, shape, name: "", code: "", attributes: {}, vertices: [] };
      return { id: blank.id, feature: withFields(blank, fields) };
    });
    return storedChanges(changes, new Map(), { steps: fromJson(version.steps), setup: versionOf(version).setup });
  });
}

/** Null fields delete. */
export function alterFeatures(
  platform: Platform,
  shapes: Shape[],
  request: Write,
  asked: { id: number; fields: FeatureFields | null }[],
  userId: string,
) {
  checkEditSize(asked.length, LIMITS.changesPerEdit);
  return write(platform, request, userId, async (version) =>
    platform.tasks.runForRequest("alterFeatures", { content: await contentOf(platform.db, version), shapes, asked }),
  );
}
