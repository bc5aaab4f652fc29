import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

// `editedFeatures` starts empty: the first edit to a layer fills it from that layer's earlier edits.
const EDITING = `
  create table layerSetups (id text not null primary key, layerId text not null references layers (id), setup text not null);
  create index layerSetupsByLayer on layerSetups (layerId);
  alter table layerVersions add column setupId text references layerSetups (id);
  alter table layerVersions add column measured integer not null default 1;
  create index layerVersionsByBase on layerVersions (baseId, number);
  alter table layerEdits add column tally text;
  alter table layerBases add column followedEditId text;
  create table editedFeatures (
    baseId text not null references layerBases (id), featureId bigint not null, editId text,
    present integer not null, versionNumber integer not null, primary key (baseId, featureId));`;

export const migrateEditing = (db: Db): Promise<void> => runStatements(db, EDITING);
