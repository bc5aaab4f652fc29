import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { decodeHeights, heightsAt } from "#core/survey/bulk/raster.ts";
import { camerasOf } from "#core/survey/photos/camera.ts";
import { intersect } from "#core/survey/photos/intersect.ts";
import { doubtsIn, type PhotoMark, resultOf, resultSystemOf, sightingsOf } from "#core/survey/photos/measured.ts";
import { type HeightsAt, meetGround } from "#core/survey/photos/on-ground.ts";
import { gridOfTask } from "#core/survey/photos/task.ts";
import { carrierOf, type Origin } from "#core/survey/surface/carry.ts";
import { checkHeights } from "#core/survey/surface/recipe.ts";
import { levelerOf } from "#core/survey/surface/tin.ts";
import type { BlobRef, BlobStore } from "#server/platform/blobs/blob-store.ts";
import { loadModel, type Parts } from "#server/platform/blobs/model-blobs.ts";
import { loadPack } from "#server/platform/blobs/pack-blobs.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { loadTask } from "./stored-task.ts";

interface Order {
  manifest: BlobRef;
  /** The task's. */
  system: CoordinateSystem | null;
  marks: PhotoMark[];
  ground?: Origin & { parts: Parts };
  /** A layer's system is a must. The project's gives way to the task's own where the two cannot be joined. */
  target: { layer: CoordinateSystem | null } | { project: CoordinateSystem | null };
}

/** In the ground's own numbers. */
async function ownHeightsOf(blobs: BlobStore, parts: Parts): Promise<HeightsAt> {
  const [model, pack] = [await loadModel(blobs, parts), await loadPack(blobs, parts)];
  if (model?.kind === "surface") {
    const level = levelerOf(model.tin);
    return async (spots) => spots.map((spot) => level(spot));
  }
  const raster = pack?.manifest;
  if (raster?.kind !== "raster" || raster.content !== "heights" || raster.volume)
    throw new Refusal("terrain.noHeights");
  return (spots) =>
    heightsAt(raster, 0, spots, async (level, nth) => {
      const span = raster.levels[level]!.tiles[nth];
      return span ? decodeHeights(await pack!.read(span), raster.tile) : null;
    });
}

async function groundIn(blobs: BlobStore, ground: NonNullable<Order["ground"]>, grid: Origin) {
  const [ownHeightsAt, there, back] = [
    await ownHeightsOf(blobs, ground.parts),
    carrierOf(grid, ground),
    carrierOf(ground, grid),
  ];
  checkHeights(back.clashes);
  const levelled: HeightsAt = async (spots) => {
    const [east, north] = [
      Float64Array.from(spots, (spot) => spot.east),
      Float64Array.from(spots, (spot) => spot.north),
    ];
    const own = there.carry({ east, north, height: new Float64Array(spots.length) });
    const height = Float64Array.from(
      await ownHeightsAt(spots.map((_, at) => ({ east: own.east[at]!, north: own.north[at]! }))),
    );
    return back.carry({ ...own, height }).height;
  };
  return { levelled, notes: back.notes };
}

export async function measureInPhotos({ manifest, system: own, marks, ground, target }: Order, { blobs }: TaskContext) {
  const task = await loadTask(blobs, manifest);
  const [grid, sightings] = [gridOfTask(task, own), sightingsOf(camerasOf(task), marks)];
  const surface = ground && sightings.length === 1 ? await groundIn(blobs, ground, grid) : undefined;
  const fix = surface
    ? await meetGround(sightings[0]!, surface.levelled, task.sharedSigma)
    : intersect(sightings, task.sharedSigma);
  const system = "layer" in target ? target.layer : resultSystemOf(own, target.project);
  // Numbers that are on no grid would pass for the layer's own.
  if (!own !== !system && !(own?.kind === "local" || system?.kind === "local"))
    throw new Refusal("poses.onlyOnePlaced");
  const result = resultOf(fix, grid, system);
  const notes = new Map([...result.notes, ...(surface?.notes ?? [])].map((note) => [note.code, note]));
  const residuals = fix.residuals.map(([x, y], at) => ({ photo: marks[at]!.photo, x, y }));
  return {
    point: { ...result, notes: [...notes.values()], residuals, system },
    doubts: doubtsIn(result),
    task: { key: task.key, stamp: task.stamp },
  };
}
