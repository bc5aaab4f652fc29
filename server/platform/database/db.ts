import { type Kysely, PostgresAdapter, sql } from "kysely";
import pLimit from "p-limit";
import type { LiveEvent } from "#core/contract/schemas/files.ts";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import type { EventBus } from "#server/platform/events.ts";

/** It knows no table: each domain adds its own with `withTables`, and so cannot name another's. */
export type Db = Kysely<Record<never, never>>;

/** SQLite has one connection, so inside a transaction any query through another `Db` would wait for ever. */
export interface Tx {
  db: Db;
  blobs: BlobStore;
  /** Tells the space's members, once this has committed. */
  announce(event: LiveEvent): void;
  afterCommit(action: () => void): void;
}

export type Transact = <T>(work: (tx: Tx) => Promise<T>) => Promise<T>;

export const isPostgres = (db: Db): boolean => db.getExecutor().adapter instanceof PostgresAdapter;

/** The first halves of the keys of PostgreSQL's advisory locks. */
export const LOCKS = { writing: 0x435301, presence: 0x435302 };

/**
 * Transactions run one at a time, on any number of machines, as they do on SQLite. So a check and the write that follows
 * it need no locks of their own, and none is ever run twice.
 */
export function inTurn<T>(database: Db, work: (db: Db) => Promise<T>): Promise<T> {
  return database.transaction().execute(async (db) => {
    if (isPostgres(database)) await sql`select pg_advisory_xact_lock(${LOCKS.writing}, 0)`.execute(db);
    return work(db);
  });
}

export function createTransact(database: Db, blobs: BlobStore, events: EventBus): Transact {
  // Those that wait for their turn must not take all the connections from the readers.
  const turns = pLimit(isPostgres(database) ? 1 : Infinity);
  return async (work) => {
    const announced = new Map<string, LiveEvent>();
    const actions: (() => void)[] = [];
    const tx = (db: Db): Tx => ({
      db,
      blobs,
      announce: (event) => void announced.set(`${event.subject} ${event.id}`, event),
      afterCommit: (action) => void actions.push(action),
    });
    const result = await turns(() => inTurn(database, (db) => work(tx(db))));
    for (const event of announced.values()) events.publish(event);
    for (const action of actions) action();
    return result;
  };
}

/** JSON in a text column, typed by what it holds. */
export type Json<T> = string & { readonly holds: T };

export const toJson = <T>(value: T): Json<T> => JSON.stringify(value) as Json<T>;
export const fromJson = <T>(text: Json<T>): T => JSON.parse(text) as T;
