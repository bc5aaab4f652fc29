import { randomBytes, randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { SHARE_PAGE } from "#core/contract/endpoint.ts";
import type { ValidInput } from "#core/contract/endpoints.ts";
import { inRegion } from "#core/contract/regions.ts";
import type { Share } from "#core/contract/schemas/shares.ts";
import { namesOf } from "#server/accounts/public.ts";
import { recordActivity } from "#server/activity/public.ts";
import { type Item, readItems } from "#server/files/public.ts";
import { findLayer, layerOf } from "#server/layers/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { Http } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { readProject } from "#server/projects/public.ts";
import { stateOf } from "./admission.ts";
import { type Selection, type ShareRow, tables } from "./tables.ts";

type Request = ValidInput<"createShare">["body"];

/** In hex, since a chat program drops a dash or an underscore from the end of a link. */
const TOKEN_BYTES = 16;

export async function shareOf({ db, config }: Platform, http: Http, row: ShareRow): Promise<Share> {
  const { id, kind, subjectId, rights, expiresAt, createdBy, createdAt } = row;
  const selection = fromJson(row.selection);
  return {
    id,
    kind,
    subjectId,
    name: found((await readItems(db, [subjectId]))[0]).name,
    url: inRegion((config.publicUrl ?? new URL(http.req.url).origin) + SHARE_PAGE + row.token, config.regionKey),
    rights,
    hasPassword: row.passwordHash !== null,
    expiresAt,
    layers: selection && { count: selection.layerIds.length, frozen: selection.frozen !== null },
    state: await stateOf(db, row),
    author: (await namesOf(db, [createdBy])).get(createdBy)?.name ?? "",
    createdAt,
  };
}

async function selectionOf(
  db: Db,
  projectId: string,
  { ids, frozen }: NonNullable<Request["layers"]>,
): Promise<Selection> {
  const rows = [];
  for (const id of new Set(ids)) {
    const row = await findLayer(db, id);
    rows.push(found(row?.projectId === projectId ? row : undefined));
  }
  rows.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  const layerIds = rows.map(({ id }) => id);
  if (!frozen) return { layerIds, frozen: null };
  const layers = await Promise.all(rows.map((row) => layerOf(db, row)));
  return { layerIds, frozen: { layers, system: (await readProject(db, projectId)).system } };
}

export async function createShare(
  { transact }: Platform,
  item: Item,
  request: Request,
  createdBy: string,
): Promise<ShareRow> {
  const { kind, subjectId, rights, password, expiresAt = null, layers } = request;
  const { spaceId, projectId, name } = item;
  if (item.kind === "root") throw new ApiError("shareOfRoot");
  if (item.kind !== kind) throw new ApiError("invalidRequest", { field: "kind" });
  if ((kind === "project") !== (layers !== undefined)) throw new ApiError("invalidRequest", { field: "layers" });
  if (expiresAt !== null && Date.parse(expiresAt) <= Date.now()) throw new ApiError("shareExpiryPast");

  const [id, token] = [randomUUID(), randomBytes(TOKEN_BYTES).toString("hex")];
  const terms = { rights, expiresAt, passwordHash: password === undefined ? null : await hashPassword(password) };
  return transact(async (tx) => {
    const selection = toJson(layers ? await selectionOf(tx.db, subjectId, layers) : null);
    const row = { id, token, spaceId, kind, subjectId, ...terms, selection, createdBy, createdAt: timestamp() };
    await tables(tx.db).insertInto("shares").values(row).execute();
    await recordActivity(tx, { projectId, userId: createdBy, action: "shared", subject: name });
    tx.announce({ subject: "share", id, spaceId, projectId: null });
    return row;
  });
}

export async function removeShares(tx: Tx, by: "id" | "subjectId" | "spaceId", value: string): Promise<null> {
  const removed = await tables(tx.db).deleteFrom("shares").where(by, "=", value).returning(["id", "spaceId"]).execute();
  for (const share of removed) tx.announce({ subject: "share", ...share, projectId: null });
  return null;
}
