import { type ImportRequest, readImportIf } from "#core/formats/import-files.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import { footprintOnEarth } from "#core/survey/spatial-index.ts";
import { fileSource } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";

async function locatePhoto(path: string): Promise<Bounds | null> {
  const { default: exifr } = await import("exifr");
  const { latitude = NaN, longitude = NaN } = (await exifr.gps(path).catch(() => undefined)) ?? {};
  // A camera with no fix writes zeros.
  const isReal = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);
  return isReal ? [longitude, latitude, longitude, latitude] : null;
}

/** Nobody is there to ask, so any doubt leaves the file off the map. */
const isCertain = ({ refusal, questions, coordinates, placement, head }: ImportReview) =>
  !refusal && questions.length === 0 && (coordinates === "geographic" || !head) && placement !== null;

async function locateFeatures(request: ImportRequest): Promise<Bounds | null> {
  const { review, layers } = await readImportIf(request, isCertain);
  if (!isCertain(review)) return null;
  return unionOf(layers.map(({ table, placement }) => placement && footprintOnEarth(table, placement.system)));
}

function locateFile(
  { parts, isPhoto }: { parts: { sha256: string; name: string }[]; isPhoto: boolean },
  { blobs }: TaskContext,
) {
  const hashes = parts.map(({ sha256 }) => sha256);
  return blobs.withLocalCopies(hashes, async (paths) => {
    if (isPhoto) return locatePhoto(paths[0]!);
    const sources = await Promise.all(parts.map(({ name }, at) => fileSource(paths[at]!, name)));
    return locateFeatures({ sources, settings: {}, sqlite });
  });
}

export const fileTasks = { locateFile };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    locateFile: typeof locateFile;
  }
}
