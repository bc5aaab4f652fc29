import { createHash, randomInt, randomUUID } from "node:crypto";
import { CREW_LIMITS, type DeviceKind } from "#core/contract/crew-limits.ts";
import { reaches } from "#core/contract/roles.ts";
import type { Device } from "#core/contract/schemas/crews.ts";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { enabledUser } from "#server/accounts/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { User } from "#server/platform/http/route.ts";
import { timestamp } from "#server/platform/time.ts";
import { readGroupSpace, roleIn } from "#server/spaces/public.ts";
import { lockCrew } from "./crews.ts";
import { type DeviceRow, tables } from "./tables.ts";

/** It is typed on a phone, so it has one letter case and no letters that look alike. Twenty give 99 bits. */
const LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";
const newToken = () => Array.from({ length: 20 }, () => LETTERS[randomInt(LETTERS.length)]).join("");

export const hashOfToken = (token: string): string =>
  createHash("sha256").update(token.toLowerCase().replaceAll(/[\s-]/g, "")).digest("base64url");

export const selectDevices = (db: Db) => tables(db).selectFrom("devices").selectAll();

export function deviceOf({ id, spaceId, name, kind, createdBy, createdAt, ...row }: DeviceRow): Device {
  const flags = { simulated: row.simulated === 1, personal: row.userId !== null, active: row.tokenHash !== null };
  return { id, spaceId, name, kind, ...flags, createdBy, createdAt };
}

const announce = (tx: Tx, { id, spaceId }: DeviceRow) =>
  tx.announce({ subject: "device", id, spaceId, projectId: null });

async function change(tx: Tx, device: DeviceRow, changes: Partial<DeviceRow>): Promise<Device> {
  await lockCrew(tx, device.spaceId);
  const update = tables(tx.db).updateTable("devices").set(changes).where("id", "=", device.id);
  announce(tx, device);
  return deviceOf(found(await update.returningAll().executeTakeFirst()));
}

export const renameDevice = (tx: Tx, device: DeviceRow, { name, kind }: { name: string; kind: DeviceKind }) =>
  change(tx, device, { name, nameKey: searchKeyOf(name), kind });

export async function renewToken(tx: Tx, device: DeviceRow) {
  const token = newToken();
  return { ...(await change(tx, device, { tokenHash: hashOfToken(token) })), token, now: Date.now() };
}

export const revokeToken = (tx: Tx, device: DeviceRow) => change(tx, device, { tokenHash: null });

type NewDevice = Pick<DeviceRow, "spaceId" | "name" | "kind" | "simulated" | "userId" | "createdBy">;

export async function createDevice(tx: Tx, given: NewDevice) {
  await lockCrew(tx, given.spaceId);
  const others = tables(tx.db).selectFrom("devices").select("id").where("spaceId", "=", given.spaceId);
  if (
    await others
      .limit(1)
      .offset(CREW_LIMITS.devices - 1)
      .executeTakeFirst()
  )
    throw new ApiError("tooManyDevices", { most: CREW_LIMITS.devices });
  const row = { ...given, id: randomUUID(), nameKey: searchKeyOf(given.name), tokenHash: null, createdAt: timestamp() };
  await tables(tx.db).insertInto("devices").values(row).execute();
  return renewToken(tx, row);
}

/** A member has one in each space. Its new token cuts off their other browser, whose positions would mix with these. */
export async function ownDevice(tx: Tx, spaceId: string, { id: userId, name }: User) {
  await lockCrew(tx, spaceId);
  const own = await selectDevices(tx.db).where("spaceId", "=", spaceId).where("userId", "=", userId).executeTakeFirst();
  return own
    ? renewToken(tx, own)
    : createDevice(tx, { spaceId, name, kind: "phone", simulated: 0, userId, createdBy: userId });
}

export async function deleteDevice(tx: Tx, device: DeviceRow): Promise<void> {
  await lockCrew(tx, device.spaceId);
  await tables(tx.db).deleteFrom("devices").where("id", "=", device.id).execute();
  announce(tx, device);
}

export async function checkManages(db: Db, user: User, device: DeviceRow): Promise<void> {
  if (device.createdBy !== user.id && !reaches(await roleIn(db, user.id, device.spaceId), "admin"))
    throw new ApiError("forbidden");
}

/** Those of a space's devices that may report now. */
export async function admitted(db: Db, spaceId: string, devices: DeviceRow[]): Promise<DeviceRow[]> {
  if ((await readGroupSpace(db, spaceId))?.deletedAt) return [];
  const kept = [];
  for (const device of devices) {
    const { tokenHash, userId } = device;
    if (tokenHash && (!userId || ((await roleIn(db, userId, spaceId)) && (await enabledUser(db, userId)))))
      kept.push(device);
  }
  return kept;
}
