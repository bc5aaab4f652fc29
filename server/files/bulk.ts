import type { Tx } from "#server/platform/database/db.ts";

const MOST_EVENTS = 50;

/** A page fetches its lists again on any event, so a change to thousands of files announces only the first of them. */
export function inBulk(tx: Tx): Tx {
  const told = new Map<string, Set<string>>();
  return {
    ...tx,
    announce(event) {
      const key = `${event.subject} ${event.spaceId} ${event.projectId}`;
      const ids = told.get(key) ?? new Set();
      told.set(key, ids.add(event.id));
      if (ids.size <= MOST_EVENTS) tx.announce(event);
    },
  };
}
