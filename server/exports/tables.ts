import type { Language } from "#core/contract/languages.ts";
import type { ExportRequest } from "#core/contract/schemas/exports.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import type { Db, Json } from "#server/platform/database/db.ts";

/** As it was asked for, with its name and colour as they then were. */
export type PlannedLayer = ExportRequest["layers"][number] & { name: string; colour: string };

export interface ExportPlan extends Pick<ExportRequest, "format" | "system" | "layout" | "legacyCrs" | "plot"> {
  layers: PlannedLayer[];
}

export interface ExportRow {
  id: string;
  spaceId: string;
  projectId: string;
  jobId: string;
  fileName: string;
  language: Language;
  request: Json<ExportPlan>;
  count: number | null;
  /** Null until the file is written, and again once it has expired. */
  sha256: string | null;
  size: number | null;
  notes: Json<Note[]>;
  /** The project's system at the time. Null where that is not known, and the project has had another since. */
  projectSystem: Json<CoordinateSystem | null> | null;
  /** The file version that is its copy among the finished exports. */
  copyVersionId: string | null;
  createdAt: string;
}

type Tables = {
  exports: ExportRow;
  exportVersions: { exportId: string; position: number; versionId: string };
};

export const tables = (db: Db) => db.withTables<Tables>();
