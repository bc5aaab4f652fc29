import { setTimeout as delay } from "node:timers/promises";
import type { Language } from "#core/contract/languages.ts";
import { exportLayers } from "#core/formats/export-layers.ts";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { ROAD_ENDING } from "#core/survey/road/file-name.ts";
import { roadText } from "#core/survey/road/road-file.ts";
import { sampleDesign } from "#core/survey/sample-design.ts";
import { sampleJob } from "#core/survey/sample-job.ts";
import { sampleRoad } from "#core/survey/sample-road.ts";
import { sampleSite } from "#core/survey/sample-site.ts";
import { addFileVersion } from "#server/files/public.ts";
import { importStoredFile, readImportRow } from "#server/imports/public.ts";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import type { Domain } from "#server/platform/domain.ts";
import { encodeText } from "#server/platform/file-io.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { createProject, findSampleProjectId, freeProjectName, readProject } from "#server/projects/public.ts";
import { changeReviewSettings } from "#server/review/public.ts";
import { checkQuota } from "#server/spaces/public.ts";

const PATIENCE_MS = 15_000;
const POLL_MS = 25;

export function sampleDomain({ db, transact, blobs, jobs, config }: Platform): Domain {
  async function ensureSample(spaceId: string, language: Language, createdBy: string) {
    const { projectName, epsg, files, control } = sampleSite(language);
    const system = systemByCode(epsg)!;
    const design = sampleDesign(language);
    const layers = [{ ...design, system, coordinates: "grid" as const }];
    const drawing = await blobs.write((sink) => exportLayers({ format: "dxf", layers, language, sink, encodeText }));
    const { name: roadName, road } = sampleRoad(language);
    const tables = await Promise.all(
      [
        ...files,
        sampleJob(language, control),
        { name: roadName + ROAD_ENDING, text: roadText({ ...road, system }) },
      ].map(async ({ name, text }) => ({
        name,
        blob: await writeChunks(blobs, [Buffer.from(text)]),
        createdBy,
      })),
    );
    // The points come first, since the drawing states no system and is checked against them.
    const stored = [...tables, { name: design.name, blob: drawing.blob, createdBy }];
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

  return {
    routes: [
      spaceRoute(
        "openSampleProject",
        async ({ body }) => body,
        async ({ body, language, user }) => {
          const { id, lastImportId } = await ensureSample(body.spaceId, language, user.id);
          if (lastImportId) await waitWhileReading(lastImportId);
          return readProject(db, id);
        },
      ),
    ],
  };
}
