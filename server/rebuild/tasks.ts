import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { REBUILD_STAGES } from "#core/contract/schemas/photos.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { drawPhotos } from "#core/survey/photos/draw.ts";
import { type ControlPoint, planRebuild } from "#core/survey/photos/rebuild/plan.ts";
import { rebuiltTask } from "#core/survey/photos/rebuild/rebuilt-task.ts";
import type { Rebuilding } from "#core/survey/photos/task.ts";
import { loadTask } from "#server/photos/public.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { storeFeatures } from "#server/platform/blobs/feature-blobs.ts";
import type { Parts } from "#server/platform/blobs/model-blobs.ts";
import { storeJson } from "#server/platform/blobs/pack-blobs.ts";
import { PROGRESS_INTERVAL_MS, type TaskContext } from "#server/platform/jobs/task.ts";
import { orient } from "./orient.ts";
import { storeSparseCloud } from "./sparse-cloud.ts";
import { withWorkshop } from "./workshop.ts";

interface Order {
  parts: Parts;
  system: CoordinateSystem | null;
  control: { points: ControlPoint[]; system: CoordinateSystem | null };
  colmap: { program: string; folder: string; threads: number; timeoutSeconds: number };
  cloud: Rebuilding["cloud"];
  madeAt: string;
}

/** A stage can be silent for minutes, and a report that comes too soon after another is dropped. So it is repeated. */
async function withReports<Result>(send: TaskContext["onProgress"], work: (report: typeof send) => Promise<Result>) {
  let latest = 0;
  const repeater = setInterval(() => send(latest), 1000);
  try {
    return await work((fraction) => send((latest = fraction)));
  } finally {
    clearInterval(repeater);
  }
}

async function rebuildTask(
  { parts, system, control, colmap, cloud, madeAt }: Order,
  { blobs, onProgress }: TaskContext,
) {
  const current = await loadTask(blobs, parts.manifest!);
  // Tied to an earlier rebuild's poses, it would count the same photos twice and call the result surer than it is.
  const given = (current.rebuilding && parts.given) || parts.manifest!;
  const plan = planRebuild(await loadTask(blobs, given), system, control);

  const limit = new AbortController();
  const seconds = colmap.timeoutSeconds;
  const timer = setTimeout(() => limit.abort(new Refusal("rebuild.timedOut", { seconds })), 1000 * seconds);
  const openPart = (name: string) => blobs.stream(parts[name]!.sha256);
  const scene = await withReports(onProgress, (report) =>
    withWorkshop({ ...colmap, signal: limit.signal }, (workshop) =>
      orient(plan, { workshop, threads: colmap.threads, openPart, onProgress: report }),
    ),
  ).finally(() => clearTimeout(timer));
  await delay(PROGRESS_INTERVAL_MS + 10);
  onProgress(REBUILD_STAGES.tying);

  const rebuilt = rebuiltTask(plan, scene, { stamp: randomBytes(8).toString("hex"), madeAt, cloud });
  const features = await storeFeatures(blobs, drawPhotos(rebuilt.task), plan.system);
  if (plan.system && plan.system.kind !== "local" && !features.extent.footprint)
    throw new Refusal("landsNowhere", { system: plan.system.name });
  const coordinates = rebuilt.task.meridian === null ? ("grid" as const) : ("geographic" as const);
  return {
    task: { features, coordinates, parts: { ...parts, given, manifest: await storeJson(blobs, rebuilt.task) } },
    cloud: await storeSparseCloud(blobs, rebuilt.cloud, plan.grid),
    system: plan.system,
    grid: plan.grid,
    notes: rebuilt.task.notes,
  };
}

const readCloudOfTask = async (manifest: BlobRef, { blobs }: TaskContext) =>
  (await loadTask(blobs, manifest)).rebuilding?.cloud ?? null;

export const rebuildTasks = { rebuildTask, readCloudOfTask };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    rebuildTask: typeof rebuildTask;
    readCloudOfTask: typeof readCloudOfTask;
  }
}
