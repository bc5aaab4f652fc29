import { type ImportRequest, readImport, reviewImport } from "#core/formats/import-files.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import { indexFeatures } from "#server/platform/blobs/feature-blobs.ts";
import { fileSource } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";

async function locatePhoto(path: string): Promise<Bounds | null> {
  const { default: exifr } = await import("exifr");
  const { latitude = NaN, longitude = NaN } = (await exifr.gps(path).catch(() => undefined)) ?? {};
  // A camera with no fix writes zeros.
  const isReal = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);
  return isReal ? [longitude, latitude, longitude, latitude] : null;
}

/** Nobody is there to ask, so any doubt leaves the file off the map. */
const isCertain = ({ refusal, questions, coordinates, placement }: ImportReview) =>
  !refusal && questions.length === 0 && coordinates === "geographic" && placement !== null;

async function locatePoints(request: ImportRequest): Promise<Bounds | null> {
  if (!isCertain(await reviewImport(request))) return null;
  const { review, layers } = await readImport(request);
  return isCertain(review) ? indexFeatures(layers[0]!.table, review.placement!.system).extent.footprint : null;
}

function locateFile(
  { sha256, name, isPhoto }: { sha256: string; name: string; isPhoto: boolean },
  { blobs }: TaskContext,
) {
  return blobs.withLocalCopies([sha256], async ([path]) =>
    isPhoto ? locatePhoto(path!) : locatePoints({ sources: [await fileSource(path!, name)], settings: {} }),
  );
}

export const fileTasks = { locateFile };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    locateFile: typeof locateFile;
  }
}
