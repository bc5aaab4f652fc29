import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

const OVERLAYS = `
  create table kmlOverlays (projectId text not null, fileId text not null, primary key (projectId, fileId));
  create index kmlOverlaysByFile on kmlOverlays (fileId);`;

export const migrateProjectMap = (db: Db): Promise<void> => runStatements(db, OVERLAYS);
