import type { Language } from "#core/contract/languages.ts";
import type { RoadExportRequest } from "#core/contract/schemas/roads.ts";
import { translate } from "#core/contract/translator.ts";
import { exportRoad } from "#core/formats/road/export.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import { drawModel } from "#core/survey/model.ts";
import { surfaceUnder } from "#core/survey/road/as-built.ts";
import type { Say } from "#core/survey/road/stake-list.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { type StoredFeatures, storeFeatures } from "#server/platform/blobs/feature-blobs.ts";
import { loadModel, loadRoad, type Parts } from "#server/platform/blobs/model-blobs.ts";
import { encodeText } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";

/** What a road's layer shows. */
export interface Drawing {
  features: StoredFeatures;
  parts: Parts;
  system: CoordinateSystem | null;
}

async function drawRoad(blob: BlobRef, { blobs }: TaskContext): Promise<Drawing> {
  const road = await loadRoad(blobs, blob);
  const system = road.system && checkSystem(road.system);
  return {
    features: await storeFeatures(blobs, drawModel({ kind: "road", road }), system),
    parts: { road: blob },
    system,
  };
}

interface Order {
  name: string;
  blob: BlobRef;
  request: RoadExportRequest;
  surface?: { parts: Parts | undefined; system: CoordinateSystem | null };
  language: Language;
}

async function writeRoad({ name, blob, request, surface, language }: Order, { blobs }: TaskContext) {
  const road = await loadRoad(blobs, blob);
  const model = await loadModel(blobs, surface?.parts);
  if (surface && model?.kind !== "surface") throw new Refusal("road.notSurface");
  const under = model?.kind === "surface" ? surfaceUnder(road, model.tin, surface!.system) : undefined;
  const heights =
    request.content === "stakes" ? { depth: request.depth, slope: request.slope, surface: under?.surface } : {};
  const say: Say = (key, params) => translate(language, `notes.road.${key}`, params);
  const order = {
    format: "",
    ...request,
    name,
    road,
    wanted: request,
    heights,
    say,
    language,
    madeAt: new Date().toISOString(),
  };
  const { blob: written, result } = await blobs.write((sink) => exportRoad({ ...order, sink, encodeText, sqlite }));
  return { blob: written, count: result.count, notes: [...(under?.notes ?? []), ...result.notes] };
}

export const roadTasks = { drawRoad, writeRoad };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    drawRoad: typeof drawRoad;
    writeRoad: typeof writeRoad;
  }
}
