import { sql } from "kysely";
import PgBoss from "pg-boss";
import { type Db, inTurn, LOCKS } from "#server/platform/database/db.ts";
import { connectionTo } from "#server/platform/database/postgres.ts";
import type { Dispatch } from "./dispatch.ts";

const QUEUE = "jobs";
const PATROL_MS = 3000;

/**
 * pg-boss holds a ticket for each job that is ready, and gives each ticket to one worker. A ticket is spent when it is
 * taken. pg-boss would notice a dead worker only when the job's time ran out, which for a rebuild is half a day.
 */
export async function openBossDispatch(url: string, db: Db, workerId: number): Promise<Dispatch> {
  const boss = new PgBoss({ ...(connectionTo(url) as object), max: 2, supervise: false, schedule: false });
  // The call that failed reports it.
  boss.on("error", () => {});
  // Two processes that start together must not both make its tables.
  await inTurn(db, async () => {
    await boss.start();
    await boss.createQueue(QUEUE, { name: QUEUE, policy: "short" });
  });

  return {
    workerId,
    patrolMs: PATROL_MS,
    async deal(readyIds, room) {
      // Under the queue's policy, a job that has a ticket gets no second one.
      if (readyIds.length > 0)
        await boss.insert(readyIds.map((id) => ({ name: QUEUE, singletonKey: id, data: { id } })));
      if (readyIds.length === 0 || room === 0) return [];
      const tickets = await boss.fetch<{ id: string }>(QUEUE, { batchSize: room });
      if (tickets.length > 0)
        await boss.deleteJob(
          QUEUE,
          tickets.map(({ id }) => id),
        );
      return tickets.map(({ data }) => data.id);
    },
    async workerIds() {
      const { rows } = await sql<{ id: number }>`select objid::bigint as id from pg_locks
        where locktype = 'advisory' and classid = ${LOCKS.presence}
          and database = (select oid from pg_database where datname = current_database())`.execute(db);
      return rows.map(({ id }) => id);
    },
    close: () => boss.stop({ graceful: false }),
  };
}
