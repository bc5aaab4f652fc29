import type { ValidInput } from "#core/contract/endpoints.ts";
import { findFile } from "#server/files/public.ts";
import { layerIdsOfFile } from "#server/imports/public.ts";
import { contentOf, findLayer, layerOf, liveLayers, newestVersion } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder } from "#server/projects/public.ts";
import { dropOverlays, overlayRoutes } from "./overlays.ts";

async function layersOfFile(db: Db, fileId: string) {
  const ids = (await findFile(db, fileId)) ? await layerIdsOfFile(db, fileId) : [];
  return (await Promise.all(ids.map((id) => findLayer(db, id)))).filter((layer) => layer !== undefined);
}

/** Whatever lies in another space or in the trash is left out, like what never was. */
async function projectsAsked(db: Db, { spaceId, projectIds, fileIds }: ValidInput<"getMapInfo">["body"]) {
  const ofFiles = (await Promise.all(fileIds.map((id) => layersOfFile(db, id)))).flat();
  const projects = [];
  for (const id of new Set([...projectIds, ...ofFiles.map(({ projectId }) => projectId)])) {
    const folder = await findProjectFolder(db, id);
    if (folder?.spaceId !== spaceId) continue;
    const all = await liveLayers(db, id).selectAll().orderBy("createdAt").orderBy("id").execute();
    const rows = all.filter((row) => projectIds.includes(id) || ofFiles.some((layer) => layer.id === row.id));
    projects.push({ id, name: folder.name, rows });
  }
  return projects;
}

export function projectMapDomain(platform: Platform): Domain {
  const { db, tasks } = platform;
  const inSpace = async ({ body }: { body: { spaceId: string } }) => body;

  async function named({ params: { id } }: { params: { id: string } }) {
    const layers = [await findLayer(db, id), ...(await layersOfFile(db, id))].filter(Boolean);
    return layers.length === 1 ? layers[0] : undefined;
  }
  async function featuresOf(layerId: string, asked: ValidInput<"listPoints">["query"] & { featureId?: number }) {
    const version = await newestVersion(db, layerId);
    const page = await tasks.runForRequest("findFeatures", { ...asked, content: await contentOf(db, version) });
    return { page, source: { layerId, versionId: version.id, placement: fromJson(version.placement) } };
  }

  return {
    routes: [
      ...overlayRoutes(platform),
      spaceRoute("getMapInfo", inSpace, async ({ body }) => ({
        projects: await Promise.all(
          (await projectsAsked(db, body)).map(async ({ rows, ...project }) => ({
            ...project,
            layers: await Promise.all(rows.map((row) => layerOf(db, row))),
          })),
        ),
      })),
      spaceRoute("listSurveyDates", inSpace, async ({ body }) => {
        const rows = (await projectsAsked(db, body)).flatMap((project) => project.rows);
        const layers = rows.map(({ id, projectId, style, createdAt }) => {
          const { surveyDate } = fromJson(style);
          return {
            layerId: id,
            projectId,
            surveyDate: surveyDate ?? createdAt.slice(0, 10),
            stated: Boolean(surveyDate),
          };
        });
        return { layers: layers.sort((a, b) => a.surveyDate.localeCompare(b.surveyDate)) };
      }),
      spaceRoute("listPoints", named, async ({ subject, query }) => {
        const { page, source } = await featuresOf(subject.id, query);
        return { ...page, ...source };
      }),
      spaceRoute("getPoint", named, async ({ subject, params: { featureId } }) => {
        const { page, source } = await featuresOf(subject.id, { featureId, page: 1, pageSize: 1 });
        return { ...source, feature: found(page.items[0]) };
      }),
    ],
    letGo: dropOverlays,
  };
}
