import QuickLRU from "quick-lru";
import { type Pyramid, pyramidOf } from "#core/survey/photos/grey.ts";
import { call } from "#src/api/client.ts";
import { fetchBytes } from "#src/api/download.ts";
import type { OpenTask } from "./use-task.ts";

/** A decoded photo is some 80 MB. Up to twice as many are held. */
const KEPT = 5;

function keeper<Made>(make: (open: OpenTask, photo: string) => Promise<Made>) {
  const kept = new QuickLRU<string, Promise<Made>>({ maxSize: KEPT });
  function get(open: OpenTask, photo: string): Promise<Made> {
    const key = `${open.task.key} ${open.pack.manifest.photos.find(({ name }) => name === photo)?.picture?.thumbnail.join()} ${photo}`;
    if (!kept.has(key)) {
      kept.set(key, make(open, photo));
      kept.get(key)!.catch(() => kept.delete(key));
    }
    return kept.get(key)!;
  }
  return Object.assign(get, { forget: () => kept.clear() });
}

export const pictureOf = keeper(async ({ layer }, photo) => {
  const { url } = await call("getImageUrl", { query: { taskId: layer.id, photo } }, { quiet: true });
  return createImageBitmap(new Blob([await fetchBytes(url)]));
});

export const greysOf = keeper(async (open, photo): Promise<Pyramid> => {
  const picture = await pictureOf(open, photo);
  const { width, height } = picture;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(picture, 0, 0);
  return pyramidOf(width, height, context.getImageData(0, 0, width, height).data);
});

export function thumbnailOf({ pack }: OpenTask, span: [number, number]): Promise<ImageBitmap> {
  return pack.kept(`thumbnail ${span[0]}`, async () => createImageBitmap(new Blob([await pack.read(span)])));
}

export function forgetPictures(): void {
  pictureOf.forget();
  greysOf.forget();
}
