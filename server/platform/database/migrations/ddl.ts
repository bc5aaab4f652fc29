import { sql } from "kysely";
import { type Db, isPostgres } from "#server/platform/database/db.ts";

/** Text sorts by its bytes, as in SQLite. References can wait for the commit, so that tables can be copied in any order. */
const forPostgres = (script: string) =>
  script
    .replaceAll(/ text\b/g, ' text collate "C"')
    .replaceAll(/references \S+ \([^)]+\)(?: on delete (?:cascade|set null))?/g, "$& deferrable");

/** Runs SQL that SQLite and PostgreSQL read alike. Names in camel case are quoted here, since PostgreSQL would fold them. */
export async function runStatements(db: Db, script: string): Promise<void> {
  const quoted = (isPostgres(db) ? forPostgres(script) : script).replaceAll(
    /('[^']*')|\b[a-z]+[A-Z]\w*/g,
    (name, literal?: string) => literal ?? `"${name}"`,
  );
  for (const statement of quoted.split(";")) if (statement.trim()) await sql.raw(statement).execute(db);
}
