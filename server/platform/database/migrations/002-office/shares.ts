import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const SHARES = `
  create table shares (
    id text not null primary key, token text not null unique, spaceId text not null references spaces (id),
    kind text not null, subjectId text not null, rights text not null, passwordHash text, expiresAt text,
    selection text not null, createdBy text not null, createdAt text not null);
  create index sharesBySpace on shares (spaceId);
  create index sharesBySubject on shares (subjectId);
  create table shareRenditions (
    id text not null primary key, sha256 text not null, size bigint not null, createdAt text not null);`;

export const migrateShares = (db: Db): Promise<void> => runStatements(db, SHARES);
