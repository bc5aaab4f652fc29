import { sql } from "kysely";
import { type Db, inTurn, isPostgres } from "./db.ts";

type Row = Record<string, unknown>;

/** Few, since one edit's row may be 64 MB. */
const ROWS_AT_ONCE = 100;

async function* rowsOf(db: Db, table: string): AsyncGenerator<Row[]> {
  if (isPostgres(db)) await sql`declare copied no scroll cursor for select * from ${sql.table(table)}`.execute(db);
  for (let after = 0; ;) {
    const next = isPostgres(db)
      ? sql<Row>`fetch ${sql.lit(ROWS_AT_ONCE)} from copied`
      : sql<Row>`select rowid as "rowNumber", * from ${sql.table(table)} where rowid > ${after} order by rowid limit ${ROWS_AT_ONCE}`;
    const { rows } = await next.execute(db);
    if (rows.length === 0) break;
    after = Number(rows.at(-1)!.rowNumber);
    for (const row of rows) delete row.rowNumber;
    yield rows;
  }
  if (isPostgres(db)) await sql`close copied`.execute(db);
}

/**
 * Puts the rows of one moment of `source` in the place of all that `target` holds, in one transaction. One of the two
 * is SQLite, and both are in the newest format. `check` has the target first, and may refuse it.
 */
export async function copyDatabase(source: Db, target: Db, check?: (db: Db) => Promise<void>): Promise<void> {
  const tables = (await (isPostgres(source) ? target : source).introspection.getTables()).map(({ name }) => name);
  const reading = isPostgres(source) ? source.transaction().setIsolationLevel("repeatable read") : source.transaction();
  await reading.execute((from) =>
    inTurn(target, async (to) => {
      await check?.(to);
      await (isPostgres(to) ? sql`set constraints all deferred` : sql`pragma defer_foreign_keys = on`).execute(to);
      const rows = to.withTables<Record<string, Row>>();
      for (const table of tables) await rows.deleteFrom(table).execute();
      for (const table of tables)
        for await (const part of rowsOf(from, table)) await rows.insertInto(table).values(part).execute();
    }),
  );
}
