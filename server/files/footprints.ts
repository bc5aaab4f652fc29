import { sql, type SqlBool } from "kysely";
import { unionOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { tables } from "./tables.ts";

function edgesOf(footprint: Bounds | null) {
  const [west = null, south = null, east = null, north = null] = footprint ?? [];
  return { west, south, east, north };
}

/** `sourceId` is a layer made from the file, which then speaks for it, or else the file's own id. */
export async function recordFootprint({ db }: Tx, fileId: string, sourceId: string, footprint: Bounds | null) {
  await tables(db).deleteFrom("footprints").where("sourceId", "in", [fileId, sourceId]).execute();
  await tables(db)
    .insertInto("footprints")
    .values({ sourceId, fileId, ...edgesOf(footprint) })
    .execute();
}

export async function followLayerFootprint({ db }: Tx, layerId: string, footprint: Bounds | null): Promise<void> {
  await tables(db).updateTable("footprints").set(edgesOf(footprint)).where("sourceId", "=", layerId).execute();
}

/** That of a layer is left behind, since a copy would not follow when the layer's system is corrected. */
export async function copyOwnFootprint({ db }: Tx, fromId: string, fileId: string): Promise<void> {
  const own = await tables(db).selectFrom("footprints").selectAll().where("sourceId", "=", fromId).executeTakeFirst();
  if (own)
    await tables(db)
      .insertInto("footprints")
      .values({ ...own, sourceId: fileId, fileId })
      .execute();
}

export function dropLayerFootprint({ db }: Tx, layerId: string) {
  return tables(db).deleteFrom("footprints").where("sourceId", "=", layerId).execute();
}

/** Of those files that have one. */
export async function footprintsOf(db: Db, fileIds: string[]): Promise<Map<string, Bounds>> {
  const placed = tables(db).selectFrom("footprints").selectAll().where("west", "is not", null);
  const footprints = new Map<string, Bounds>();
  for (const { fileId, west, south, east, north } of await placed.where("fileId", "in", fileIds).execute()) {
    footprints.set(fileId, unionOf([footprints.get(fileId) ?? null, [west!, south!, east!, north!]])!);
  }
  return footprints;
}

/** Either may reach across the 180th meridian, and the box may be drawn on any copy of the world. */
export function fileMeets([givenWest, south, givenEast, north]: Bounds) {
  const turns = Math.round(givenWest / 360) * 360;
  const [west, east] = [givenWest - turns, givenEast - turns + (givenEast < givenWest ? 360 : 0)];
  const copies = [-360, 0, 360].map((shift) => sql`(west <= ${east + shift} and east >= ${west + shift})`);
  return sql<SqlBool>`exists (select 1 from footprints where "fileId" = files.id
    and south <= ${north} and north >= ${south} and (${sql.join(copies, sql` or `)}))`;
}
