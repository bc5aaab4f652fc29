import { randomUUID } from "node:crypto";
import type { ImportChoices, ImportInfo } from "#core/contract/schemas/imports.ts";
import type { Note } from "#core/survey/note.ts";
import { type FileVersion, partsOf } from "#server/files/public.ts";
import { findLayer } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import { findJob, jobInfoOf } from "#server/platform/jobs/job-rows.ts";
import { timestamp } from "#server/platform/time.ts";
import { ifProjectLives } from "#server/projects/public.ts";
import { type ImportRow, tables } from "./tables.ts";

const byId = (db: Db, id: string) => tables(db).selectFrom("imports").selectAll().where("id", "=", id);

export const readImportRow = (db: Db, id: string) => byId(db, id).executeTakeFirstOrThrow();
export const findImport = async (db: Db, id: string) => ifProjectLives(db, await byId(db, id).executeTakeFirst());

export function filesOf(db: Db, importId: string): Promise<ImportInfo["files"]> {
  const files = tables(db).selectFrom("importFiles").select(["path", "fileVersionId as versionId"]);
  return files.where("importId", "=", importId).orderBy("position").execute();
}

/** The layers that any version of the import's file has given its project, the latest first. */
export function layersOfFile(db: Db, { mainFileId, projectId }: ImportRow) {
  return tables(db)
    .selectFrom("imports")
    .innerJoin("importLayers", "importLayers.importId", "imports.id")
    .innerJoin("importFiles", "importFiles.importId", "imports.id")
    .select(["imports.id as importId", "layerId", "fileVersionId", "report", "importLayers.position"])
    .where("mainFileId", "=", mainFileId)
    .where("projectId", "=", projectId)
    .where("importFiles.position", "=", 0)
    .orderBy("createdAt", "desc")
    .orderBy("importLayers.position")
    .execute();
}

/** With `ownToo`, a finished import's own layer counts, which reading the file again would replace. */
export async function earlierLayerOf(db: Db, row: ImportRow, { ownToo = false } = {}) {
  for (const { importId, layerId } of await layersOfFile(db, row)) {
    const layer = (ownToo || importId !== row.id) && (await findLayer(db, layerId));
    if (layer) return layer;
  }
  return undefined;
}

export async function importInfoOf(db: Db, row: ImportRow): Promise<ImportInfo> {
  const { id, projectId, status, jobId, createdAt } = row;
  const job = jobId && (await findJob(db, jobId));
  return {
    id,
    projectId,
    files: await filesOf(db, id),
    status,
    job: job ? jobInfoOf(job) : null,
    settings: fromJson(row.choices).settings,
    reasons: fromJson(row.reasons),
    report: fromJson(row.report),
    layerIds: (await layersOfFile(db, row)).flatMap(({ importId, layerId }) => (importId === id ? layerId : [])),
    earlierLayerId: (await earlierLayerOf(db, row))?.id ?? null,
    createdAt,
  };
}

export async function updateImport(tx: Tx, id: string, change: Partial<ImportRow>): Promise<ImportRow> {
  const update = tables(tx.db).updateTable("imports").set(change).where("id", "=", id);
  const row = await update.returningAll().executeTakeFirstOrThrow();
  tx.announce({ subject: "import", id, spaceId: row.spaceId, projectId: row.projectId });
  return row;
}

export async function setFiles({ db }: Tx, importId: string, files: ImportInfo["files"]): Promise<void> {
  await tables(db).deleteFrom("importFiles").where("importId", "=", importId).execute();
  const rows = files.map(({ path, versionId }, position) => ({ importId, position, path, fileVersionId: versionId }));
  await tables(db).insertInto("importFiles").values(rows).execute();
}

/** A new import that waits, asking, until it is run. */
export async function insertImport(
  tx: Tx,
  { spaceId, projectId, mainFileId }: Pick<ImportRow, "spaceId" | "projectId" | "mainFileId">,
  files: ImportInfo["files"],
): Promise<ImportRow> {
  const id = randomUUID();
  const waiting = {
    status: "asking",
    decided: 0,
    choices: toJson<ImportChoices>({ settings: {} }),
    reasons: toJson<Note[]>([{ code: "importAwaitsChoices", level: "info" }]),
    report: toJson(null),
  } as const;
  await tables(tx.db)
    .insertInto("imports")
    .values({ id, spaceId, projectId, mainFileId, ...waiting, createdAt: timestamp() })
    .execute();
  await setFiles(tx, id, files);
  tx.announce({ subject: "import", id, spaceId, projectId });
  return readImportRow(tx.db, id);
}

export async function insertImportOfFile(tx: Tx, file: FileVersion) {
  const parts = await partsOf(tx.db, file);
  const files = parts.map(({ name: path, versionId }) => ({ path, versionId }));
  return insertImport(tx, { spaceId: file.spaceId, projectId: found(file.projectId), mainFileId: parts[0].id }, files);
}
