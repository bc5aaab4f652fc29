import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";

/** Makes a data folder of a fixture that an earlier release wrote, and returns what `query` finds in it. */
export function layOut(format: string, data: string, query: string): string {
  const fixture = (name: string) => readFileSync(join("tests/fixtures", format, name), "utf8");
  for (const [hash, text] of Object.entries<string>(JSON.parse(fixture("blobs.json")))) {
    const shard = join(data, "blobs", hash.slice(0, 2));
    mkdirSync(shard, { recursive: true });
    writeFileSync(join(shard, hash), Buffer.from(text, "base64"));
  }
  const database = new Sqlite(join(data, "cloud-survey.sqlite")).exec(
    `pragma foreign_keys = off; ${fixture("database.sql")}`,
  );
  const answer = database.prepare<[], string>(query).pluck().get();
  database.close();
  return answer;
}
