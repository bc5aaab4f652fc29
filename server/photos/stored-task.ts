import { buffer } from "node:stream/consumers";
import { Refusal } from "#core/geodesy/refusal.ts";
import { parseManifest } from "#core/survey/bulk/manifest.ts";
import type { PhotoTask } from "#core/survey/photos/task.ts";
import { findLayer, newestVersion, readPart, versionOf } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { BlobRef, BlobStore } from "#server/platform/blobs/blob-store.ts";
import type { Db } from "#server/platform/database/db.ts";

/** With its newest version. Undefined for a layer of any other kind. */
export async function findTask(db: Db, id: string) {
  const layer = await findLayer(db, id);
  if (layer?.kind !== "photos") return undefined;
  const version = await newestVersion(db, id);
  const manifest = found(await readPart(db, version.baseId, "manifest"));
  return { spaceId: layer.spaceId, layer, version, manifest, system: versionOf(version).placement?.system ?? null };
}

export type FoundTask = NonNullable<Awaited<ReturnType<typeof findTask>>>;

export async function loadTask(blobs: BlobStore, { sha256 }: BlobRef): Promise<PhotoTask> {
  const manifest = parseManifest(await buffer(await blobs.stream(sha256)));
  if (manifest.kind !== "photos") throw new Refusal("terrain.packDamaged");
  return manifest;
}
