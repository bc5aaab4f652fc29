import { HandleEmptyInListsPlugin, Kysely, PostgresDialect, replaceWithNoncontingentExpression } from "kysely";
import pg from "pg";
import { StartupError } from "#server/platform/startup-error.ts";
import type { Db } from "./db.ts";
import { withStorableText } from "./storable-text.ts";

const { INT8, NUMERIC, BOOL, TIMESTAMPTZ } = pg.types.builtins;

/** Values come back as SQLite gives them. */
const PARSERS: Record<number, (text: string) => unknown> = {
  [INT8]: Number,
  [NUMERIC]: Number,
  [BOOL]: (text) => Number(text === "t"),
  [TIMESTAMPTZ]: (text) => new Date(text).toISOString(),
};

/** So that a machine that has lost its power, or frozen, lets go of its locks within a minute. */
const SESSION = {
  tcp_keepalives_idle: 15,
  tcp_keepalives_interval: 5,
  tcp_keepalives_count: 3,
  tcp_user_timeout: 30_000,
  idle_in_transaction_session_timeout: 60_000,
};

export const connectionTo = (connectionString: string): pg.ClientConfig => ({
  connectionString,
  application_name: "cloud-survey",
  connectionTimeoutMillis: 20_000,
  keepAlive: true,
  keepAliveInitialDelayMillis: 15_000,
  options: Object.entries(SESSION)
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(" "),
});

export async function connectPostgres(url: string): Promise<Db> {
  const types = { getTypeParser: (id: number) => PARSERS[id] ?? pg.types.getTypeParser(id) };
  const pool = new pg.Pool({ ...connectionTo(url), types });
  // A broken connection fails its query, and is replaced. Unheard, its event would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  try {
    const { rows } = await pool.query<{ server_encoding: string }>("show server_encoding");
    if (rows[0]!.server_encoding !== "UTF8") throw new Error("its encoding is not UTF8");
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new StartupError(`The database at DATABASE_URL cannot be used (${message || code}).`);
  }
  const plugins = [new HandleEmptyInListsPlugin({ strategy: replaceWithNoncontingentExpression })];
  return new Kysely({ dialect: withStorableText(new PostgresDialect({ pool })), plugins });
}
