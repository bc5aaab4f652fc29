import { setTimeout as delay } from "node:timers/promises";
import type { Language } from "#core/contract/languages.ts";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { samplePhotos } from "#core/survey/sample-photos.ts";
import { sampleSite } from "#core/survey/sample-site.ts";
import { TRIANGLE_GROUP } from "#core/survey/surface/draw.ts";
import { addFileVersion, ensureFolders, type Folder } from "#server/files/public.ts";
import { importLaneOf, importStoredFile, readImportRow } from "#server/imports/public.ts";
import { liveLayers, restyleLayer } from "#server/layers/public.ts";
import { startPhotoRun } from "#server/photos/public.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { createProject, findSampleProjectId, freeProjectName, readProject } from "#server/projects/public.ts";
import { changeReviewSettings } from "#server/review/public.ts";
import { findRun } from "#server/runs/public.ts";
import { checkQuota } from "#server/spaces/public.ts";
import { type SampleFile, sampleFiles, samplePhotoFiles } from "./files.ts";

const PATIENCE_MS = 15_000;
const POLL_MS = 25;

export function sampleDomain({ db, transact, blobs, jobs, config }: Platform): Domain {
  async function ensureSample(spaceId: string, language: Language, createdBy: string) {
    const { projectName, epsg, control } = sampleSite(language);
    const system = systemByCode(epsg)!;
    const store = (files: SampleFile[]) =>
      Promise.all(files.map(async ({ name, write }) => ({ name, blob: (await blobs.write(write)).blob, createdBy })));
    const [stored, flight] = await Promise.all([
      store(sampleFiles(language, system)),
      store(samplePhotoFiles(language)),
    ]);
    return transact(async (tx) => {
      const existingId = await findSampleProjectId(tx.db, spaceId);
      if (existingId) return { id: existingId, reading: null };

      const name = await freeProjectName(tx, spaceId, projectName);
      const folder = await createProject(tx, { spaceId, name, system, synthetic: true }, createdBy);
      await changeReviewSettings(tx, folder.id, { control: { system, points: control } });
      const add = async (into: Folder, file: (typeof stored)[number]) => {
        await checkQuota(tx, spaceId, file.blob.size, config.defaultQuotaBytes);
        return addFileVersion(tx, into, file);
      };
      let lastImportId: string | null = null;
      for (const file of stored) lastImportId = await importStoredFile(tx, jobs, await add(folder, file), createdBy);

      const task = { projectId: folder.id, name: samplePhotos(language).name };
      const [photos] = await ensureFolders(tx, folder, [[task.name]], createdBy);
      const { id: poseFileId } = await add(photos!, flight[0]!);
      for (const file of flight.slice(1)) await add(photos!, file);
      const run = await startPhotoRun(
        tx,
        jobs,
        { ...task, folderId: photos!.id, poseFileId },
        spaceId,
        createdBy,
        importLaneOf(folder.id),
      );
      return { id: folder.id, reading: { importId: lastImportId!, runId: run.id } };
    });
  }

  /** So that the reply has a footprint to show. On a busy server the layers follow as live events. */
  async function waitWhileReading({ importId, runId }: { importId: string; runId: string }): Promise<void> {
    for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
      const statuses = [(await readImportRow(db, importId)).status, (await findRun(db, runId))?.status];
      if (!statuses.some((status) => status === "reading" || status === "queued" || status === "running")) return;
      await delay(POLL_MS);
    }
  }

  /** On the map they would run through every point's label. */
  async function hideTriangles(projectId: string): Promise<void> {
    for (const { id } of await liveLayers(db, projectId).where("kind", "=", "surface").select("id").execute())
      await transact((tx) => restyleLayer(tx, id, { hiddenGroups: [TRIANGLE_GROUP] }));
  }

  return {
    routes: [
      spaceRoute(
        "openSampleProject",
        async ({ body }) => body,
        async ({ body, language, user }) => {
          const { id, reading } = await ensureSample(body.spaceId, language, user.id);
          if (reading) {
            await waitWhileReading(reading);
            await hideTriangles(id);
          }
          return readProject(db, id);
        },
      ),
    ],
  };
}
