import { randomInt } from "node:crypto";
import { setImmediate as gather, setTimeout as delay } from "node:timers/promises";
import pg from "pg";
import { LOCKS } from "./database/db.ts";
import { connectionTo } from "./database/postgres.ts";
import { createEventBus, type Letter } from "./events.ts";
import { log } from "./log.ts";

const CHANNEL = "cloud_survey";
/** A notification holds 8,000 bytes, and a letter is under 200. */
const LETTERS_AT_ONCE = 30;
const RETRY_MS = 1000;

/**
 * This process's place among the others: one connection, on which it hears their events, and whose lock shows that it
 * is alive. PostgreSQL drops that lock however the process ends.
 */
export async function joinCluster(url: string) {
  const workerId = randomInt(1, 2 ** 31);
  const [outbox, leaving] = [[] as Letter[], new AbortController()];
  let client: pg.Client | undefined;
  let sending = Promise.resolve();

  async function send(): Promise<void> {
    await gather();
    while (outbox.length > 0) {
      const payload = JSON.stringify({ workerId, letters: outbox.splice(0, LETTERS_AT_ONCE) });
      // What is lost with the connection is made up for by the gap that follows.
      await client?.query("select pg_notify($1, $2)", [CHANNEL, payload]).catch(() => {});
    }
  }
  const { events, receive } = createEventBus((letter) => {
    if (outbox.push(letter) === 1) sending = sending.then(send);
  });

  async function connect(): Promise<void> {
    const own = new pg.Client(connectionTo(url)).on("error", () => {});
    own.on("notification", ({ payload }) => {
      const parcel = JSON.parse(payload!) as { workerId: number; letters: Letter[] };
      if (parcel.workerId !== workerId) parcel.letters.forEach(receive);
    });
    try {
      await own.connect();
      await own.query(`listen ${CHANNEL}; select pg_advisory_lock_shared(${LOCKS.presence}, ${workerId})`);
      leaving.signal.throwIfAborted();
    } catch (error) {
      await own.end();
      throw error;
    }
    client = own.once("end", () => void reconnect());
  }

  async function reconnect(): Promise<void> {
    client = undefined;
    if (leaving.signal.aborted) return;
    log.warn("The connection to PostgreSQL was lost, and is being made again");
    while (!client && !leaving.signal.aborted)
      await delay(RETRY_MS, undefined, leaving)
        .then(connect)
        .catch(() => {});
    if (client) events.gap.publish(null);
  }

  await connect();
  return {
    workerId,
    events,
    async leave(): Promise<void> {
      leaving.abort();
      await sending;
      await client?.end();
    },
  };
}
