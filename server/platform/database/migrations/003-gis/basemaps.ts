import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const BASEMAPS = `
  create table basemaps (
    id text not null primary key, nameKey text not null unique, source text not null, createdAt text not null);`;

export const migrateBasemaps = (db: Db): Promise<void> => runStatements(db, BASEMAPS);
