import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const TABLES = `
  create table archiveRuns (
    id text not null primary key, jobId text not null references jobs (id) on delete cascade,
    sourceId text not null, outcome text not null);
  create index archiveRunsByJob on archiveRuns (jobId);
  create table archivedAuthors (id text not null primary key, spaceId text not null, name text not null);`;

export const migrateArchives = (db: Db): Promise<void> => runStatements(db, TABLES);
