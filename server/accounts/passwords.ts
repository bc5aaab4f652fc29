import { inRegion } from "#core/contract/regions.ts";
import type { ResetLink } from "#core/contract/schemas/users.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { hashOf, newSecret } from "./secrets.ts";
import { tables } from "./tables.ts";

/** `origin` must never come from a request, whose sender could then have the link lead to themselves. */
export async function issueResetLink(
  db: Db,
  userId: string,
  origin: string | null,
  lifetime: number,
  regionKey: string | null = null,
): Promise<ResetLink> {
  const [secret, expiresAt] = [newSecret(), new Date(Date.now() + lifetime).toISOString()];
  await tables(db)
    .insertInto("passwordResets")
    .values({ secretHash: hashOf(secret), userId, expiresAt })
    .execute();
  return { url: inRegion(`${origin ?? ""}/reset-password?token=${secret}`, regionKey), expiresAt };
}

export async function ownerOfResetLink(db: Db, secret: string): Promise<{ id: string; email: string }> {
  const owner = await tables(db)
    .selectFrom("passwordResets")
    .innerJoin("user", "user.id", "passwordResets.userId")
    .select(["id", "email"])
    .where("secretHash", "=", hashOf(secret))
    .where("expiresAt", ">", new Date().toISOString())
    .where("disabledAt", "is", null)
    .executeTakeFirst();
  if (!owner) throw new ApiError("resetLinkInvalid");
  return owner;
}

export async function voidResetLinks(db: Db, userId: string): Promise<void> {
  await tables(db).deleteFrom("passwordResets").where("userId", "=", userId).execute();
}

export async function endSessions(db: Db, userId: string, sparedId = ""): Promise<void> {
  await tables(db).deleteFrom("session").where("userId", "=", userId).where("id", "!=", sparedId).execute();
}

export async function passwordHashOf(db: Db, userId: string): Promise<string | null> {
  const stored = tables(db).selectFrom("account").select("password").where("userId", "=", userId);
  return (await stored.executeTakeFirst())?.password ?? null;
}

export async function storePassword(
  { db }: Tx,
  userId: string,
  hash: string | null,
  sparedSessionId?: string,
): Promise<void> {
  await tables(db)
    .updateTable("account")
    .set({ password: hash, updatedAt: timestamp() })
    .where("userId", "=", userId)
    .execute();
  await endSessions(db, userId, sparedSessionId);
  await voidResetLinks(db, userId);
}
