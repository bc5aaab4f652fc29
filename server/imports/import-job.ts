import { isArchiveName } from "#core/contract/archive-name.ts";
import type { ImportChoices } from "#core/contract/schemas/imports.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { Note } from "#core/survey/note.ts";
import { type FileVersion, readFileVersion, recordFootprint } from "#server/files/public.ts";
import { addImportedLayer, nextFeatureIdOf, summariseLayers, workOnLayer } from "#server/layers/public.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { JobKind, JobQueue } from "#server/platform/jobs/job-queue.ts";
import { readProject } from "#server/projects/public.ts";
import { earlierLayerOf, filesOf, insertImportOfFile, layersOfFile, readImportRow, updateImport } from "./imports.ts";
import { type ImportRow, tables } from "./tables.ts";
import type { ReadInput, ReadOutput } from "./tasks.ts";

export async function readInputOf(db: Db, row: ImportRow, choices: ImportChoices): Promise<ReadInput> {
  const files = await filesOf(db, row.id);
  const { system } = await readProject(db, row.projectId);
  // An earlier reading of these very bytes may be the mistake that is being mended, so it is no landmark.
  const own = (await layersOfFile(db, row)).filter(({ fileVersionId }) => fileVersionId === files[0]!.versionId);
  const ownIds = own.map(({ layerId }) => layerId);
  const { footprint } = await summariseLayers(db, row.projectId, ownIds);
  const hashed = files.map(async ({ path, versionId }) => ({
    path,
    sha256: (await readFileVersion(db, versionId)).sha256,
  }));
  return { ...choices, files: await Promise.all(hashed), project: { system, footprint } };
}

/** For the user who has still to choose between replacing the layer and adding another. */
export async function replacementWarnings(db: Db, layerId: string | undefined): Promise<Note[]> {
  const params = layerId && (await workOnLayer(db, layerId));
  return params ? [{ code: "replacingLeavesEdits", level: "warning", params }] : [];
}

async function stopShort(tx: Tx, { id }: ImportRow, { refusal, questions }: ImportReview, own: Note[] = []) {
  const reasons = toJson(refusal ? [refusal] : [...own, ...questions]);
  await updateImport(tx, id, { status: refusal ? "refused" : "asking", reasons });
}

async function finish(tx: Tx, row: ImportRow, { review, stored }: Required<ReadOutput>, createdBy: string) {
  const { id: importId, spaceId, projectId } = row;
  const { placement, coordinates, settings, questions, report } = review;
  const leftBehind = row.replaceLayerId && (await workOnLayer(tx.db, row.replaceLayerId));
  for (const [position, layer] of stored.layers.entries()) {
    const imported = { ...layer, spaceId, projectId, importId, placement, coordinates: coordinates!, createdBy };
    const { id: layerId, version } = await addImportedLayer(tx, imported, position === 0 ? row.replaceLayerId : null);
    await tables(tx.db).insertInto("importLayers").values({ importId, position, layerId }).execute();
    await recordFootprint(tx, row.mainFileId, layerId, version.footprint);
  }

  // A doubt that the user overruled stays on the record.
  const notes = [...questions, ...report.notes];
  if (leftBehind) notes.unshift({ code: "editsLeftBehind", level: "warning", params: leftBehind });
  const number = stored.layers.reduce((sum, { features }) => sum + features.unplaceable, 0);
  if (placement && number > 0) {
    notes.unshift({ code: "pointsOffTheMap", level: "warning", params: { system: placement.system.name, number } });
  }
  await updateImport(tx, importId, {
    status: "done",
    choices: toJson({ ...fromJson(row.choices), settings }),
    readerVersion: stored.readerVersion,
    report: toJson({ ...report, notes }),
  });
}

export const importJob: JobKind = {
  name: "import",

  async run(job, { db, runTask }) {
    const row = await readImportRow(db, job.subjectId);
    const input = await readInputOf(db, row, fromJson(row.choices));
    const decided = row.decided === 1;

    const earlier = !decided && (await earlierLayerOf(db, row));
    if (earlier) {
      const review = await runTask("reviewFiles", input);
      const question: Note = { code: "newVersionOfImportedFile", level: "info", params: { layer: earlier.name } };
      return async (tx) => stopShort(tx, row, review, [question, ...(await replacementWarnings(tx.db, earlier.id))]);
    }
    const firstFeatureId = row.replaceLayerId ? await nextFeatureIdOf(db, row.replaceLayerId) : 1;
    const { review, stored } = await runTask("importFiles", { ...input, decided, firstFeatureId });
    return (tx) => (stored ? finish(tx, row, { review, stored }, job.createdBy) : stopShort(tx, row, review));
  },

  async abandon(tx, job, failure) {
    const reasons = toJson(failure ? [failure] : []);
    await updateImport(tx, job.subjectId, { status: failure ? "refused" : "cancelled", reasons });
  },
};

export async function queueImport(tx: Tx, jobs: JobQueue, { id, spaceId, projectId }: ImportRow, createdBy: string) {
  // One at a time in a project, since each file may take its system and its bearings from those before it.
  const lane = `import ${projectId}`;
  const job = { kind: importJob.name, spaceId, projectId, subject: "import", subjectId: id, lane, createdBy } as const;
  const jobId = await jobs.enqueue(tx, job);
  return updateImport(tx, id, { status: "reading", jobId, reasons: toJson([]), dismissedAt: null });
}

/** These are kept with a survey but never are one, so refusing each would only bury the questions that matter. */
const DOCUMENT =
  /\.(pdf|docx?|rtf|od[tp]|pptx?|wps|md|html?|eml|msg|svg|jpe?g|png|gif|webp|avif|heic|bmp|mp[34]|m4[av]|mov|avi|mkv|webm|ogv|wav)$|^(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

/** A file that is stored in a project begins to be read. Returns its import. */
export async function importStoredFile(tx: Tx, jobs: JobQueue, file: FileVersion, userId: string) {
  if (!file.projectId || isArchiveName(file.name) || DOCUMENT.test(file.name)) return null;
  return (await queueImport(tx, jobs, await insertImportOfFile(tx, file), userId)).id;
}
