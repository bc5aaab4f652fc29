import { fitForFileName } from "#core/contract/file-name.ts";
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

function kept({ db }: Platform, id: string): Promise<BlobRef | undefined> {
  return tables(db).selectFrom("shareRenditions").select(["sha256", "size"]).where("id", "=", id).executeTakeFirst();
}

/** A rendition is made once a day at most, so that a visitor's reloads cost nothing. */
async function keep({ transact }: Platform, id: string, { sha256, size }: BlobRef): Promise<BlobRef> {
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

async function rendition(platform: Platform, id: string, make: () => Promise<BlobRef>): Promise<BlobRef> {
  return (await kept(platform, id)) ?? keep(platform, id, await make());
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
  return fitForFileName(`${name.slice(0, 150)}${label ? ` (${label})` : ""}`);
}

/** In the layer's own system: points as CSV, with the digits that they were given in, and anything more as GeoPackage. */
export async function downloadOf(
  platform: Platform,
  layer: Layer,
  language: Language,
): Promise<{ name: string; blob: BlobRef }> {
  const { db, tasks } = platform;
  const {
    name,
    style,
    version: { id: versionId, coordinates, placement },
  } = layer;
  const asPoints = { id: `${versionId} points ${language}`, name: `${stemOf(layer)}.csv` };
  const asShapes = { id: `${versionId} shapes`, name: `${stemOf(layer)}.gpkg` };
  for (const each of [asPoints, asShapes]) {
    const blob = await kept(platform, each.id);
    if (blob) return { name: each.name, blob };
  }
  const content = await contentOf(db, found(await readVersion(db, versionId)));
  const layers = [{ versionId, name, colour: style.colour, coordinates, system: placement?.system ?? null, content }];
  const written = await tasks.runForRequest("writeExport", {
    format: "csv",
    formatForShapes: "geopackage",
    layers,
    language,
  });
  const made = written.format === "csv" ? asPoints : asShapes;
  return { name: made.name, blob: await keep(platform, made.id, written.blob) };
}

export async function expireRenditions(tx: Tx): Promise<void> {
  const old = tables(tx.db).deleteFrom("shareRenditions").where("createdAt", "<", timestampAgo(DAY));
  for (const { id } of await old.returning("id").execute()) await releaseBlobs(tx, id);
}
