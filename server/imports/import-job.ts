import type { ImportChoices } from "#core/contract/schemas/imports.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { Note } from "#core/survey/note.ts";
import { readFileVersion, readFolder, recordFootprint } from "#server/files/public.ts";
import { addImportedLayer, summariseLayers } from "#server/layers/public.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { JobKind, JobQueue } from "#server/platform/jobs/job-queue.ts";
import { timestamp } from "#server/platform/time.ts";
import { readProject } from "#server/projects/public.ts";
import { keepImportedRoad } from "#server/roads/public.ts";
import { setTimeout as delay } from "node:timers/promises";
import { companionsOf } from "./companions.ts";
import { earlierLayerOf, filesOf, layersOfFile, readImportRow, updateImport } from "./imports.ts";
import { replaceableWith, replacementWarnings, workNotes } from "./replacing.ts";
import { type ImportRow, tables } from "./tables.ts";
import type { ReadInput, ReadOutput } from "./tasks.ts";

export async function readInputOf(db: Db, row: ImportRow, choices: ImportChoices): Promise<ReadInput> {
  const files = await filesOf(db, row.id);
  const { system } = await readProject(db, row.projectId);
  // An earlier reading of these very bytes may be the mistake that is being mended, so it is no landmark.
  const own = (await layersOfFile(db, row)).filter(({ fileVersionId }) => fileVersionId === files[0]!.versionId);
  const ownIds = own.map(({ layerId }) => layerId);
  const { sites } = await summariseLayers(db, row.projectId, ownIds);
  const hashed = files.map(async ({ path, versionId }) => ({
    path,
    sha256: (await readFileVersion(db, versionId)).sha256,
  }));
  const all = [...(await Promise.all(hashed)), ...(await companionsOf(db, row, files[0]!.path))];
  const { folderId } = await readFileVersion(db, files[0]!.versionId);
  const folder = folderId === row.projectId ? undefined : (await readFolder(db, folderId))?.name;
  return { ...choices, files: all, project: { system, sites }, folder };
}

/** A zip of documents, a photo, its pose or a program's JSON or XML was never meant for the map, and is simply a file of the project. */
const isNoMap = ({ refusal }: ImportReview, path: string) =>
  ["zipHoldsNoMaps", "poses.isPhoto", "poses.isPoseTable"].includes(refusal?.code ?? "") ||
  (refusal?.code === "notGeoJson" && /\.json$/i.test(path)) ||
  (refusal?.code === "notThisFormat" && /\.xml$/i.test(path));

async function stopShort(tx: Tx, { id, decided }: ImportRow, review: ImportReview, own: Note[] = []) {
  const { refusal, questions } = review;
  const reasons = toJson(refusal ? [refusal] : [...own, ...questions]);
  const dismissedAt = decided === 0 && isNoMap(review, (await filesOf(tx.db, id))[0]!.path) ? timestamp() : null;
  await updateImport(tx, id, { status: refusal ? "refused" : "asking", reasons, dismissedAt });
}

async function finish(
  tx: Tx,
  jobs: JobQueue,
  row: ImportRow,
  { review, stored }: Required<ReadOutput>,
  createdBy: string,
) {
  const { id: importId, spaceId, projectId } = row;
  const { settings, questions, report } = review;
  const replaced = stored.layers.flatMap(({ replacedId }) => (replacedId ? [{ layerId: replacedId }] : []));
  const notes = await workNotes(tx.db, "editsLeftBehind", replaced);
  for (const [position, { replacedId, ...layer }] of stored.layers.entries()) {
    const imported = { ...layer, spaceId, projectId, importId, createdBy };
    const { id: layerId, version } = await addImportedLayer(tx, imported, replacedId);
    await tables(tx.db).insertInto("importLayers").values({ importId, position, layerId }).execute();
    if (layer.parts.road) await keepImportedRoad(tx, jobs, { ...imported, layerId }, layer.parts.road);
    await recordFootprint(tx, row.mainFileId, layerId, version.footprint);
    const [system, number] = [layer.placement?.system.name, layer.features.unplaceable];
    if (system && number > 0) notes.unshift({ code: "pointsOffTheMap", level: "warning", params: { system, number } });
  }

  // A doubt that the user overruled stays on the record.
  notes.push(...questions, ...report.notes);
  await updateImport(tx, importId, {
    status: "done",
    choices: toJson({ ...fromJson(row.choices), settings }),
    readerVersion: stored.readerVersion,
    report: toJson({ ...report, notes }),
  });
}

const IMPORT_JOB = "import";
const SETTLE_MS = 1000;

/** A project's imports take turns, so its layers come in the order of their files. */
export const importLaneOf = (projectId: string): string => `import ${projectId}`;

export const importJob = (jobs: JobQueue): JobKind => ({
  name: IMPORT_JOB,

  async run(job, { db, runTask, signal }) {
    const row = await readImportRow(db, job.subjectId);
    // Each texture or tile that arrives starts this job again, which costs nothing while it has not begun to read.
    if (/\.(?:obj|gltf)$|tileset\.json$/i.test((await filesOf(db, row.id))[0]!.path))
      await delay(SETTLE_MS, undefined, { signal });
    const input = await readInputOf(db, row, fromJson(row.choices));
    const decided = row.decided === 1;

    const earlier = !decided && !row.replaceLayerId && (await earlierLayerOf(db, row));
    if (earlier) {
      const review = await runTask("reviewFiles", input);
      const question: Note = { code: "newVersionOfImportedFile", level: "info", params: { layer: earlier.name } };
      return async (tx) =>
        stopShort(tx, row, review, [question, ...(await replacementWarnings(tx.db, row, earlier.id))]);
    }
    const replaceable = await replaceableWith(db, row, row.replaceLayerId);
    const { review, stored } = await runTask("importFiles", { ...input, decided, replaceable });
    return (tx) => (stored ? finish(tx, jobs, row, { review, stored }, job.createdBy) : stopShort(tx, row, review));
  },

  async abandon(tx, job, failure) {
    const reasons = toJson(failure ? [failure] : []);
    await updateImport(tx, job.subjectId, { status: failure ? "refused" : "cancelled", reasons });
  },
});

export async function queueImport(tx: Tx, jobs: JobQueue, { id, spaceId, projectId }: ImportRow, createdBy: string) {
  // One at a time in a project, since each file may take its system and its bearings from those before it.
  const lane = importLaneOf(projectId);
  const job = { kind: IMPORT_JOB, spaceId, projectId, subject: "import", subjectId: id, lane, createdBy } as const;
  const jobId = await jobs.enqueue(tx, job);
  return updateImport(tx, id, { status: "reading", jobId, reasons: toJson([]), dismissedAt: null });
}
