import { randomUUID } from "node:crypto";
import type { SensorEntry, SensorFilter, SensorInfo } from "#core/contract/schemas/public-pages.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import { nameContains, nameKeyOf } from "#server/platform/names.ts";
import { timestamp } from "#server/platform/time.ts";

/** Anyone may write here, from any number of addresses, and must not be able to fill the disk. */
const MOST_OPEN = 10_000;

const COLUMNS = ["id", "serial", "iccid", "contact", "brand", "createdAt", "doneAt"] as const;

const tables = (db: Db) => db.withTables<{ sensorEntries: SensorEntry & { searchKey: string } }>();

/** A number is found however it was grouped, in the entry or in the search. */
const ungrouped = (text: string) => text.normalize("NFKC").replaceAll(/[\s()\p{Pd}\p{Cf}]/gu, "");

/** The same request is kept once while it is open, and the sender is not told that it was there. */
export async function addEntry(db: Db, { serial, iccid, contact }: SensorInfo, brand: string | null): Promise<void> {
  const { open } = await tables(db)
    .selectFrom("sensorEntries")
    .select((eb) => eb.fn.countAll().as("open"))
    .where("doneAt", "is", null)
    .executeTakeFirstOrThrow();
  if (Number(open) >= MOST_OPEN) throw new ApiError("tooManySensorEntries");

  const searchKey = nameKeyOf([serial, iccid, contact].map(ungrouped).join(" "));
  await tables(db)
    .insertInto("sensorEntries")
    .values({ id: randomUUID(), serial, iccid, contact, brand, searchKey, createdAt: timestamp(), doneAt: null })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export function selectEntries(db: Db, { search, status }: SensorFilter) {
  return tables(db)
    .selectFrom("sensorEntries")
    .select(COLUMNS)
    .where(nameContains("searchKey", ungrouped(search)))
    .$if(status !== "all", (query) => query.where("doneAt", status === "open" ? "is" : "is not", null))
    .orderBy("createdAt", "desc")
    .orderBy("id");
}

export async function markEntry(db: Db, id: string, done: boolean): Promise<SensorEntry> {
  await tables(db)
    .updateTable("sensorEntries")
    .set({ doneAt: done ? timestamp() : null })
    .where("id", "=", id)
    .where("doneAt", done ? "is" : "is not", null)
    .execute()
    .catch((error: { code?: string }) => {
      // SQLite's and PostgreSQL's words for a unique key: the same request has come again since.
      const isRepeated = error.code === "SQLITE_CONSTRAINT_UNIQUE" || error.code === "23505";
      throw isRepeated ? new ApiError("sensorEntryOpenAlready") : error;
    });
  return found(await tables(db).selectFrom("sensorEntries").select(COLUMNS).where("id", "=", id).executeTakeFirst());
}

export async function deleteEntry(db: Db, id: string): Promise<void> {
  const { numDeletedRows } = await tables(db).deleteFrom("sensorEntries").where("id", "=", id).executeTakeFirst();
  if (!numDeletedRows) throw new ApiError("notFound");
}
