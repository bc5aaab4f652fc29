import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "./ddl.ts";

const MODELS = `
create table layerParts (
  baseId text not null references layerBases (id), name text not null,
  sha256 text not null references blobs (sha256), size bigint not null,
  primary key (baseId, name));

create table fileUses (
  layerId text not null primary key, fileId text not null references files (id), projectId text not null);
create index fileUsesByFile on fileUses (fileId);
create table layerRuns (
  id text not null primary key, jobId text not null references jobs (id) on delete cascade, request text not null,
  outcome text not null);`;

export const addModels = (db: Db): Promise<void> => runStatements(db, MODELS);
