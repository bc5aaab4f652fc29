import type { Source } from "#core/formats/io.ts";
import { hasTooManyPixels } from "#core/formats/picture-size.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { baseNameOf } from "./names.ts";
import { type OwnPhoto, ownPhotoOf } from "./own-pose.ts";
import { checkCount, PHOTO_LIMITS } from "./poses.ts";
import { isFromCamera, readTags } from "./tags.ts";

export interface ReadPhoto extends OwnPhoto {
  file: Source;
  isFromCamera: boolean;
  hasTooManyPixels: boolean;
}

/** Maps among them are passed over, and one that cannot be read does not stop the others. */
export async function readPhotos(files: Source[], onProgress?: (fraction: number) => void) {
  checkCount(files);
  const [photos, unread] = [[] as ReadPhoto[], [] as string[]];
  for (const [nth, file] of files.entries()) {
    const name = baseNameOf(file.name);
    const tags = await readTags(file).catch((error: unknown) =>
      error instanceof Refusal ? null : Promise.reject(error),
    );
    if (tags?.isMap) continue;
    if (!tags || file.size > PHOTO_LIMITS.photoBytes) unread.push(name);
    else
      photos.push({
        ...ownPhotoOf(name, tags),
        file,
        isFromCamera: isFromCamera(tags),
        hasTooManyPixels: hasTooManyPixels(tags),
      });
    onProgress?.(nth / files.length);
  }
  return { photos, unread };
}
