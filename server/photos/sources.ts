import { buffer } from "node:stream/consumers";
import { isArchiveName } from "#core/contract/archive-name.ts";
import type { PhotoSources } from "#core/contract/schemas/photos.ts";
import { isPhotoName, isPoseCompanion, isTableName, poseKindOfName } from "#core/formats/photos/names.ts";
import { PHOTO_LIMITS } from "#core/formats/photos/poses.ts";
import { holdsPoses } from "#core/formats/photos/sniff.ts";
import { walkFolder } from "#server/files/public.ts";
import { fileIdsWithLayers } from "#server/imports/public.ts";
import type { BlobRef, BlobStore } from "#server/platform/blobs/blob-store.ts";
import type { Platform } from "#server/platform/platform.ts";

async function kindOf(blobs: BlobStore, name: string, { sha256, size }: BlobRef) {
  if (/\.zip$/i.test(name)) return isArchiveName(name) ? undefined : "zip";
  if (poseKindOfName(name) || !isTableName(name) || isPoseCompanion(name)) return poseKindOfName(name);
  if (size === 0 || size > PHOTO_LIMITS.tableBytes) return undefined;
  const read = async (start: number, length: number) =>
    buffer(await blobs.stream(sha256, { start, end: start + length - 1 }));
  return (await holdsPoses({ size, read })) ? "table" : undefined;
}

export async function sourcesOf({ db, blobs }: Platform, projectId: string): Promise<PhotoSources> {
  // A TIFF that became a layer is a map.
  const maps = new Set(await fileIdsWithLayers(db, projectId));
  const [folders, poseFiles] = [new Map<string, PhotoSources["folders"][number]>(), [] as PhotoSources["poseFiles"]];
  for (const { id, parentId: folderId, name, path, version } of await walkFolder(db, projectId)) {
    if (!version) continue;
    const kind = await kindOf(blobs, name, version);
    if (kind) poseFiles.push({ id, folderId, path: path.join("/"), kind });
    if (!isPhotoName(name) || maps.has(id)) continue;
    const photos = (folders.get(folderId)?.photos ?? 0) + 1;
    folders.set(folderId, { id: folderId, path: path.slice(0, -1).join("/"), photos });
  }
  return { folders: [...folders.values()], poseFiles };
}
