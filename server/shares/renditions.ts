import type { Language } from "#core/contract/languages.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { contentOf, readBase, readVersion } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { releaseBlobs, retainBlob } from "#server/platform/blobs/references.ts";
import type { Tx } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import { DAY, timestamp, timestampAgo } from "#server/platform/time.ts";
import { tables } from "./tables.ts";

/** Made once a day at most, so that a visitor's reloads cost nothing. */
async function rendition({ db, transact }: Platform, id: string, make: () => Promise<BlobRef>): Promise<BlobRef> {
  const kept = tables(db).selectFrom("shareRenditions").select(["sha256", "size"]).where("id", "=", id);
  const known = await kept.executeTakeFirst();
  if (known) return known;
  const { sha256, size } = await make();
  await transact(async (tx) => {
    await retainBlob(tx, { sha256, size }, id);
    await tables(tx.db)
      .insertInto("shareRenditions")
      .values({ id, sha256, size, createdAt: timestamp() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
  return { sha256, size };
}

export async function featuresOf(platform: Platform, layer: Layer): Promise<BlobRef> {
  const { db, tasks } = platform;
  const version = found(await readVersion(db, layer.version.id));
  const content = await contentOf(db, version);
  if (content.changes.length + content.steps.length === 0 && !content.setup)
    return found(await readBase(db, version.baseId));
  return rendition(platform, `${version.id} features`, () => tasks.runForRequest("flattenVersion", content));
}

/** A CSV file cannot state its system, so its name does. */
export function stemOf({ name, version: { placement } }: Layer): string {
  const system = placement?.system;
  const label = system && (system.epsg ? `EPSG ${system.epsg}` : system.name.slice(0, 80));
  return `${name.slice(0, 150)}${label ? ` (${label})` : ""}`.replaceAll(/[/\\:*?"<>|\p{Cc}\p{Cs}]/gu, "_");
}

/** In the layer's own system, with the digits that it was given in. */
export function pointsOf(platform: Platform, { name, style, version }: Layer, language: Language): Promise<BlobRef> {
  const { db, tasks } = platform;
  const { id: versionId, coordinates, placement } = version;
  return rendition(platform, `${versionId} points ${language}`, async () => {
    const content = await contentOf(db, found(await readVersion(db, versionId)));
    const layers = [{ versionId, name, colour: style.colour, coordinates, system: placement?.system ?? null, content }];
    return (await tasks.runForRequest("writeExport", { format: "csv", layers, language })).blob;
  });
}

export async function expireRenditions(tx: Tx): Promise<void> {
  const old = tables(tx.db).deleteFrom("shareRenditions").where("createdAt", "<", timestampAgo(DAY));
  for (const { id } of await old.returning("id").execute()) await releaseBlobs(tx, id);
}
