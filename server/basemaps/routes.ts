import { randomUUID } from "node:crypto";
import { type Basemap, type BasemapSource, hostsOf, MOST_BASEMAP_HOSTS } from "#core/contract/schemas/basemaps.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { type Db, fromJson, type Json, toJson } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { administratorRoute, userRoute, visitorRoute } from "#server/platform/http/route.ts";
import { nameKeyOf } from "#server/platform/names.ts";
import { pageFrom } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";

const tables = (db: Db) =>
  db.withTables<{ basemaps: { id: string; nameKey: string; source: Json<BasemapSource>; createdAt: string } }>();

async function allBasemaps(db: Db): Promise<Basemap[]> {
  const rows = await tables(db).selectFrom("basemaps").select(["id", "source"]).orderBy("nameKey").execute();
  return rows.map(({ id, source }) => ({ id, ...fromJson(source) }));
}

/** The row of a source, once it is known to fit beside the others. */
function rowAmong(others: Basemap[], source: BasemapSource) {
  const nameKey = nameKeyOf(source.name);
  if (others.some(({ name }) => nameKeyOf(name) === nameKey)) throw new ApiError("nameTaken", { name: source.name });
  if (new Set([...others, source].flatMap(hostsOf)).size > MOST_BASEMAP_HOSTS) {
    throw new ApiError("tooManyTileHosts", { limit: MOST_BASEMAP_HOSTS });
  }
  return { nameKey, source: toJson(source) };
}

/** The server keeps the addresses and never calls them: browsers do. */
export function basemapsDomain({ db, transact }: Platform): Domain {
  return {
    routes: [
      userRoute("listBasemaps", async ({ query }) => pageFrom(await allBasemaps(db), query)),
      visitorRoute("listSharedBasemaps", async ({ query }) => {
        const offered = (await allBasemaps(db)).filter(({ forVisitors }) => forVisitors);
        return pageFrom(offered, query);
      }),
      administratorRoute("addBasemap", ({ body }) =>
        transact(async (tx) => {
          const row = { id: randomUUID(), ...rowAmong(await allBasemaps(tx.db), body), createdAt: timestamp() };
          await tables(tx.db).insertInto("basemaps").values(row).execute();
          return { id: row.id, ...body };
        }),
      ),
      administratorRoute("replaceBasemap", ({ params: { id }, body }) =>
        transact(async (tx) => {
          const all = await allBasemaps(tx.db);
          const others = all.filter((other) => other.id !== id);
          if (others.length === all.length) throw new ApiError("notFound");
          await tables(tx.db).updateTable("basemaps").set(rowAmong(others, body)).where("id", "=", id).execute();
          return { id, ...body };
        }),
      ),
      administratorRoute("removeBasemap", async ({ params: { id } }) => {
        const { numDeletedRows } = await tables(db).deleteFrom("basemaps").where("id", "=", id).executeTakeFirst();
        if (!numDeletedRows) throw new ApiError("notFound");
        return null;
      }),
    ],
    outsideOrigins: async () => (await allBasemaps(db)).flatMap(hostsOf),
  };
}
