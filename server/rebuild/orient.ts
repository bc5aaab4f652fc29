import { createWriteStream } from "node:fs";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { REBUILD_STAGES } from "#core/contract/schemas/photos.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { groupBy } from "#core/survey/group-by.ts";
import { pairsOf } from "#core/survey/photos/rebuild/pairs.ts";
import { type Plan, ROUGH_LENS_SIGMA } from "#core/survey/photos/rebuild/plan.ts";
import type { ColouredTrack, Scene } from "#core/survey/photos/rebuild/scene.ts";
import type { Lens } from "#core/survey/photos/task.ts";
import { HALF_PIXEL, readScene } from "./read-scene.ts";
import type { Workshop } from "./workshop.ts";

type Settings = Record<string, string | number>;

interface Means {
  workshop: Workshop;
  threads: number;
  openPart: (name: string) => Promise<Readable>;
  onProgress: (fraction: number) => void;
}

/** Features are found in a copy of at most this many pixels a side, which takes about 1 GB a thread. */
const LARGEST_SIDE = 2400;
/** COLMAP refines a lens with nothing to hold it, so only a rough one, and only with this many photos through each. */
const PHOTOS_TO_REFINE = 10;
/** With few photos, the points that only two of them show are too many to do without. */
const FEW_PHOTOS = 40;

const nameOf = (photo: number) => `${String(photo).padStart(6, "0")}.jpg`;

/** An option's group differs between versions of COLMAP, so each is looked up by its own name in the command's help. */
async function commandOf({ run }: Workshop, command: string) {
  const known: string[] = [];
  await run([command, "-h"], (line) => known.push(...(/^\s*--[\w.]+/.exec(line) ?? []).map((flag) => flag.trim())));
  return async (settings: Settings, onLine?: (line: string) => void, mayFail = false) => {
    const flags = Object.entries(settings).flatMap(([name, value]) =>
      known.filter((flag) => flag === `--${name}` || flag.endsWith(`.${name}`)).map((flag) => `${flag}=${value}`),
    );
    const { status, words } = await run([command, ...flags], onLine);
    if (words === "SIGKILL") throw new Refusal("rebuild.colmapKilled");
    if (status !== 0 && !(mayFail && status === 1))
      throw new Refusal("rebuild.colmapFailed", { command, words: words.slice(0, 200) || `status ${status}` });
  };
}

/** A lens that is to be refined goes without k3, since COLMAP would refine three more numbers with it. */
function cameraOf({ fx, fy, cx, cy, k1, k2, k3, p1, p2 }: Lens, refines: boolean): Settings {
  const numbers = [fx, fy, cx + HALF_PIXEL, cy + HALF_PIXEL, k1, k2, p1, p2];
  return refines || k3 === 0
    ? { camera_model: "OPENCV", camera_params: numbers.join(",") }
    : { camera_model: "FULL_OPENCV", camera_params: [...numbers, k3, 0, 0, 0].join(",") };
}

/** The largest group of the plan's photos that COLMAP can orient to one another, in a frame of its own. */
export async function orient(plan: Plan, { workshop, threads, openPart, onProgress }: Means) {
  const [{ task, pictured }, { folder }] = [plan, workshop];
  const { preparing, features, matching, orienting, tying } = REBUILD_STAGES;
  const report = (from: number, to: number, share: number) => onProgress(from + (to - from) * Math.min(share, 0.99));
  const list = (name: string, lines: string[]) => writeFile(join(folder, name), lines.join("\n") + "\n");
  const common = {
    database_path: "matches.db",
    image_path: "photos",
    use_gpu: 0,
    num_threads: threads,
    random_seed: 0,
  };

  for (const name of ["photos", "models"]) await mkdir(join(folder, name));
  const groups = groupBy(pictured, (nth) => task.lenses[task.photos[nth]!.lens!]!);
  for (const [done, nth] of pictured.entries()) {
    const { picture } = task.photos[nth]!;
    await pipeline(await openPart(picture!.shown), createWriteStream(join(folder, "photos", nameOf(nth))));
    report(preparing, features, done / pictured.length);
  }
  const refines =
    [...groups.keys()].some(({ sigma }) => sigma >= ROUGH_LENS_SIGMA) &&
    [...groups.values()].every(({ length }) => length >= PHOTOS_TO_REFINE);

  onProgress(features);
  const extract = await commandOf(workshop, "feature_extractor");
  let extracted = 0;
  for (const [lens, photos] of groups) {
    await list("photos.txt", photos.map(nameOf));
    const own = { image_list_path: "photos.txt", single_camera: 1, max_image_size: LARGEST_SIDE };
    await extract({ ...common, ...own, ...cameraOf(lens, refines) }, (line) => {
      if (line.includes("Processed file")) report(features, matching, ++extracted / pictured.length);
    });
  }

  onProgress(matching);
  const pairs = pairsOf(pictured.map((nth) => task.photos[nth]!));
  await list(
    "pairs.txt",
    pairs.map((pair) => pair.map((at) => nameOf(pictured[at]!)).join(" ")),
  );
  const match = await commandOf(workshop, "matches_importer");
  await match({ ...common, match_list_path: "pairs.txt", match_type: "pairs" }, (line) => {
    const [, block, blocks] = /block \[(\d+)\/(\d+)/.exec(line) ?? [];
    if (block) report(matching, orienting, (Number(block) - 1) / Number(blocks));
  });

  onProgress(orienting);
  const map = await commandOf(workshop, "mapper");
  const mapping = {
    output_path: "models",
    min_model_size: Math.min(Math.ceil(pictured.length / 2), 10),
    ba_refine_focal_length: Number(refines),
    ba_refine_extra_params: Number(refines),
    // A few photos share few points three ways, and at the usual 30 one of them may be joined or not by chance.
    abs_pose_min_num_inliers: pictured.length > FEW_PHOTOS ? 30 : 18,
    tri_ignore_two_view_tracks: Number(pictured.length > FEW_PHOTOS),
  };
  let most = 0;
  const onMapped = (line: string) => {
    most = Math.max(most, Number(/Registering image #\d+ \(\D*(\d+)\)/.exec(line)?.[1] ?? 0));
    report(orienting, tying, most / pictured.length);
  };
  // Newer versions fail when they find no model, and older ones do not.
  await map({ ...common, ...mapping }, onMapped, true);

  const convert = await commandOf(workshop, "model_converter");
  let best: Scene<ColouredTrack> = { lenses: [], poses: [], tracks: [] };
  for (const name of await readdir(join(folder, "models"))) {
    const model = join("models", name);
    await convert({ input_path: model, output_path: model, output_type: "TXT" });
    const scene = await readScene(join(folder, model), plan);
    if (scene.poses.length > best.poses.length) best = scene;
  }
  if (best.poses.length < 2) throw new Refusal("rebuild.noneJoined");
  return best;
}
