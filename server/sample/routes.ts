import { setTimeout as delay } from "node:timers/promises";
import type { Language } from "#core/contract/languages.ts";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { sampleSite } from "#core/survey/sample-site.ts";
import { TRIANGLE_GROUP } from "#core/survey/surface/draw.ts";
import { addFileVersion } from "#server/files/public.ts";
import { importStoredFile, readImportRow } from "#server/imports/public.ts";
import { liveLayers, restyleLayer } from "#server/layers/public.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { createProject, findSampleProjectId, freeProjectName, readProject } from "#server/projects/public.ts";
import { changeReviewSettings } from "#server/review/public.ts";
import { checkQuota } from "#server/spaces/public.ts";
import { sampleFiles } from "./files.ts";

const PATIENCE_MS = 15_000;
const POLL_MS = 25;

export function sampleDomain({ db, transact, blobs, jobs, config }: Platform): Domain {
  async function ensureSample(spaceId: string, language: Language, createdBy: string) {
    const { projectName, epsg, control } = sampleSite(language);
    const system = systemByCode(epsg)!;
    const stored = await Promise.all(
      sampleFiles(language, system).map(async ({ name, write }) => ({
        name,
        blob: (await blobs.write(write)).blob,
        createdBy,
      })),
    );
    return transact(async (tx) => {
      const existingId = await findSampleProjectId(tx.db, spaceId);
      if (existingId) return { id: existingId, lastImportId: null };

      const name = await freeProjectName(tx, spaceId, projectName);
      const folder = await createProject(tx, { spaceId, name, system, synthetic: true }, createdBy);
      await changeReviewSettings(tx, folder.id, { control: { system, points: control } });
      let lastImportId: string | null = null;
      for (const file of stored) {
        await checkQuota(tx, spaceId, file.blob.size, config.defaultQuotaBytes);
        lastImportId = await importStoredFile(tx, jobs, await addFileVersion(tx, folder, file), createdBy);
      }
      return { id: folder.id, lastImportId };
    });
  }

  /** So that the reply has a footprint to show. On a busy server the layers follow as live events. */
  async function waitWhileReading(importId: string): Promise<void> {
    for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
      if ((await readImportRow(db, importId)).status !== "reading") return;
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
          const { id, lastImportId } = await ensureSample(body.spaceId, language, user.id);
          if (lastImportId) {
            await waitWhileReading(lastImportId);
            await hideTriangles(id);
          }
          return readProject(db, id);
        },
      ),
    ],
  };
}
