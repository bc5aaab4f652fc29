import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const USERS = `
  alter table "user" add column language text;
  alter table "user" add column disabledAt text;
  create table apiTokens (
    id text not null primary key, userId text not null references "user" (id) on delete cascade, name text not null,
    secretHash text not null unique, createdAt text not null, expiresAt text, lastUsedAt text);
  create index apiTokensByUser on apiTokens (userId);
  create table passwordResets (
    secretHash text not null primary key, userId text not null references "user" (id) on delete cascade,
    expiresAt text not null);
  create index passwordResetsByUser on passwordResets (userId);`;

export const migrateUsers = (db: Db): Promise<void> => runStatements(db, USERS);
