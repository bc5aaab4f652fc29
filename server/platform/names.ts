import { type Expression, sql, type SqlBool } from "kysely";

/** What name clashes and searches compare. It is folded here because SQLite folds only ASCII. */
export function nameKeyOf(name: string): string {
  // Upper case, in which "ß" meets "SS" and the two small sigmas meet.
  return name.normalize("NFC").toUpperCase();
}

export function nameContains(keyColumn: string, search: string): Expression<SqlBool> {
  const pattern = `%${nameKeyOf(search.trim()).replaceAll(/[!%_]/g, "!$&")}%`;
  return sql<SqlBool>`${sql.ref(keyColumn)} like ${pattern} escape '!'`;
}
