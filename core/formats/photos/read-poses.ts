import type { Source } from "#core/formats/io.ts";
import { extensionOf, folderOf } from "#core/formats/parts.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { companionText } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { baseNameOf, isPoseCompanion, isTableName, poseKindOfName } from "./names.ts";
import type { OwnPhoto } from "./own-pose.ts";
import { PHOTO_LIMITS, type Poses } from "./poses.ts";
import { readColmap } from "./read-colmap.ts";
import { readMrk } from "./read-mrk.ts";
import { readOpenSfm } from "./read-opensfm.ts";
import { readShots } from "./read-shots.ts";
import { readPoseTable } from "./read-table.ts";
import { holdsPoses } from "./sniff.ts";

/** In a folder's own files or those above it, the nearest first. */
function nearest(files: Source[], to: Source, name: string): Source | undefined {
  const found = files.filter(
    (each) => baseNameOf(each.name).toLowerCase() === name && to.name.startsWith(folderOf(each.name)),
  );
  return found.toSorted((a, b) => b.name.length - a.name.length)[0];
}

/** `beside` may hold its cameras.txt, points3D.txt or cameras.json, by paths from the same root as its own. */
export async function readPoses(source: Source, beside: Source[], photos: OwnPhoto[]): Promise<Poses> {
  const [file, extension] = [baseNameOf(source.name), extensionOf(source.name)];
  const kind = poseKindOfName(file) ?? (extension.endsWith("json") ? "opensfm" : "table");
  if (kind === "table" && source.size > PHOTO_LIMITS.tableBytes) throw new Refusal("poses.notPoses", { file });
  const text = await companionText(source);
  const textOf = async (name: string) => {
    const found = nearest(beside, source, name);
    return found && found.size <= READ_LIMITS.wholeTextBytes ? companionText(found) : undefined;
  };
  if (kind === "mrk") return readMrk(text, photos);
  if (extension === "geojson") return readShots(text, file, await textOf("cameras.json"));
  if (kind === "opensfm") return readOpenSfm(text, file);
  const cameras = kind === "colmap" ? await textOf("cameras.txt") : undefined;
  if (cameras !== undefined) return readColmap(text, cameras, await textOf("points3d.txt"));
  if (kind === "colmap" && !(await holdsPoses(source))) throw new Refusal("missingPart", { file: "cameras.txt" });
  return readPoseTable(text, file, photos);
}

/** The best first. OpenDroneMap may move its results after the adjustment, and only shots.geojson follows them. */
const RANKS = [/shots\.geojson$/i, /reconstruction\.json$/i, /\.json$/i, /(?:^|\/)images\.txt$/i, /(?<!\.mrk)$/i, /$/];

/** The files of a zip that hold poses, the best first. */
export async function poseFilesAmong(files: Source[]): Promise<Source[]> {
  const found: Source[] = [];
  for (const file of files) {
    const mayBeTable = isTableName(file.name) && !isPoseCompanion(file.name) && file.size <= PHOTO_LIMITS.tableBytes;
    if (poseKindOfName(file.name) ?? (mayBeTable && (await holdsPoses(file)))) found.push(file);
  }
  const lacksLenses = (file: Source) => extensionOf(file.name) === "geojson" && !nearest(files, file, "cameras.json");
  const rankOf = (file: Source) => (lacksLenses(file) ? 2.5 : RANKS.findIndex((rank) => rank.test(file.name)));
  return found.toSorted((a, b) => rankOf(a) - rankOf(b));
}
