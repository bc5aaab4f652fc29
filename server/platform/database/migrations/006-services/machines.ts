import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const MACHINES = `
alter table jobs add column workerId integer;
create table uploadParts (
  uploadId text not null, start bigint not null, size bigint not null, key text not null, primary key (uploadId, start));`;

export const migrateMachines = (db: Db): Promise<void> => runStatements(db, MACHINES);
