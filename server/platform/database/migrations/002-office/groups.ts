import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const GROUPS = `
  alter table spaces add column deletedAt text;
  create table invitations (
    id text not null primary key, spaceId text not null references spaces (id), code text not null unique,
    role text not null, uses integer not null, expiresAt text, createdBy text not null, createdAt text not null);
  create index invitationsBySpace on invitations (spaceId, createdAt);
  create table invitationBars (
    spaceId text not null references spaces (id), userId text not null, barredAt text not null,
    primary key (spaceId, userId));`;

export const migrateGroups = (db: Db): Promise<void> => runStatements(db, GROUPS);
