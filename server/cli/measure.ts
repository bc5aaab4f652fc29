import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Source } from "#core/formats/io.ts";
import { assemble } from "#core/formats/photos/assemble.ts";
import { isPhotoName, isPoseCompanion, matchKeyOf } from "#core/formats/photos/names.ts";
import { noteOfNames } from "#core/formats/photos/poses.ts";
import { readPhotos } from "#core/formats/photos/read-photos.ts";
import { readPoses } from "#core/formats/photos/read-poses.ts";
import { readViews } from "#core/formats/photos/read-views.ts";
import { companionText } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { camerasOf } from "#core/survey/photos/camera.ts";
import { intersect } from "#core/survey/photos/intersect.ts";
import { type PhotoMark, resultOf, sightingsOf } from "#core/survey/photos/measured.ts";
import { gridOfTask } from "#core/survey/photos/task.ts";
import { fileSource } from "#server/platform/file-io.ts";
import { systemOfArgument } from "./system-argument.ts";
import { messageOf, printable, printNotes, type Terminal } from "./terminal.ts";
import { fixed, table } from "./text-table.ts";

interface MeasureOptions {
  mark?: PhotoMark[];
  photos?: string;
  crs?: string;
  toCrs?: string;
  json?: boolean;
}

async function filesIn(folder: string, isWanted: (name: string) => boolean, prefix = ""): Promise<Source[]> {
  const names = (await readdir(folder)).filter(isWanted).toSorted();
  return Promise.all(names.map((name) => fileSource(join(folder, name), prefix + name)));
}

/** From a file of poses, or from a folder of photos that hold their own. */
async function draftOf(
  path: string,
  isFolder: boolean,
  folder: string | undefined,
  system: CoordinateSystem | undefined,
) {
  const from = isFolder ? path : folder;
  const { photos, unread } = await readPhotos(from === undefined ? [] : await filesIn(from, isPhotoName));
  if (from !== undefined && photos.length === 0) throw new Refusal("poses.noPhotos");
  const notes = noteOfNames("unread", unread);
  if (isFolder) return { draft: assemble(photos, undefined), notes };
  const above = await filesIn(resolve(path, "../.."), (name) => name === "cameras.json").catch(() => []);
  const beside = [...(await filesIn(dirname(path), isPoseCompanion, "poses/")), ...above];
  const poses = await readPoses(await fileSource(path, `poses/${basename(path)}`), beside, photos);
  return { draft: assemble(photos, poses, { system }), notes };
}

async function sightedIn(path: string, { mark: marks, photos, crs }: MeasureOptions, terminal: Terminal) {
  const file = await stat(path).catch(() => null);
  if (!file) throw new Refusal("inputNotFound", { path });
  const given = crs === undefined ? undefined : await systemOfArgument(crs, terminal);
  if (given?.kind === "geographic") throw new Refusal("layerNeedsGrid", { system: given.name });
  if (!marks) {
    if (file.isDirectory()) throw new Refusal("photos.needsTwo");
    const views = readViews(await companionText(await fileSource(path, basename(path))), basename(path));
    return { ...views, meridian: null, system: given ?? null, notes: [] };
  }
  const { draft, notes } = await draftOf(path, file.isDirectory(), photos, given);
  const names = draft.photos.map(({ name }) => name);
  const nameOf = (photo: string) =>
    names.find((name) => name === photo) ?? names.find((name) => matchKeyOf(name) === matchKeyOf(photo)) ?? photo;
  const said = [...draft.notes, ...notes].filter(({ code }) => code !== "poses.posesOnly");
  printNotes(terminal, said);
  const sightings = sightingsOf(
    camerasOf(draft),
    marks.map((mark) => ({ ...mark, photo: nameOf(mark.photo) })),
  );
  return { ...draft, sightings, system: draft.placement?.system ?? null, notes: said };
}

export async function measure(path: string, options: MeasureOptions, terminal: Terminal): Promise<void> {
  const { sightings, sharedSigma, meridian, system: own, notes: earlier } = await sightedIn(path, options, terminal);
  const system = options.toCrs === undefined ? own : await systemOfArgument(options.toCrs, terminal);
  if (system && !own) throw new Refusal("poses.needsCrs");
  const fix = intersect(sightings, sharedSigma);
  const {
    north,
    east,
    height: elevation,
    sigmaPlan,
    sigmaHeight,
    angle,
    notes,
  } = resultOf(fix, gridOfTask({ meridian }, own), system);
  printNotes(terminal, notes);
  const residuals = fix.residuals.map(([x, y], at) => ({ photo: sightings[at]!.camera.name, x, y }));
  if (options.json) {
    const crs = system && { name: system.name, epsg: system.epsg };
    const told = [...earlier, ...notes].map((note) => ({
      level: note.level,
      code: note.code,
      message: messageOf(note),
    }));
    const sigma = Math.hypot(sigmaPlan, sigmaHeight);
    const answer = { north, east, elevation, sigma, sigmaPlan, sigmaHeight, angle, residuals, crs, notes: told };
    terminal.stdout.write(`${JSON.stringify(answer, null, 2)}\n`);
    return;
  }
  const inDegrees = system?.kind === "geographic";
  const point = [
    [inDegrees ? "Latitude" : "North", fixed(north, inDegrees ? 9 : 3)],
    [inDegrees ? "Longitude" : "East", fixed(east, inDegrees ? 9 : 3)],
    ["Elevation", fixed(elevation)],
    ["Sigma in plan", fixed(sigmaPlan)],
    ["Sigma in height", fixed(sigmaHeight)],
    ["Widest angle", `${fixed(angle, 1)}°`],
  ];
  const misses = residuals.map(({ photo, x, y }) => [printable(photo), fixed(x, 2), fixed(y, 2)]);
  const heading = system ? `${printable(system.name)}\n` : "";
  terminal.stdout.write(`${heading}${table(point)}\n\n${table([["Residuals (px)", "x", "y"], ...misses])}\n`);
}
