import { createReadStream } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SqlDatabase, Sqlite, SqlValue } from "#core/formats/io.ts";

async function inScratchFile<T>(work: (path: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "cloud-survey-"));
  try {
    return await work(join(folder, "database"));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function withDatabase<T>(path: string, pragmas: string[], work: (database: SqlDatabase) => T | Promise<T>) {
  const { default: Database } = await import("better-sqlite3");
  const database = new Database(path).defaultSafeIntegers();
  try {
    for (const pragma of pragmas) database.pragma(pragma);
    return await work({
      exec: (sql) => void database.exec(sql),
      prepare(sql) {
        const statement = database.prepare(sql);
        return (...values) => void statement.run(values);
      },
      rows: (sql, ...values) => database.prepare<[SqlValue[]], SqlValue[]>(sql).raw().iterate(values),
    });
  } finally {
    database.close();
  }
}

/** It works on scratch copies, since SQLite puts its journal beside a file and a blob must stay alone. */
export const sqlite: Sqlite = {
  read: (source, work) =>
    inScratchFile(async (path) => {
      await writeFile(path, source.stream());
      return withDatabase(path, ["trusted_schema = off", "cell_size_check = on", "query_only = on"], work);
    }),

  write: (sink, work) =>
    inScratchFile(async (path) => {
      const result = await withDatabase(path, ["journal_mode = off", "synchronous = off"], work);
      for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) await sink.write(chunk);
      return result;
    }),
};
