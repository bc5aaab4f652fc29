import type { Source } from "#core/formats/io.ts";
import { folderOf, isLeftover, stemOf } from "#core/formats/parts.ts";
import { assemble } from "#core/formats/photos/assemble.ts";
import { draftFromZip, layerOfPhotos, notesOfFailures } from "#core/formats/photos/in-zip.ts";
import { isPhotoName, isPoseCompanion, poseKindOfName } from "#core/formats/photos/names.ts";
import { info } from "#core/formats/photos/poses.ts";
import { readPhotos } from "#core/formats/photos/read-photos.ts";
import { formatOfFileName } from "#core/formats/registry.ts";
import type { VectorFile, VectorRequest } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { groupBy } from "#core/survey/group-by.ts";
import { noteOf } from "#core/survey/note.ts";
import { openLargeZip } from "./large-entries.ts";
import { odmResultsIn } from "./odm-results.ts";

const photosAmong = (files: Source[]) =>
  files
    .filter(({ name }) => isPhotoName(name))
    .toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));

async function readOdm(request: VectorRequest, files: Source[], setOut: (file: Source) => Source) {
  const odm = odmResultsIn(files);
  if (!odm) return undefined;
  const { root, results, offsets } = odm;
  const whole = {
    settings: { format: "geotiff" },
    layers: [],
    skipped: 0,
    notes: [info("odmResults")],
    questions: [],
  } as Required<VectorFile>;
  for (const { name, file } of results) {
    const beside = files.filter((each) => each !== file && folderOf(each.name) === folderOf(file.name));
    const packed = offsets ? [...beside, { ...offsets, name: `${root}coords.txt` }] : beside;
    try {
      const read = await formatOfFileName(file.name)!.loadVectorReader!();
      const { layers, notes } = await read({ sources: [setOut(file)], packed, settings: {} });
      whole.layers.push(...layers.map((layer) => ({ ...layer, name })));
      whole.notes.push(...notes);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "zipTooLarge" || error.code === "zipBomb") throw error;
      whole.questions.push(
        { code: "fileInZipNotRead", level: "warning", params: { file: file.name } },
        { ...noteOf(error), level: "warning" },
      );
    }
  }
  const { photos, unread } = await readPhotos(
    photosAmong(files).filter(({ name }) => folderOf(name) === `${root}images/`),
  );
  const adjusted = files.filter(({ name }) =>
    /^(?:cameras\.json|odm_report\/shots\.geojson|opensfm\/reconstruction\.json)$/.test(name.slice(root.length)),
  );
  const found = await draftFromZip(adjusted, photos, request);
  const draft = found.draft ?? (photos.length > 0 ? assemble(photos, undefined) : undefined);
  const task = draft && layerOfPhotos("Photos", draft, photos, unread, request.sources[0].name);
  if (task) whole.layers.push(task.layer);
  whole.notes.push(...notesOfFailures(found.failures), ...(task?.notes ?? []));
  return whole;
}

/** A task for each folder of photos, unless the zip holds maps or models, whose pictures these may be. */
async function readFolders(request: VectorRequest, files: Source[]): Promise<VectorFile | undefined> {
  const isMap = ({ name }: Source) =>
    !isPhotoName(name) &&
    !poseKindOfName(name) &&
    !isPoseCompanion(name) &&
    !/\.(?:json|xml)$/i.test(name) &&
    formatOfFileName(name)?.loadVectorReader;
  if (files.some((file) => isMap(file) || /\.b3dm$/i.test(file.name))) return undefined;
  const { name: zipName } = request.sources[0];
  const folders = groupBy(photosAmong(files), ({ name }) => folderOf(name));
  const whole: VectorFile = { settings: { format: "photos" }, layers: [], skipped: 0, notes: [] };
  for (const [folder, own] of folders) {
    const { photos, unread } = await readPhotos(own);
    if (photos.length + unread.length < own.length) return undefined;
    if (photos.length === 0) continue;
    const found = await draftFromZip(files, photos, request, folder);
    if (!found.draft && !photos.some(({ isFromCamera }) => isFromCamera)) continue;
    const name = folders.size > 1 && folder ? folder.slice(0, -1) : stemOf(zipName);
    const draft = found.draft ?? assemble(photos, undefined);
    const notes = [...notesOfFailures(found.failures), ...draft.notes];
    const task = layerOfPhotos(name, { ...draft, notes }, photos, unread, zipName);
    whole.layers.push(task.layer);
    whole.notes.push(...task.notes);
  }
  return whole.layers.length > 0 ? whole : undefined;
}

/** A zip of photos, or of OpenDroneMap's results. Undefined for any other. */
export async function readFlight(request: VectorRequest): Promise<VectorFile | undefined> {
  const { files: all, setOut } = await openLargeZip(request.sources[0], request.scratch);
  const files = all.filter(({ name }) => !isLeftover(name));
  return (await readOdm(request, files, setOut)) ?? readFolders(request, files);
}
