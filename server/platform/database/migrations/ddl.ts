import { sql } from "kysely";
import type { Db } from "#server/platform/database/db.ts";

/** Runs SQL that SQLite and PostgreSQL read alike. Names in camel case are quoted here, since PostgreSQL would fold them. */
export async function runStatements(db: Db, script: string): Promise<void> {
  const quoted = script.replaceAll(/('[^']*')|\b[a-z]+[A-Z]\w*/g, (name, literal?: string) => literal ?? `"${name}"`);
  for (const statement of quoted.split(";")) if (statement.trim()) await sql.raw(statement).execute(db);
}
