import type { ImportChoices, ImportInfo } from "#core/contract/schemas/imports.ts";
import type { ReadReport } from "#core/survey/import-review.ts";
import type { Note } from "#core/survey/note.ts";
import type { Db, Json } from "#server/platform/database/db.ts";

export interface ImportRow {
  id: string;
  spaceId: string;
  projectId: string;
  /** Imports that share it are readings of one file, or of its versions. */
  mainFileId: string;
  status: ImportInfo["status"];
  /** 1 once its user has made the choices, after which it asks nothing more. */
  decided: number;
  /** Once it is done, the settings are all that were used, detected ones included. */
  choices: Json<ImportChoices>;
  readerVersion: number | null;
  reasons: Json<Note[]>;
  report: Json<ReadReport | null>;
  /** Its latest job. */
  jobId: string | null;
  replaceLayerId: string | null;
  createdAt: string;
  dismissedAt: string | null;
}

type Tables = {
  imports: ImportRow;
  /** Position 0 is the main file. */
  importFiles: { importId: string; position: number; path: string; fileVersionId: string };
  importLayers: { importId: string; position: number; layerId: string };
};

export const tables = (db: Db) => db.withTables<Tables>();
