import { log } from "#server/platform/log.ts";
import type { Platform } from "#server/platform/platform.ts";
import { MINUTE } from "#server/platform/time.ts";
import { lockCrew } from "./crews.ts";
import { admitted } from "./devices.ts";
import { follow } from "./following.ts";
import { tables } from "./tables.ts";

const LOOK_MS = 2000;
const NEWS_MS = 2 * MINUTE;

/** Raises the warnings that fall due when a device says nothing, and drops old news. */
export async function lookAtDevices({ db, transact }: Platform, listeningSince: number): Promise<void> {
  const now = Date.now();
  const dueIn = (own: typeof db) =>
    tables(own).selectFrom("deviceStates").innerJoin("devices", "devices.id", "deviceId").where("dueAt", "<=", now);

  for (const { spaceId } of await dueIn(db).select("spaceId").distinct().execute()) {
    await transact(async (tx) => {
      await lockCrew(tx, spaceId);
      const due = await dueIn(tx.db).selectAll("devices").where("spaceId", "=", spaceId).execute();
      // One that has been signed off, or cut off, is silent for a reason.
      const watched = await admitted(tx.db, spaceId, due);
      const ids = due.filter((device) => !watched.includes(device)).map(({ id }) => id);
      if (ids.length > 0)
        await tables(tx.db).updateTable("deviceStates").set({ dueAt: null }).where("deviceId", "in", ids).execute();
      await follow(tx, watched, listeningSince, (all) =>
        all.forEach(({ follower }) => follower.wait(now, listeningSince)),
      );
    });
  }
  await tables(db)
    .deleteFrom("crewNews")
    .where("madeAt", "<", now - NEWS_MS)
    .execute();
}

/** Returns the way to stop. */
export function startWatcher(platform: Platform, listeningSince: number): () => void {
  let timer: NodeJS.Timeout | null = setTimeout(look, LOOK_MS).unref();
  function look(): void {
    void lookAtDevices(platform, listeningSince)
      .catch((err: unknown) => timer && log.error({ err }, "Watching devices failed"))
      .then(() => timer?.refresh());
  }
  return () => {
    clearTimeout(timer ?? undefined);
    timer = null;
  };
}
