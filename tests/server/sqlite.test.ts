import Sqlite from "better-sqlite3";
import { sql } from "kysely";
import { expect, it } from "vitest";
import { inTurn } from "#server/platform/database/db.ts";
import { connect } from "#server/platform/database/sqlite.ts";

it("reports a full disk as such, though SQLite has ended the transaction by itself", async () => {
  const db = connect(new Sqlite(":memory:").exec("create table notes (text); pragma max_page_count = 4"));
  const filling = inTurn(db, async (tx) => {
    for (const text of ["short", "long".repeat(10_000)]) await sql`insert into notes values (${text})`.execute(tx);
  });
  await expect(filling).rejects.toMatchObject({ code: "SQLITE_FULL" });
  expect((await sql`select * from notes`.execute(db)).rows).toEqual([]);
});
