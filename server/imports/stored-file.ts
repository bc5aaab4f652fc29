import { isArchiveName } from "#core/contract/archive-name.ts";
import { isOnlyCompanion } from "#core/formats/companions.ts";
import { extensionOf, hasParts, isLeftover, mainExtensionOf } from "#core/formats/parts.ts";
import { isOnlyForPoses } from "#core/formats/photos/names.ts";
import { type FileVersion, partsOf } from "#server/files/public.ts";
import { layerOf } from "#server/layers/public.ts";
import { fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { JobQueue } from "#server/platform/jobs/job-queue.ts";
import { findJob } from "#server/platform/jobs/job-rows.ts";
import { importsAccompaniedBy, lacked } from "./companions.ts";
import { queueImport } from "./import-job.ts";
import { earlierLayerOf, filesOf, insertImport, insertImportOfFile, setFiles, updateImport } from "./imports.ts";
import { type ImportRow, tables } from "./tables.ts";

/** These are kept with a survey but never are one, so refusing each would only bury the questions that matter. */
const DOCUMENT =
  /\.(pdf|docx?|rtf|od[tp]|pptx?|wps|md|html?|eml|msg|svg|jpe?g|png|gif|webp|avif|heic|bmp|mp[34]|m4[av]|mov|avi|mkv|webm|ogv|wav)$|^(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

/** The index changes no feature, so the finished import only stops missing it. */
async function addIndex(tx: Tx, done: ImportRow, { name: path, versionId }: FileVersion): Promise<void> {
  const [files, report] = [await filesOf(tx.db, done.id), fromJson(done.report)!];
  if (files.some((each) => extensionOf(each.path) === "shx")) return;
  await setFiles(tx, done.id, [...files, { path, versionId }]);
  await updateImport(tx, done.id, {
    report: toJson({ ...report, notes: report.notes.filter(({ code }) => code !== "indexMissing") }),
  });
}

/** A .prj or a .cpg that trails its shapefile completes that reading, unless someone has decided or edited since. */
async function layerCompletedBy(tx: Tx, done: ImportRow, parts: FileVersion[]): Promise<string | null> {
  const files = await filesOf(tx.db, done.id);
  const onlyGained = files.every(({ versionId }) => parts.some((part) => part.versionId === versionId));
  const layer = onlyGained && done.decided === 0 && (await earlierLayerOf(tx.db, done, { ownToo: true }));
  return layer && (await layerOf(tx.db, layer)).version.cause === "import" ? layer.id : null;
}

/** The parts of a shapefile or a MIF arrive one by one, in any order. Each joins the import that still waits, if one does. */
async function importOfPart(tx: Tx, jobs: JobQueue, file: FileVersion): Promise<ImportRow | null> {
  const parts = await partsOf(tx.db, file);
  const [main] = parts;
  // A .prj alone may be a drawing's, or a system that is kept for reference.
  if (mainExtensionOf(main.name) && /\.(prj|cpg)$/i.test(main.name)) return null;
  const ids = parts.map(({ id }) => id);
  const ofParts = tables(tx.db)
    .selectFrom("imports")
    .selectAll()
    .where("projectId", "=", file.projectId)
    .where("mainFileId", "in", ids);
  const latest = await ofParts.orderBy("createdAt", "desc").executeTakeFirst();
  if (!latest) return insertImportOfFile(tx, file);

  if (latest.status === "done") {
    if (extensionOf(file.name) === "shx") return addIndex(tx, latest, file).then(() => null);
    const replaceLayerId = await layerCompletedBy(tx, latest, parts);
    return updateImport(tx, (await insertImportOfFile(tx, file)).id, { replaceLayerId });
  }
  const job = latest.jobId && (await findJob(tx.db, latest.jobId));
  if (job) await jobs.cancel(tx, job);
  const before = await filesOf(tx.db, latest.id);
  const onlyGained = before.every(({ versionId }) => parts.some((part) => part.versionId === versionId));
  await setFiles(
    tx,
    latest.id,
    parts.map(({ name: path, versionId }) => ({ path, versionId })),
  );
  // Choices were made for the parts as they were then.
  const replaceLayerId = onlyGained && latest.decided === 0 ? latest.replaceLayerId : null;
  return updateImport(tx, latest.id, {
    mainFileId: main.id,
    decided: 0,
    choices: toJson({ settings: {} }),
    replaceLayerId,
  });
}

/** Has whatever this file goes with read again, unless someone has decided or edited since. Says whether there is any. */
async function accompany(tx: Tx, jobs: JobQueue, file: FileVersion, userId: string): Promise<boolean> {
  const rows = await importsAccompaniedBy(tx.db, file);
  for (const row of rows) {
    const job = row.jobId && (await findJob(tx.db, row.jobId));
    if (job) await jobs.cancel(tx, job);
    if (row.status !== "done") {
      if (!row.dismissedAt) await queueImport(tx, jobs, row, userId);
      continue;
    }
    const layer = lacked(row, file) && row.decided === 0 && (await earlierLayerOf(tx.db, row, { ownToo: true }));
    if (!layer || (await layerOf(tx.db, layer)).version.cause !== "import") continue;
    const { id } = await insertImport(tx, row, await filesOf(tx.db, row.id));
    await queueImport(tx, jobs, await updateImport(tx, id, { replaceLayerId: layer.id }), userId);
  }
  return rows.length > 0;
}

/** A file that is stored in a project begins to be read. Returns its import. */
export async function importStoredFile(tx: Tx, jobs: JobQueue, file: FileVersion, userId: string) {
  if (!file.projectId || (await accompany(tx, jobs, file, userId))) return null;
  if (isOnlyCompanion(file.name) || isArchiveName(file.name) || DOCUMENT.test(file.name) || isLeftover(file.name))
    return null;
  if (isOnlyForPoses(file.name)) return null;
  const row = hasParts(file.name) ? await importOfPart(tx, jobs, file) : await insertImportOfFile(tx, file);
  return row && (await queueImport(tx, jobs, row, userId)).id;
}
