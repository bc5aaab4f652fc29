import type { Db } from "#server/platform/database/db.ts";
import { newestVersion, readLayerRow } from "./layers.ts";
import { tables } from "./tables.ts";
import { readVersion } from "./versions.ts";

const CONTENT = ["baseId", "editId", "setupId", "steps", "placement"] as const;

/**
 * What has become of a version's layer: the causes of its later versions, each once, in the order they first came.
 * There are none where the layer is again what it was, as when a step has come and gone.
 */
export async function changesSince(db: Db, versionId: string) {
  const was = (await readVersion(db, versionId))!;
  const { layerId } = was;
  const [{ name, trashedAt }, now] = [(await readLayerRow(db, layerId))!, await newestVersion(db, layerId)];
  const later = tables(db)
    .selectFrom("layerVersions")
    .select("cause")
    .where("layerId", "=", layerId)
    .where("number", ">", was.number)
    .groupBy("cause")
    .orderBy((eb) => eb.fn.min("number"));
  const causes = CONTENT.every((part) => was[part] === now[part]) ? [] : await later.execute();
  return { layerId, name, deleted: trashedAt !== null, causes: causes.map(({ cause }) => cause) };
}
