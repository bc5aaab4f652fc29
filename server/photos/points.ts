import type { ValidInput } from "#core/contract/endpoints.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { MEASURED_COLUMNS, measuredFeature } from "#core/survey/photos/measured.ts";
import { addFeatures, alterFeatures } from "#server/engineering/public.ts";
import {
  contentOf,
  findLayer,
  liveLayers,
  newestVersion,
  setUpLayer,
  versionOf,
  wasApplied,
} from "#server/layers/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import type { TaskInput } from "#server/platform/jobs/task.ts";
import type { Platform } from "#server/platform/platform.ts";
import type { FoundTask } from "./stored-task.ts";
import type { Digest } from "./tasks.ts";

type Order = TaskInput<"measureInPhotos">;

/** A layer of the task's own project, with its newest version. */
async function layerBeside(db: Db, { layer: { projectId } }: FoundTask, id: string) {
  const layer = await findLayer(db, id);
  if (layer?.projectId !== projectId) throw new ApiError("notFound");
  const row = await newestVersion(db, id);
  const { placement, coordinates, setup } = versionOf(row);
  return { layer, row, setup, system: placement?.system ?? null, geographic: coordinates === "geographic" };
}

export async function measure(
  { db, tasks }: Platform,
  task: FoundTask,
  { marks, surfaceId }: ValidInput<"extractAltitude">["body"],
  target: Order["target"],
) {
  const surface = surfaceId ? await layerBeside(db, task, surfaceId) : undefined;
  const ground = surface && {
    system: surface.system,
    geographic: surface.geographic,
    parts: (await contentOf(db, surface.row)).parts ?? {},
  };
  return tasks.runForRequest("measureInPhotos", {
    manifest: task.manifest,
    system: task.system,
    marks,
    ground,
    target,
  });
}

async function ensureColumns(
  platform: Platform,
  { layer, row, setup }: Awaited<ReturnType<typeof layerBeside>>,
  userId: string,
) {
  const present =
    setup.columns ?? (await platform.tasks.runForRequest("listColumns", await contentOf(platform.db, row)));
  const lacking = MEASURED_COLUMNS.filter(({ key }) => !present.some(({ name }) => name === key));
  if (lacking.length === 0) return;
  const columns = [...present, ...lacking.map(({ key: name, type }) => ({ name, type }))];
  await setUpLayer(platform, layer.id, { baseVersionId: row.id, setup: { columns } }, userId);
}

export async function addPoint(
  platform: Platform,
  task: FoundTask,
  body: ValidInput<"addImagePoint">["body"],
  userId: string,
) {
  const { layerId, clientId, name, code = "", marks, force } = body;
  const target = await layerBeside(platform.db, task, layerId);
  if (target.layer.kind !== "features") throw new Refusal("poses.layerNotFeatures", { name: target.layer.name });
  const { point, doubts, task: stamped } = await measure(platform, task, body, { layer: target.system });
  const [stored] = (clientId && (await wasApplied(platform.db, layerId, clientId))) || [];
  if (stored) return { ...point, layerId, id: stored.id };
  if (doubts[0] && !force) throw new Refusal(doubts[0].code, doubts[0].params);

  await ensureColumns(platform, target, userId);
  const lying =
    marks.length === 1 && body.surfaceId ? (await layerBeside(platform.db, task, body.surfaceId)).layer : undefined;
  const result = { ...point, surface: lying && { id: lying.id, name: lying.name } };
  const { attributes, vertices } = measuredFeature({ id: 0, name, code }, stamped, marks, result, target.system);
  const features = [{ name, code, attributes, vertices }];
  const { ids } = await addFeatures(platform, "point", { layerId, clientId, features }, userId);
  return { ...point, layerId, id: ids[0]! };
}

export const deletePoint = (platform: Platform, layerId: string, id: number, userId: string) =>
  alterFeatures(platform, ["point"], { layerId }, [{ id, fields: null }], userId);

export async function pointsOf({ db, tasks }: Platform, projectId: string, { key, stamp }: Digest) {
  const layers = liveLayers(db, projectId).select("id").where("kind", "=", "features");
  const points = [];
  for (const { id: layerId } of await layers.orderBy("createdAt").orderBy("id").execute()) {
    const version = found(await newestVersion(db, layerId));
    const { columns } = versionOf(version).setup;
    if (columns && !columns.some(({ name }) => name === MEASURED_COLUMNS[3].key)) continue;
    const own = await tasks.runForRequest("listMeasured", { content: await contentOf(db, version), key });
    for (const { task: _task, stamp: was, ...point } of own)
      points.push({ ...point, layerId, isOutdated: was !== stamp });
  }
  return points;
}
