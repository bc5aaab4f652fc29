import { randomUUID } from "node:crypto";
import type { DeviceNews } from "#core/contract/schemas/crews.ts";
import { Follower, UNHEARD } from "#core/survey/crews/follow.ts";
import { fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { type DeviceRow, inParts, type RecordRow, tables } from "./tables.ts";
import { selectWarnings } from "./warnings.ts";

export interface Followed {
  device: DeviceRow;
  follower: Follower;
  trouble: DeviceNews["trouble"];
}

/**
 * Loads the states of some devices of a space whose lock is held, lets `work` move them on, and stores them with the
 * warnings that were raised.
 */
export async function follow<Result>(
  tx: Tx,
  devices: DeviceRow[],
  listeningSince: number,
  work: (followed: Followed[]) => Result,
): Promise<Result> {
  if (devices.length === 0) return work([]);
  const { spaceId } = devices[0]!;
  const rows = await selectWarnings(tx.db).where("spaceId", "=", spaceId).execute();
  const warnings = rows.map(({ id, since, fields }) => ({ id, since, ...fromJson(fields) }));
  const stored = tables(tx.db).selectFrom("deviceStates").selectAll();
  const states = await stored
    .where(
      "deviceId",
      "in",
      devices.map(({ id }) => id),
    )
    .execute();
  const stateOf = new Map(states.map((state) => [state.deviceId, state]));
  const followed = devices.map((device): Followed => {
    const state = stateOf.get(device.id);
    const rules = warnings.filter(({ enabled, deviceKinds }) => enabled && deviceKinds.includes(device.kind));
    return {
      device,
      follower: new Follower(state ? fromJson(state.following) : UNHEARD, rules),
      trouble: state?.trouble ?? null,
    };
  });
  const result = work(followed);

  await tables(tx.db)
    .insertInto("deviceStates")
    .values(
      followed.map(({ device, follower, trouble }) => ({
        deviceId: device.id,
        dueAt: follower.dueAt(listeningSince),
        heardAt: follower.state.heardAt,
        trouble,
        following: toJson(follower.state),
      })),
    )
    .onConflict((conflict) =>
      conflict.column("deviceId").doUpdateSet((eb) => ({
        dueAt: eb.ref("excluded.dueAt"),
        heardAt: eb.ref("excluded.heardAt"),
        trouble: eb.ref("excluded.trouble"),
        following: eb.ref("excluded.following"),
      })),
    )
    .execute();

  const records = followed.flatMap(({ device, follower }) =>
    follower.raised.map(({ ruleId, position, place }): RecordRow => {
      const { name, condition } = warnings.find(({ id }) => id === ruleId)!;
      return {
        id: randomUUID(),
        spaceId,
        warningId: ruleId,
        warningName: name,
        kind: condition.kind,
        deviceId: device.id,
        deviceName: device.name,
        simulated: device.simulated,
        time: new Date(position.time).toISOString(),
        latitude: place?.latitude ?? null,
        longitude: place?.longitude ?? null,
        height: place?.height ?? null,
        solution: position.solution,
        createdAt: timestamp(),
        acknowledgedAt: null,
        acknowledgedBy: null,
      };
    }),
  );
  for (const part of inParts(records)) await tables(tx.db).insertInto("warningRecords").values(part).execute();
  if (records.length > 0) tx.announce({ subject: "warning", id: spaceId, spaceId, projectId: null });
  return result;
}
