import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const IDENTITIES = `
  create table outsideIdentities (
    id text not null primary key, issuer text not null, subject text not null,
    userId text not null references "user" (id) on delete cascade, providerName text not null, email text,
    createdAt text not null, unique (issuer, subject));
  create index outsideIdentitiesByUser on outsideIdentities (userId);`;

export const migrateSignOn = (db: Db): Promise<void> => runStatements(db, IDENTITIES);
