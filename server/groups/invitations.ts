import { randomInt, randomUUID } from "node:crypto";
import { CODE_ALPHABET, CODE_LENGTH, groupedCode } from "#core/contract/invitation-code.ts";
import { inRegion } from "#core/contract/regions.ts";
import type { Invitation } from "#core/contract/schemas/groups.ts";
import { enabledUser } from "#server/accounts/public.ts";
import type { Config } from "#server/platform/config.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { DAY, timestamp } from "#server/platform/time.ts";
import { type InvitationRow, tables } from "./tables.ts";

export const selectInvitations = (db: Db) => tables(db).selectFrom("invitations").selectAll();

export const hasExpired = ({ expiresAt }: InvitationRow): boolean =>
  expiresAt !== null && Date.parse(expiresAt) <= Date.now();

export async function invitationOf(db: Db, row: InvitationRow, { publicUrl, regionKey }: Config): Promise<Invitation> {
  const { id, role, uses, expiresAt, createdAt } = row;
  const code = groupedCode(row.code);
  return {
    id,
    code,
    url: inRegion(`${publicUrl ?? ""}/join/${code}`, regionKey),
    role,
    uses,
    expiresAt,
    expired: hasExpired(row),
    suspended: !(await enabledUser(db, row.createdBy)),
    createdAt,
  };
}

const announce = (tx: Tx, spaceId: string) => tx.announce({ subject: "group", id: spaceId, spaceId, projectId: null });

export async function createInvitation(
  tx: Tx,
  terms: Pick<InvitationRow, "spaceId" | "role" | "createdBy">,
  days: number | null,
): Promise<InvitationRow> {
  const code = Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join("");
  const expiresAt = days === null ? null : new Date(Date.now() + days * DAY).toISOString();
  const row = { ...terms, id: randomUUID(), code, uses: 0, expiresAt, createdAt: timestamp() };
  await tables(tx.db).insertInto("invitations").values(row).execute();
  announce(tx, row.spaceId);
  return row;
}

export async function revokeInvitation(tx: Tx, { id, spaceId }: InvitationRow): Promise<void> {
  await tables(tx.db).deleteFrom("invitations").where("id", "=", id).execute();
  announce(tx, spaceId);
}

export async function revokeInvitationsBy({ db }: Tx, spaceId: string, userId: string): Promise<void> {
  await tables(db).deleteFrom("invitations").where("spaceId", "=", spaceId).where("createdBy", "=", userId).execute();
}

/** Otherwise someone who is removed or lowered could undo it with a link that they still have. */
export async function barFromInvitations({ db }: Tx, spaceId: string, userId: string): Promise<void> {
  const barredAt = timestamp();
  await tables(db)
    .insertInto("invitationBars")
    .values({ spaceId, userId, barredAt })
    .onConflict((conflict) => conflict.columns(["spaceId", "userId"]).doUpdateSet({ barredAt }))
    .execute();
}

export async function isBarred(db: Db, { spaceId, createdAt }: InvitationRow, userId: string): Promise<boolean> {
  const bars = tables(db).selectFrom("invitationBars").select("barredAt").where("spaceId", "=", spaceId);
  return Boolean(await bars.where("userId", "=", userId).where("barredAt", ">", createdAt).executeTakeFirst());
}

export async function dropInvitations({ db }: Tx, spaceId: string): Promise<void> {
  await tables(db).deleteFrom("invitations").where("spaceId", "=", spaceId).execute();
  await tables(db).deleteFrom("invitationBars").where("spaceId", "=", spaceId).execute();
}
