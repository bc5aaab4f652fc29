import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { CREW_LIMITS } from "#core/contract/crew-limits.ts";
import type { Warning, WarningFields } from "#core/contract/schemas/crews.ts";
import { isSoundFence } from "#core/survey/crews/fence.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { lockCrew, wakeDevices } from "./crews.ts";
import { tables, type WarningRow } from "./tables.ts";

export const selectWarnings = (db: Db) => tables(db).selectFrom("warnings").selectAll().orderBy("createdAt");

export const warningOf = ({ id, spaceId, fields, createdAt }: WarningRow): Warning => ({
  id,
  spaceId,
  ...fromJson(fields),
  createdAt,
});

async function beginChange(tx: Tx, spaceId: string, fields?: WarningFields): Promise<void> {
  const fence = fields?.condition.fence;
  if (fence && !isSoundFence(fence)) throw new ApiError("fenceUnsound");
  await lockCrew(tx, spaceId);
  await wakeDevices(tx, spaceId);
  tx.announce({ subject: "warning", id: spaceId, spaceId, projectId: null });
}

export async function createWarning(tx: Tx, spaceId: string, fields: WarningFields): Promise<Warning> {
  await beginChange(tx, spaceId, fields);
  if ((await selectWarnings(tx.db).where("spaceId", "=", spaceId).execute()).length >= CREW_LIMITS.warnings)
    throw new ApiError("tooManyWarnings", { most: CREW_LIMITS.warnings });
  const row = { id: randomUUID(), spaceId, fields: toJson(fields), since: Date.now(), createdAt: timestamp() };
  await tables(tx.db).insertInto("warnings").values(row).execute();
  return warningOf(row);
}

export async function updateWarning(tx: Tx, row: WarningRow, fields: WarningFields): Promise<Warning> {
  await beginChange(tx, row.spaceId, fields);
  const { condition, enabled } = fromJson(row.fields);
  // A new name must not make it fire again for a drone that is still too high.
  const isSame = enabled === fields.enabled && isDeepStrictEqual(condition, fields.condition);
  const changes = { fields: toJson(fields), since: isSame ? row.since : Math.max(Date.now(), row.since + 1) };
  await tables(tx.db).updateTable("warnings").set(changes).where("id", "=", row.id).execute();
  return warningOf({ ...row, ...changes });
}

export async function deleteWarning(tx: Tx, { id, spaceId }: WarningRow): Promise<void> {
  await beginChange(tx, spaceId);
  await tables(tx.db).deleteFrom("warnings").where("id", "=", id).execute();
}
