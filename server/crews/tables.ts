import type { DeviceKind } from "#core/contract/crew-limits.ts";
import type { DeviceNews, WarningFields, WarningRecord } from "#core/contract/schemas/crews.ts";
import type { Following } from "#core/survey/crews/follow.ts";
import type { Db, Json } from "#server/platform/database/db.ts";

export interface DeviceRow {
  id: string;
  spaceId: string;
  name: string;
  nameKey: string;
  kind: DeviceKind;
  simulated: 0 | 1;
  /** The member whose browser it is. */
  userId: string | null;
  /** Null: revoked. */
  tokenHash: string | null;
  createdBy: string;
  createdAt: string;
}

export interface WarningRow {
  id: string;
  spaceId: string;
  fields: Json<WarningFields>;
  since: number;
  createdAt: string;
}

/** `acknowledgedBy` is a user's id here. */
export type RecordRow = Omit<WarningRecord, "simulated"> & { simulated: 0 | 1 };

type Tables = {
  /** `sequence` numbers the space's news. Whoever changes a device's state updates this row first, as a lock. */
  crews: { spaceId: string; keepDays: number; sequence: number };
  devices: DeviceRow;
  /** `dueAt`: when a warning may fire if nothing more is heard. */
  deviceStates: {
    deviceId: string;
    dueAt: number | null;
    heardAt: number;
    trouble: DeviceNews["trouble"];
    following: Json<Following>;
  };
  /** A row for each position would be sixty times as many. Minutes count from 1970. */
  trackMinutes: { deviceId: string; minute: number; positions: string };
  /** Kept for two minutes, for watchers on any server. */
  crewNews: { spaceId: string; sequence: number; madeAt: number; news: Json<DeviceNews[]> };
  warnings: WarningRow;
  warningRecords: RecordRow;
};

export const tables = (db: Db) => db.withTables<Tables>();

/** A statement takes only so many parameters. */
export function* inParts<Row>(rows: Row[], size = 500): Generator<Row[]> {
  for (let at = 0; at < rows.length; at += size) yield rows.slice(at, at + size);
}
