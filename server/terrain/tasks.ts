import { json } from "node:stream/consumers";
import type { AreasOfLayer, SurfaceExport, TerrainRequest } from "#core/contract/schemas/terrain.ts";
import { exportSurface } from "#core/formats/export-surface.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { drawBulk } from "#core/survey/bulk/bulk.ts";
import { placedMesh } from "#core/survey/bulk/place-mesh.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { LayerKind } from "#core/survey/layer.ts";
import type { Note } from "#core/survey/note.ts";
import { carrierOf, gridFor, type Origin } from "#core/survey/surface/carry.ts";
import { contoursOf } from "#core/survey/surface/contours.ts";
import { drawSurface } from "#core/survey/surface/draw.ts";
import { areasIn } from "#core/survey/surface/linework.ts";
import { measureVolume, packVolume } from "#core/survey/surface/measure-volume.ts";
import { type Ground, surfaceFrom } from "#core/survey/surface/recipe.ts";
import { Region } from "#core/survey/surface/region.ts";
import type { Tin } from "#core/survey/surface/tin.ts";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import { loadVersion, storeFeatures } from "#server/platform/blobs/feature-blobs.ts";
import { loadModel, type Parts, storeModel } from "#server/platform/blobs/model-blobs.ts";
import { loadPack, storeJson, storePack } from "#server/platform/blobs/pack-blobs.ts";
import { encodeText } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import type { Input } from "./inputs.ts";

interface Order<Make extends TerrainRequest["make"] = TerrainRequest["make"]> {
  request: Extract<TerrainRequest, { make: Make }>;
  inputs: Record<string, Input>;
  projectSystem: CoordinateSystem | null;
  madeAt: string;
}

interface Made {
  kind: LayerKind;
  table: FeatureTable;
  system: CoordinateSystem | null;
  parts?: Parts;
  notes?: Note[];
}

async function groundOf(blobs: BlobStore, input: Input): Promise<Ground> {
  const [model, pack] = [await loadModel(blobs, input.content.parts), await loadPack(blobs, input.content.parts)];
  if (model?.kind === "road") throw new Refusal("terrain.noHeights");
  if (model) return { ...input, tin: model.tin, unit: model.tin.unit };
  return pack ? { ...input, pack } : { ...input, table: await loadVersion(blobs, input.content) };
}

async function surfaceOf(blobs: BlobStore, input: Input): Promise<Input & Origin & { tin: Tin }> {
  const model = await loadModel(blobs, input.content.parts);
  if (model?.kind !== "surface") throw new Refusal("road.notSurface");
  return { ...input, tin: model.tin, unit: model.tin.unit };
}

async function areasOf(blobs: BlobStore, inputs: Order["inputs"], wanted: AreasOfLayer | undefined, target: Origin) {
  if (!wanted) return [];
  const input = inputs[wanted.versionId]!;
  return areasIn(carrierOf(input, target).carry(await loadVersion(blobs, input.content)), wanted.ids);
}

async function madeSurface(
  blobs: BlobStore,
  tin: Tin,
  system: CoordinateSystem | null,
  more: Parts = {},
): Promise<Made> {
  return {
    kind: "surface",
    table: drawSurface(tin),
    system,
    parts: { ...more, ...(await storeModel(blobs, { kind: "surface", tin })) },
  };
}

async function buildSurface(
  { request, inputs, projectSystem }: Order<"surface">,
  { blobs, onProgress }: TaskContext,
): Promise<Made> {
  const grounds = await Promise.all(request.sources.map((id) => groundOf(blobs, inputs[id]!)));
  const target = gridFor(grounds[0]!, projectSystem);
  const regionsOf = async (wanted?: AreasOfLayer) =>
    (await areasOf(blobs, inputs, wanted, target)).map((area) => new Region(area));
  const [boundaries, exclusions] = [await regionsOf(request.boundaries), await regionsOf(request.exclusions)];
  const built = await surfaceFrom(grounds, request, {
    target,
    boundaries,
    exclusions,
    acceptsHeights: request.acceptsHeights,
    onProgress,
  });
  const origins = request.sources.map((id): Note => ({
    code: "terrain.madeFrom",
    level: "info",
    params: { name: inputs[id]!.name, version: inputs[id]!.version },
  }));
  const thinning: Note[] = request.cell
    ? [{ code: `terrain.thinned.${request.keep ?? "mean"}`, level: "info", params: { cell: request.cell } }]
    : [];
  const notes = [...origins, ...thinning, ...built.notes];
  return { ...(await madeSurface(blobs, built.tin, target.system, { notes: await storeJson(blobs, notes) })), notes };
}

async function buildVolume({ request, inputs, madeAt }: Order<"volume">, { blobs }: TaskContext): Promise<Made> {
  const surface = await surfaceOf(blobs, inputs[request.surface]!);
  const base =
    typeof request.base === "number" || request.base === "toe"
      ? request.base
      : await surfaceOf(blobs, inputs[request.base]!);
  const areas = await areasOf(blobs, inputs, request.boundaries, surface);
  const volume = measureVolume(surface, base, areas, { ...request, madeAt });
  const { manifest, parts } = await storePack(blobs, (packing) => packVolume(volume, packing));
  return { kind: "raster", table: drawBulk(manifest), system: surface.system, parts, notes: volume.record.notes };
}

async function placeMesh({ request, inputs }: Order<"placement">, { blobs }: TaskContext): Promise<Made> {
  const { parts } = inputs[request.mesh]!.content;
  const { manifest: own } = (await loadPack(blobs, parts)) ?? {};
  if (own?.kind !== "mesh") throw new Refusal("terrain.notMesh");
  if (request.system?.kind === "geographic") throw new Refusal("layerNeedsGrid", { system: request.system.name });
  const manifest = placedMesh(own, request.matrix);
  return {
    kind: "mesh",
    table: drawBulk(manifest),
    system: request.system,
    parts: { ...parts, manifest: await storeJson(blobs, manifest) },
  };
}

async function buildContours({ request, inputs }: Order<"contours">, { blobs }: TaskContext): Promise<Made> {
  const { tin, system } = await surfaceOf(blobs, inputs[request.surface]!);
  return { kind: "features", table: contoursOf(tin, request.interval, request.letterSize), system };
}

async function shiftSurface({ request, inputs }: Order<"shift">, { blobs }: TaskContext): Promise<Made> {
  const { tin, system, content } = await surfaceOf(blobs, inputs[request.surface]!);
  const shifted: Note = {
    code: "terrain.shifted",
    level: "warning",
    params: { by: request.by.toFixed(3).replace(/^(?!-)/, "+") },
  };
  const earlier = content.parts!.notes && ((await blobs.stream(content.parts!.notes.sha256).then(json)) as Note[]);
  const notes = await storeJson(blobs, [...(earlier ?? []), shifted]);
  return madeSurface(blobs, { ...tin, height: tin.height.map((height) => height + request.by) }, system, { notes });
}

function make({ request, ...order }: Order, context: TaskContext): Promise<Made> {
  if (request.make === "surface") return buildSurface({ ...order, request }, context);
  if (request.make === "volume") return buildVolume({ ...order, request }, context);
  if (request.make === "placement") return placeMesh({ ...order, request }, context);
  if (request.make === "contours") return buildContours({ ...order, request }, context);
  return shiftSurface({ ...order, request }, context);
}

async function makeTerrain(order: Order, context: TaskContext) {
  const { table, notes = [], ...made } = await make(order, context);
  const features = await storeFeatures(context.blobs, table, made.system);
  if (made.system && made.system.kind !== "local" && !features.extent.footprint)
    throw new Refusal("landsNowhere", { system: made.system.name });
  return { ...made, notes, features };
}

async function writeSurface({ input, ...wanted }: SurfaceExport & { input: Input }, { blobs }: TaskContext) {
  const order = { ...(await surfaceOf(blobs, input)), ...wanted, encodeText, madeAt: new Date().toISOString() };
  const { blob, result: notes } = await blobs.write((sink) => exportSurface({ ...order, sink }));
  return { blob, notes };
}

export const terrainTasks = { makeTerrain, writeSurface };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    makeTerrain: typeof makeTerrain;
    writeSurface: typeof writeSurface;
  }
}
