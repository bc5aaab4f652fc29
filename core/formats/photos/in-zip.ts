import type { Source } from "#core/formats/io.ts";
import { extensionOf, folderOf } from "#core/formats/parts.ts";
import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { groupBy } from "#core/survey/group-by.ts";
import type { Note } from "#core/survey/note.ts";
import { drawPhotos } from "#core/survey/photos/draw.ts";
import { assemble, type Draft } from "./assemble.ts";
import type { Surroundings } from "./choose-grid.ts";
import { digestOf } from "./finish.ts";
import type { OwnPhoto } from "./own-pose.ts";
import { packTask } from "./pack-task.ts";
import { info, noteOfNames, warning } from "./poses.ts";
import type { ReadPhoto } from "./read-photos.ts";
import { poseFilesAmong, readPoses } from "./read-poses.ts";

/**
 * By the best of a zip's pose files that fits the photos. `folder` is theirs, if they lie in the zip too: an .MRK names no
 * photo, and so counts only there.
 */
export async function draftFromZip(files: Source[], photos: OwnPhoto[], around: Surroundings, folder?: string) {
  const failures: { file: Source; refusal: Refusal }[] = [];
  const all = await poseFilesAmong(files);
  const isNear = ({ name }: Source) => folderOf(name) === folder;
  const isUsable = (file: Source) => folder === undefined || extensionOf(file.name) !== "mrk" || isNear(file);
  // Flights repeat their photos' names, so a folder's own file goes before any other of its kind.
  const kinds = groupBy(all.filter(isUsable), ({ name }) => extensionOf(name));
  for (const file of [...kinds.values()].flatMap((alike) =>
    alike.toSorted((a, b) => Number(isNear(b)) - Number(isNear(a))),
  )) {
    try {
      const draft = assemble(photos, await readPoses(file, files, photos), around);
      return { draft: { ...draft, notes: [info("takenFrom", { file: file.name }), ...draft.notes] }, failures };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failures.push({ file, refusal: error });
    }
  }
  return { draft: undefined, failures };
}

export const notesOfFailures = (failures: { file: Source; refusal: Refusal }[]): Note[] =>
  failures.flatMap(({ file, refusal: { code, params } }) => [
    warning("fileSetAside", { file: file.name }),
    { code, params, level: "warning" },
  ]);

/** For an import. Its key comes from what it is, so that a new version of the zip keeps its measured points. */
export function layerOfPhotos(name: string, draft: Draft, photos: ReadPhoto[], unread: string[], zipName: string) {
  const notes = [...draft.notes, ...noteOfNames("unread", unread)];
  const key = digestOf([zipName, name, draft.photos[0]?.name, draft.photos[0]?.time]);
  const layer: VectorLayer = {
    name,
    table: drawPhotos(draft),
    system: draft.placement?.system,
    bulk: {
      kind: "photos",
      size: draft.photos.length,
      isLoose: !draft.placement,
      pack: (packing) => packTask({ ...draft, notes }, key, photos, packing),
    },
  };
  return { layer, notes };
}
