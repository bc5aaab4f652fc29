import { extensionOf } from "#core/formats/parts.ts";
import type { Source } from "#core/formats/io.ts";
import { assemble, type Draft } from "#core/formats/photos/assemble.ts";
import type { Surroundings } from "#core/formats/photos/choose-grid.ts";
import { finishTask } from "#core/formats/photos/finish.ts";
import { draftFromZip, notesOfFailures } from "#core/formats/photos/in-zip.ts";
import { packTask } from "#core/formats/photos/pack-task.ts";
import { noteOfNames } from "#core/formats/photos/poses.ts";
import { type ReadPhoto, readPhotos } from "#core/formats/photos/read-photos.ts";
import { readPoses } from "#core/formats/photos/read-poses.ts";
import { openLargeZip } from "#core/formats/zip/large-entries.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { drawPhotos } from "#core/survey/photos/draw.ts";
import type { PhotoTask } from "#core/survey/photos/task.ts";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import { storeFeatures } from "#server/platform/blobs/feature-blobs.ts";
import type { Parts } from "#server/platform/blobs/model-blobs.ts";
import { storeJson, storePack } from "#server/platform/blobs/pack-blobs.ts";
import { fileSource } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import type { Inputs, NamedBlob } from "./inputs.ts";
import { loadTask } from "./stored-task.ts";

type Order = Inputs & Surroundings & { key: string };

/** Of the progress bar. The rest is for thumbnails. */
const READING_SHARE = 0.1;

const withSources = <T>(blobs: BlobStore, files: NamedBlob[], work: (sources: Source[]) => Promise<T>) =>
  blobs.withLocalCopies(
    files.map(({ sha256 }) => sha256),
    async (paths) => work(await Promise.all(files.map(({ name }, at) => fileSource(paths[at]!, name)))),
  );

async function draftOf([main, ...beside]: Source[], photos: ReadPhoto[], around: Surroundings): Promise<Draft> {
  if (!main || extensionOf(main.name) !== "zip")
    return assemble(photos, main && (await readPoses(main, beside, photos)), around);
  const { draft, failures } = await draftFromZip((await openLargeZip(main)).files, photos, around);
  if (!draft) throw failures[0]?.refusal ?? new Refusal("poses.noPoses");
  return { ...draft, notes: [...notesOfFailures(failures), ...draft.notes] };
}

const photosOf = (task: PhotoTask, parts: Parts): NamedBlob[] =>
  task.photos.flatMap(({ name, picture }) =>
    picture && parts[picture.original] ? { name, ...parts[picture.original]! } : [],
  );

export async function makePhotoTask(order: Order, { blobs, onProgress }: TaskContext) {
  const { earlier, poseFiles } = order;
  const before = earlier && (await loadTask(blobs, earlier.parts.manifest!));
  const [key, files] = [before?.key ?? order.key, order.photos ?? (before ? photosOf(before, earlier.parts) : [])];

  async function stored(draft: Draft, photos: ReadPhoto[]): Promise<{ manifest: PhotoTask; parts: Parts }> {
    if (before && !order.photos) {
      const manifest = finishTask(draft, key, new Map(before.photos.map(({ name, picture }) => [name, picture])));
      return { manifest, parts: { ...earlier.parts, manifest: await storeJson(blobs, manifest) } };
    }
    const blobOf = new Map(files.map(({ name, ...blob }) => [name, blob]));
    return storePack(
      blobs,
      (packing) => packTask(draft, key, photos, packing),
      (fraction) => onProgress(READING_SHARE + fraction * (1 - READING_SHARE)),
      (name) => blobOf.get(name),
    );
  }

  return withSources(blobs, [...poseFiles, ...files], async (sources) => {
    const { photos, unread } = await readPhotos(sources.slice(poseFiles.length), (fraction) =>
      onProgress(fraction * READING_SHARE),
    );
    if (photos.length === 0 && (files.length > 0 || poseFiles.length === 0)) throw new Refusal("poses.noPhotos");
    const draft = await draftOf(sources.slice(0, poseFiles.length), photos, order);
    const hasPoses = (task: Pick<Draft, "photos">) => task.photos.some(({ position }) => position);
    if (before && hasPoses(before) && !hasPoses(draft)) throw new Refusal("photos.wouldLosePoses");
    const [{ placement }, notes] = [draft, [...draft.notes, ...noteOfNames("unread", unread)]];
    const features = await storeFeatures(blobs, drawPhotos(draft), placement?.system ?? null);
    if (placement && placement.system.kind !== "local" && !features.extent.footprint)
      throw new Refusal("landsNowhere", { system: placement.system.name });
    const { manifest, parts } = await stored({ ...draft, notes }, photos);
    const coordinates = draft.meridian === null ? ("grid" as const) : ("geographic" as const);
    // The run's own notes keep their lines.
    return { placement, coordinates, features, parts, notes: [...notes, ...manifest.notes.slice(notes.length)] };
  });
}
