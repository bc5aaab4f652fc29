import { randomUUID } from "node:crypto";
import { fitForFileName } from "#core/contract/file-name.ts";
import type { Language } from "#core/contract/languages.ts";
import type { ExportInfo, ExportRequest } from "#core/contract/schemas/exports.ts";
import { formatById, FORMATS } from "#core/formats/registry.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import { findVersion } from "#server/layers/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { JobQueue } from "#server/platform/jobs/job-queue.ts";
import { findJob, jobInfoOf } from "#server/platform/jobs/job-rows.ts";
import { timestamp } from "#server/platform/time.ts";
import { ifProjectLives, readProject } from "#server/projects/public.ts";
import { EXPORT_JOB } from "./export-job.ts";
import { outdatingOf, versionIdsOfExport } from "./outdated.ts";
import { type ExportPlan, type ExportRow, tables } from "./tables.ts";

/** Without its request, which may list a million features. */
type ExportState = Omit<ExportRow, "request" | "language" | "copyVersionId">;

export const selectExports = (db: Db) =>
  tables(db)
    .selectFrom("exports")
    .select(["id", "spaceId", "projectId", "projectSystem", "jobId"])
    .select(["fileName", "count", "sha256", "size", "notes", "createdAt"]);

export async function findExport(db: Db, id: string): Promise<ExportState | undefined> {
  return ifProjectLives(db, await selectExports(db).where("id", "=", id).executeTakeFirst());
}

export async function exportInfoOf(db: Db, row: ExportState): Promise<ExportInfo> {
  const { id, projectId, fileName, count, size, createdAt } = row;
  const [versionIds, outdated] = [await versionIdsOfExport(db, id), await outdatingOf(db, row)];
  const job = jobInfoOf(found(await findJob(db, row.jobId)));
  const file = { count, size, expired: size !== null && row.sha256 === null };
  return { id, projectId, fileName, job, versionIds, outdated, ...file, notes: fromJson(row.notes), createdAt };
}

function fileNameOf({ name, format: formatId }: ExportRequest): string {
  const format = formatById(formatId);
  if (!format?.loadWriter) {
    const formats = FORMATS.flatMap(({ id, loadWriter }) => (loadWriter ? id : [])).join(", ");
    throw new Refusal("exportUnknownFormat", { format: formatId, formats });
  }
  // The name is often a layer's, which may hold what no file name can.
  return `${fitForFileName(name)}.${format.extensions[0]}`;
}

async function planOf(
  db: Db,
  { projectId, format, system, layout, layers, legacyCrs, plot }: ExportRequest,
): Promise<ExportPlan> {
  const planned = layers.map(async (asked) => {
    const layer = (await findVersion(db, asked.versionId))?.layer;
    if (layer?.projectId !== projectId) throw new ApiError("notFound");
    return { ...asked, name: layer.name, colour: fromJson(layer.style).colour };
  });
  return { format, layout, layers: await Promise.all(planned), system, legacyCrs, plot };
}

export async function startExport(
  tx: Tx,
  jobs: JobQueue,
  request: ExportRequest,
  { spaceId, language, createdBy }: { spaceId: string; language: Language; createdBy: string },
): Promise<ExportInfo> {
  if (request.system) checkSystem(request.system);
  const [id, fileName, plan] = [randomUUID(), fileNameOf(request), await planOf(tx.db, request)];
  const owner = { spaceId, projectId: request.projectId };
  const job = { ...owner, kind: EXPORT_JOB, subject: "export", subjectId: id, lane: id, createdBy } as const;
  const jobId = await jobs.enqueue(tx, job);
  await tables(tx.db)
    .insertInto("exports")
    .values({
      ...owner,
      id,
      jobId,
      fileName,
      language,
      request: toJson(plan),
      notes: toJson([]),
      projectSystem: toJson((await readProject(tx.db, request.projectId)).system),
      createdAt: timestamp(),
    })
    .execute();
  await tables(tx.db)
    .insertInto("exportVersions")
    .values(plan.layers.map(({ versionId }, position) => ({ exportId: id, position, versionId })))
    .execute();
  return exportInfoOf(tx.db, found(await findExport(tx.db, id)));
}
