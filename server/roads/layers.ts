import { isDeepStrictEqual } from "node:util";
import { roadNameOf } from "#core/survey/road/file-name.ts";
import { type FileVersion, readFile, recordUse, usesOf } from "#server/files/public.ts";
import { addDrawnLayer, newestVersion, partsOfBase, versionOf } from "#server/layers/public.ts";
import type { Tx } from "#server/platform/database/db.ts";
import { type JobKind, type JobQueue, Outdated } from "#server/platform/jobs/job-queue.ts";
import type { Drawing } from "./tasks.ts";

const layerOf = (
  { name, spaceId }: FileVersion,
  projectId: string,
  { system, ...drawing }: Drawing,
  createdBy: string,
) =>
  ({
    ...drawing,
    kind: "road",
    name: roadNameOf(name),
    spaceId,
    projectId,
    createdBy,
    placement: system && { system, origin: "file" as const },
  }) as const;

/** Does nothing where the project has the road already. */
export async function bindRoad(
  tx: Tx,
  file: FileVersion,
  projectId: string,
  drawing: Drawing,
  userId: string,
): Promise<void> {
  if ((await usesOf(tx.db, file.id)).some(({ id }) => id === projectId)) return;
  const layer = await addDrawnLayer(tx, layerOf(file, projectId, drawing, userId), null);
  await recordUse(tx, { layerId: layer.id, fileId: file.id, projectId });
}

/** Brings every layer of a road to this drawing of it. */
export async function redrawLayers(tx: Tx, file: FileVersion, drawing: Drawing, userId: string): Promise<void> {
  for (const { id: projectId, layerId } of await usesOf(tx.db, file.id)) {
    const shown = await partsOfBase(tx.db, versionOf(await newestVersion(tx.db, layerId)).baseId);
    if (!isDeepStrictEqual(shown, drawing.parts))
      await addDrawnLayer(tx, layerOf(file, projectId, drawing, userId), layerId);
  }
}

/** For a version that came as a file does: uploaded, restored or imported. One that is no road leaves the layers alone. */
export const redrawJob: JobKind = {
  name: "redraw",
  async run({ subjectId, createdBy }, { db, runTask }) {
    const file = await readFile(db, subjectId);
    const drawing = file && (await runTask("drawRoad", { sha256: file.sha256, size: file.size }));
    return async (tx) => {
      if ((await readFile(tx.db, subjectId))?.versionId !== file?.versionId) throw new Outdated();
      if (file && drawing) await redrawLayers(tx, file, drawing, createdBy);
    };
  },
  abandon: async () => {},
};

export async function awaitRedraw(
  tx: Tx,
  jobs: JobQueue,
  { id, spaceId }: FileVersion,
  createdBy: string,
): Promise<void> {
  if ((await usesOf(tx.db, id)).length === 0) return;
  await jobs.enqueue(tx, {
    kind: redrawJob.name,
    lane: `road ${id}`,
    spaceId,
    projectId: null,
    subject: "file",
    subjectId: id,
    createdBy,
  });
}
