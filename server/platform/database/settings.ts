import { randomBytes } from "node:crypto";
import type { Db } from "./db.ts";

/** Facts about the installation, as opposed to its configuration. */
type SettingName = "formatVersion" | "secret" | "bucketKey" | "signUp";

const tables = (db: Db) => db.withTables<{ settings: { name: SettingName; value: string } }>();

export async function readSetting(db: Db, name: SettingName): Promise<string | undefined> {
  const row = await tables(db).selectFrom("settings").select("value").where("name", "=", name).executeTakeFirst();
  return row?.value;
}

export async function writeSetting(db: Db, name: SettingName, value: string): Promise<void> {
  await tables(db)
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}

/** Of all who claim a setting, the first has its way. Returns the value that holds. */
async function claimSetting(db: Db, name: SettingName, value: string): Promise<string> {
  await tables(db)
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return (await readSetting(db, name))!;
}

const randomKey = () => randomBytes(32).toString("base64url");

/** Made at the first call. */
export const secretOf = (db: Db): Promise<string> => claimSetting(db, "secret", randomKey());

/** A restored database has the secret of its original, which may still be running. So it gets a key of its own. */
export const ownBucketKey = (db: Db): Promise<string> => claimSetting(db, "bucketKey", randomKey());

export const bucketKeyOf = async (db: Db): Promise<string> => (await readSetting(db, "bucketKey")) ?? secretOf(db);
