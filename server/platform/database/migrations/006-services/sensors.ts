import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const SENSORS = `
create table sensorEntries (
  id text not null primary key, serial text not null, iccid text not null, contact text not null, brand text,
  searchKey text not null, createdAt text not null, doneAt text);
create index sensorEntriesByTime on sensorEntries (createdAt);
create unique index sensorEntriesOpen on sensorEntries (serial, iccid, contact) where doneAt is null;`;

export const migrateSensors = (db: Db): Promise<void> => runStatements(db, SENSORS);
