import type { Db } from "#server/platform/database/db.ts";
import { migrateBasemaps } from "./003-gis/basemaps.ts";
import { migrateEditing } from "./003-gis/editing.ts";
import { migrateProjectMap } from "./003-gis/project-map.ts";

export async function addGis(db: Db): Promise<void> {
  await migrateEditing(db);
  await migrateBasemaps(db);
  await migrateProjectMap(db);
}
