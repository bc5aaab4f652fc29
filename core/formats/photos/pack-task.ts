import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Packing } from "#core/survey/bulk/bulk.ts";
import type { Photo, PhotoTask } from "#core/survey/photos/task.ts";
import type { Draft } from "./assemble.ts";
import { finishTask } from "./finish.ts";
import { noteOfNames } from "./poses.ts";
import type { ReadPhoto } from "./read-photos.ts";

const unlessRefused = (error: unknown) => (error instanceof Refusal ? null : Promise.reject(error));

/** Stores the photos one by one. One whose pixels cannot be read keeps its pose. */
export async function packTask(draft: Draft, key: string, photos: ReadPhoto[], packing: Packing): Promise<PhotoTask> {
  const pictures = new Map<string, Photo["picture"]>();
  for (const [nth, { name, file, hasTooManyPixels }] of photos.entries()) {
    const bytes = hasTooManyPixels ? null : await file.read(0, file.size).catch(unlessRefused);
    const picture = bytes && (await packing.keepPhoto?.(name, bytes));
    if (picture) pictures.set(name, picture);
    packing.onProgress?.((nth + 1) / photos.length);
  }
  // A range of no bytes cannot be asked for.
  if (pictures.size === 0) await packing.add(Uint8Array.of(0));
  const unread = photos.flatMap(({ name, hasTooManyPixels }) => (pictures.has(name) || hasTooManyPixels ? [] : name));
  const tooLarge = photos.flatMap(({ name, hasTooManyPixels }) => (hasTooManyPixels ? name : []));
  const notes = [
    ...draft.notes,
    ...noteOfNames("pixelsUnread", unread),
    ...noteOfNames("picturesTooLarge", tooLarge).map((note) => ({
      ...note,
      params: { ...note.params, limit: READ_LIMITS.picturePixels },
    })),
  ];
  return finishTask({ ...draft, notes }, key, pictures);
}
