import type Sqlite from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import QuickLru from "quick-lru";
import type { Db } from "./db.ts";
import { withStorableText } from "./storable-text.ts";

const KEPT_STATEMENTS = 400;

/** Kysely prepares each query anew, which takes as long as running most of ours. */
export function connect(sqlite: Sqlite.Database): Db {
  const statements = new QuickLru<string, Sqlite.Statement>({ maxSize: KEPT_STATEMENTS });
  function prepare(asked: string): Sqlite.Statement {
    // On a full disk SQLite rolls back by itself, and the failure of a second rollback would hide the cause.
    const sql = asked === "rollback" && !sqlite.inTransaction ? "select 1" : asked;
    return statements.get(sql) ?? statements.set(sql, sqlite.prepare(sql)).get(sql)!;
  }
  const dialect = new SqliteDialect({ database: { prepare, close: () => sqlite.close() } });
  return new Kysely({ dialect: withStorableText(dialect) });
}
