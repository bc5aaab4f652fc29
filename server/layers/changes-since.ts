import type { Db } from "#server/platform/database/db.ts";
import { tables } from "./tables.ts";

/** What has become of a version's layer: the causes of its later versions, each once, in the order they first came. */
export async function changesSince(db: Db, versionId: string) {
  const { layerId, number, name, trashedAt } = await tables(db)
    .selectFrom("layerVersions")
    .innerJoin("layers", "layers.id", "layerVersions.layerId")
    .select(["layerId", "number", "name", "trashedAt"])
    .where("layerVersions.id", "=", versionId)
    .executeTakeFirstOrThrow();
  const later = await tables(db)
    .selectFrom("layerVersions")
    .select("cause")
    .where("layerId", "=", layerId)
    .where("number", ">", number)
    .groupBy("cause")
    .orderBy((eb) => eb.fn.min("number"))
    .execute();
  return { layerId, name, deleted: trashedAt !== null, causes: later.map(({ cause }) => cause) };
}
