import { randomUUID } from "node:crypto";
import type { Language } from "#core/contract/languages.ts";
import { name as nameRule } from "#core/contract/schemas/common.ts";
import { email as emailRule } from "#core/contract/schemas/users.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { ProviderSettings } from "#server/platform/brands-file.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { hasAdministrator, userWithEmail } from "./directory.ts";
import { storePassword } from "./passwords.ts";
import { tables } from "./tables.ts";
import { insertUser } from "./users.ts";

/** A person is their issuer and subject. An address can change, and can pass to someone else. */
export interface Identity {
  issuer: string;
  subject: string;
  email: string | null;
  emailVerified: boolean;
  name: string | null;
}

export const identitiesOf = (db: Db, userId: string) =>
  tables(db)
    .selectFrom("outsideIdentities")
    .select(["id", "providerName", "email", "createdAt"])
    .where("userId", "=", userId)
    .orderBy("createdAt")
    .execute();

const emailOf = ({ email }: Identity) => emailRule.safeParse(email).data?.toLowerCase() ?? null;

/** Whose it is already, if anyone's. */
async function recognise({ db }: Tx, provider: ProviderSettings, identity: Identity): Promise<string | undefined> {
  const known = await tables(db)
    .updateTable("outsideIdentities")
    .set({ providerName: provider.name, email: emailOf(identity) })
    .where("issuer", "=", identity.issuer)
    .where("subject", "=", identity.subject)
    .returning("userId")
    .executeTakeFirst();
  return known?.userId;
}

export async function connect(tx: Tx, provider: ProviderSettings, identity: Identity, userId: string): Promise<void> {
  const { issuer, subject } = identity;
  await tables(tx.db)
    .insertInto("outsideIdentities")
    .values({ id: randomUUID(), issuer, subject, userId, providerName: provider.name, createdAt: timestamp() })
    .onConflict((conflict) => conflict.columns(["issuer", "subject"]).doNothing())
    .execute();
  if ((await recognise(tx, provider, identity)) !== userId)
    throw new ApiError("identityTaken", { provider: provider.name });
}

/** Our own addresses are not verified: whoever put this one on the account may be someone else, and must keep no way in. */
async function shutOtherWaysIn(tx: Tx, userId: string): Promise<void> {
  await storePassword(tx, userId, null);
  await tables(tx.db).deleteFrom("apiTokens").where("userId", "=", userId).execute();
}

/** The id of the account that an identity opens, which is made or linked now where the operator allows that. */
export async function accountFor(
  tx: Tx,
  provider: ProviderSettings,
  identity: Identity,
  language: Language,
): Promise<string> {
  const known = await recognise(tx, provider, identity);
  if (known) return known;

  const email = emailOf(identity);
  if (!email || !identity.emailVerified) throw new ApiError("providerEmailUnverified", { provider: provider.name });
  const [mailbox, domain] = email.split("@") as [string, string];
  const isWelcome = provider.emailDomains?.includes(domain) ?? true;

  const holder = await userWithEmail(tx.db, email);
  if (holder) {
    if (holder.disabledAt) throw new ApiError("accountDisabled");
    const isFree = holder.administratorId === null && (await identitiesOf(tx.db, holder.id)).length === 0;
    if (!provider.linkByEmail || !isWelcome || !isFree) {
      throw new ApiError("providerNotConnected", { provider: provider.name, email });
    }
    await shutOtherWaysIn(tx, holder.id);
  } else if (!provider.createAccounts || !isWelcome || !(await hasAdministrator(tx.db))) {
    throw new ApiError("providerNoAccount", { email });
  }

  const name = nameRule.safeParse(identity.name).data ?? mailbox;
  const userId = holder?.id ?? (await insertUser(tx, { name, email, language, administrator: false }, null));
  await connect(tx, provider, identity, userId);
  return userId;
}
