import { createHmac, timingSafeEqual } from "node:crypto";
import { SHARE_HEADER } from "#core/contract/endpoint.ts";
import { reaches } from "#core/contract/roles.ts";
import type { Share } from "#core/contract/schemas/shares.ts";
import { enabledUser } from "#server/accounts/public.ts";
import { findItems } from "#server/files/public.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import type { Http } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { roleIn } from "#server/spaces/public.ts";
import { type ShareRow, tables } from "./tables.ts";

export const allShares = (db: Db) => tables(db).selectFrom("shares").selectAll();

/** Worked out at each request, so that nothing has to remember to close a link. */
export async function stateOf(db: Db, { spaceId, subjectId, createdBy, expiresAt }: ShareRow): Promise<Share["state"]> {
  const mayShare =
    (await enabledUser(db, createdBy)) && reaches((await roleIn(db, createdBy, spaceId)) ?? null, "editor");
  if (!mayShare) return "orphaned";
  if ((await findItems(db, [subjectId]))?.spaceId !== spaceId) return "trashed";
  return expiresAt !== null && Date.parse(expiresAt) <= Date.now() ? "expired" : "active";
}

export async function openShare(db: Db, by: "id" | "token", value: string): Promise<ShareRow> {
  const share = await allShares(db).where(by, "=", value).executeTakeFirst();
  const state = share && (await stateOf(db, share));
  if (share && state === "active") return share;
  throw new ApiError(state === "expired" ? "shareExpired" : "shareGone");
}

/** The token, and for a link with a password the proof that it was given. */
export function keyOf({ id, token, passwordHash }: ShareRow, secret: string): string {
  if (passwordHash === null) return token;
  return `${token}.${createHmac("sha256", secret).update(`share key ${id} ${passwordHash}`).digest("base64url")}`;
}

/** The gate's check of a visitor. */
export async function admitVisitor({ db, secret }: Platform, http: Http): Promise<ShareRow> {
  const key = http.req.header(SHARE_HEADER) ?? "";
  const share = await openShare(db, "token", key.split(".")[0]!);
  const [given, wanted] = [Buffer.from(key), Buffer.from(keyOf(share, secret))];
  if (given.length === wanted.length && timingSafeEqual(given, wanted)) return share;
  throw new ApiError(share.passwordHash === null ? "shareGone" : "sharePasswordNeeded");
}

export function checkMayDownload({ rights }: ShareRow): void {
  if (rights !== "download") throw new ApiError("shareViewOnly");
}
