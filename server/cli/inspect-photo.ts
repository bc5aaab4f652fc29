import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { stemOf } from "#core/formats/parts.ts";
import { assemble } from "#core/formats/photos/assemble.ts";
import { ownPhotoOf } from "#core/formats/photos/own-pose.ts";
import { isFromCamera, readTags } from "#core/formats/photos/tags.ts";
import type { ImportedLayer } from "#core/formats/import-request.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import { drawPhotos } from "#core/survey/photos/draw.ts";
import { fileSource } from "#server/platform/file-io.ts";

/** A photo as if it had been imported. Undefined for a TIFF that is no camera's. */
export async function readPhoto(path: string): Promise<{ review: ImportReview; layers: ImportedLayer[] } | undefined> {
  if (!(await stat(path).catch(() => null))?.isFile()) return undefined;
  const [name, isTiff] = [basename(path), /\.tiff?$/i.test(path)];
  const tags = await readTags(await fileSource(path, name)).catch((error: unknown) =>
    isTiff && error instanceof Refusal ? undefined : Promise.reject(error),
  );
  if (!tags || (isTiff && !isFromCamera(tags))) return undefined;
  const draft = assemble([ownPhotoOf(name, tags)], undefined);
  const { placement, notes } = draft;
  const [coordinates, report] = ["geographic" as const, { kept: 1, skipped: 0, notes }];
  const unasked = { head: null, partial: false, questions: [], fixes: [], refusal: null, bounds: null, sample: [] };
  return {
    review: { ...unasked, settings: { format: "photos" }, placement, coordinates, report },
    layers: [{ name: stemOf(name), kind: "photos", table: drawPhotos(draft), placement, coordinates }],
  };
}
