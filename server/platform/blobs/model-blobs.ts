import { readFile } from "node:fs/promises";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Model } from "#core/survey/model.ts";
import { parseRoad, roadText } from "#core/survey/road/road-file.ts";
import { type Road, ROAD_LIMITS } from "#core/survey/road/road.ts";
import { decodeTin, encodeTin } from "#core/survey/surface/tin-store.ts";
import { type BlobRef, type BlobStore, writeChunks } from "./blob-store.ts";

/** The blobs that a layer has beside its features, by name. */
export type Parts = Record<string, BlobRef>;

const bytesOf = (blobs: BlobStore, { sha256 }: BlobRef) => blobs.withLocalCopies([sha256], ([path]) => readFile(path!));

export const storeRoad = (blobs: BlobStore, road: Road): Promise<BlobRef> =>
  writeChunks(blobs, [Buffer.from(roadText(road))]);

export async function loadRoad(blobs: BlobStore, blob: BlobRef): Promise<Road> {
  if (blob.size > ROAD_LIMITS.fileBytes) throw new Refusal("road.damaged");
  return parseRoad(new TextDecoder().decode(await bytesOf(blobs, blob)));
}

export async function storeModel(blobs: BlobStore, model: Model | undefined): Promise<Parts> {
  if (!model) return {};
  return model.kind === "road"
    ? { road: await storeRoad(blobs, model.road) }
    : { tin: await writeChunks(blobs, encodeTin(model.tin)) };
}

export async function loadModel(blobs: BlobStore, { road, tin }: Parts = {}): Promise<Model | undefined> {
  if (road) return { kind: "road", road: await loadRoad(blobs, road) };
  return tin && { kind: "surface", tin: decodeTin(await bytesOf(blobs, tin)) };
}
