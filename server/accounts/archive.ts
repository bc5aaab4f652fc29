import type { Destination, Manifest } from "#core/contract/schemas/archive-manifest.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";

/** People in a restored project's history. An archive can name anyone, so they are never taken for accounts here. */
const tables = (db: Db) => db.withTables<{ archivedAuthors: { id: string; spaceId: string; name: string } }>();

export const archivedAuthorsAmong = (db: Db, ids: string[]) =>
  tables(db).selectFrom("archivedAuthors").select(["id", "name"]).where("id", "in", ids).execute();

export async function restoreArchivedAuthors({ db }: Tx, authors: Manifest["authors"], to: Destination) {
  for (const { id, name } of authors) {
    await tables(db)
      .insertInto("archivedAuthors")
      .values({ id: to.idOf(id), spaceId: to.spaceId, name })
      .execute();
  }
}

/** Not with their project, since a file that was moved out of it keeps its history. */
export const forgetArchivedAuthors = ({ db }: Tx, spaceId: string) =>
  tables(db).deleteFrom("archivedAuthors").where("spaceId", "=", spaceId).execute();
