import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const CREWS = `
create table crews (
  spaceId text not null primary key references spaces (id), keepDays integer not null, sequence bigint not null);
create table devices (
  id text not null primary key, spaceId text not null references spaces (id), name text not null, nameKey text not null,
  kind text not null, simulated integer not null, userId text, tokenHash text unique, createdBy text not null,
  createdAt text not null, unique (spaceId, userId));
create table deviceStates (
  deviceId text not null primary key references devices (id) on delete cascade, dueAt bigint, heardAt bigint not null,
  trouble text, following text not null);
create index deviceStatesByDue on deviceStates (dueAt) where dueAt is not null;
create table trackMinutes (
  deviceId text not null references devices (id) on delete cascade, minute integer not null, positions text not null,
  primary key (deviceId, minute));
create table crewNews (
  spaceId text not null references spaces (id), sequence bigint not null, madeAt bigint not null, news text not null,
  primary key (spaceId, sequence));
create table warnings (
  id text not null primary key, spaceId text not null references spaces (id), fields text not null,
  since bigint not null, createdAt text not null);
create index warningsBySpace on warnings (spaceId, createdAt);
create table warningRecords (
  id text not null primary key, spaceId text not null references spaces (id), warningId text not null,
  warningName text not null, kind text not null, deviceId text not null, deviceName text not null,
  simulated integer not null, time text not null, latitude double precision, longitude double precision,
  height double precision, solution text not null, createdAt text not null, acknowledgedAt text, acknowledgedBy text);
create index warningRecordsByTime on warningRecords (spaceId, time);
create index warningRecordsOpen on warningRecords (spaceId, createdAt) where acknowledgedAt is null;`;

export const migrateCrews = (db: Db): Promise<void> => runStatements(db, CREWS);
