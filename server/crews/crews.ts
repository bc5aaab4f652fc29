import { CREW_LIMITS } from "#core/contract/crew-limits.ts";
import { UNHEARD } from "#core/survey/crews/follow.ts";
import { type Db, toJson, type Tx } from "#server/platform/database/db.ts";
import { DAY, MINUTE } from "#server/platform/time.ts";
import { tables } from "./tables.ts";

const UNSET = { keepDays: CREW_LIMITS.usualKeepDays, sequence: 0 };

export async function readCrew(db: Db, spaceId: string) {
  const crew = tables(db).selectFrom("crews").select(["keepDays", "sequence"]).where("spaceId", "=", spaceId);
  return (await crew.executeTakeFirst()) ?? UNSET;
}

/** Holds a space's devices and warnings until the commit. `news` is how many numbers to take for news. */
export function lockCrew({ db }: Tx, spaceId: string, news: 0 | 1 = 0) {
  return tables(db)
    .insertInto("crews")
    .values({ ...UNSET, spaceId, sequence: news })
    .onConflict((conflict) =>
      conflict.column("spaceId").doUpdateSet((eb) => ({ sequence: eb("crews.sequence", "+", news) })),
    )
    .returning(["keepDays", "sequence"])
    .executeTakeFirstOrThrow();
}

export async function setKeepDays(tx: Tx, spaceId: string, keepDays: number): Promise<void> {
  await lockCrew(tx, spaceId);
  await tables(tx.db).updateTable("crews").set({ keepDays }).where("spaceId", "=", spaceId).execute();
  tx.announce({ subject: "device", id: spaceId, spaceId, projectId: null });
}

export const oldestKept = ({ keepDays }: { keepDays: number }): number => Date.now() - keepDays * DAY;

const deviceIdsOf = (db: Db, spaceId: string) =>
  tables(db).selectFrom("devices").select("id").where("spaceId", "=", spaceId);

/** Tracks past their time go, with the last position of a device that has been silent as long, and with old simulations. */
export async function forgetOldTracks(db: Db): Promise<void> {
  for (const crew of await tables(db).selectFrom("crews").selectAll().execute()) {
    const [oldest, own] = [oldestKept(crew), deviceIdsOf(db, crew.spaceId)];
    const minutes = tables(db).deleteFrom("trackMinutes").where("deviceId", "in", own);
    await minutes.where("minute", "<", Math.floor(oldest / MINUTE)).execute();
    await tables(db)
      .updateTable("deviceStates")
      .set({ following: toJson(UNHEARD), dueAt: null, trouble: null })
      .where("deviceId", "in", own)
      .where("heardAt", "<", oldest)
      .execute();
    const heard = tables(db).selectFrom("deviceStates").select("deviceId").where("heardAt", ">=", oldest);
    await tables(db)
      .deleteFrom("devices")
      .where("spaceId", "=", crew.spaceId)
      .where("simulated", "=", 1)
      .where("createdAt", "<", new Date(oldest).toISOString())
      .where("id", "not in", heard)
      .execute();
  }
}

export async function dropCrew({ db }: Tx, spaceId: string): Promise<void> {
  for (const table of ["warningRecords", "warnings", "crewNews", "devices", "crews"] as const)
    await tables(db).deleteFrom(table).where("spaceId", "=", spaceId).execute();
}

/** Makes the watcher look at every device again, since the warnings have changed. */
export async function wakeDevices({ db }: Tx, spaceId: string): Promise<void> {
  const states = tables(db).updateTable("deviceStates").set({ dueAt: Date.now() });
  await states.where("deviceId", "in", deviceIdsOf(db, spaceId)).execute();
}
