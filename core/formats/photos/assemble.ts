import { WGS84 } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { groupBy } from "#core/survey/group-by.ts";
import type { Placement } from "#core/survey/layer.ts";
import type { Note } from "#core/survey/note.ts";
import { gridOfTask, type Lens, type Photo, type PhotoTask } from "#core/survey/photos/task.ts";
import { type Surroundings, withSystem } from "./choose-grid.ts";
import { metresApart, moverOf, toGridNorth } from "./frames.ts";
import { resized } from "./lens.ts";
import { baseNameOf, matchKeyOf } from "./names.ts";
import { isNominal } from "./own-lens.ts";
import type { OwnPhoto } from "./own-pose.ts";
import { ASSUMED, info, medianOf, NO_SIGMA, noteOfNames, type Poses, type Shot, warning } from "./poses.ts";
import { ownPoses } from "./receiver.ts";
import { angleBetween, product } from "./rotation.ts";

/** A task but for its pictures, its key and its stamp. */
export interface Draft extends Pick<PhotoTask, "meridian" | "lenses" | "photos" | "sharedSigma"> {
  placement: Placement | null;
  notes: Note[];
}

interface Pair {
  name: string;
  own?: OwnPhoto;
  shot?: Shot;
}

/** Past these, in metres and degrees, a file's poses and the photos' own are not of one thing. */
const [FAR_FROM_OWN, TURNED_FROM_OWN] = [30, 20];

/** A name that fits several poses takes the one that is spelt as it is, or none. */
function paired(photos: OwnPhoto[], shots: Shot[]): Pair[] {
  const byKey = groupBy(shots, ({ name }) => matchKeyOf(name));
  if (photos.length === 0)
    return [...groupBy(shots, ({ name }) => name)].map(([name, [shot, twin]]) => ({
      name,
      shot: twin ? undefined : shot,
    }));
  return photos.map((own) => {
    const alike = byKey.get(matchKeyOf(own.name)) ?? [];
    const fitting = alike.length > 1 ? alike.filter(({ name }) => baseNameOf(name) === own.name) : alike;
    return { name: own.name, own, shot: fitting.length === 1 ? fitting[0] : undefined };
  });
}

function lensesOf(pairs: Pair[]) {
  const names = {
    rescaled: [] as string[],
    cropped: [] as string[],
    nominalLens: [] as string[],
    noLens: [] as string[],
  };
  const known = new Map<string, { lens: Lens; at: number }>();
  const places = pairs.map(({ name, own, shot }) => {
    const given = shot?.lens === undefined ? own?.lens : shot.lens;
    const lens = given && own ? resized(given, own) : given;
    if (lens !== given) names[lens ? "rescaled" : "cropped"].push(name);
    if (!given && shot?.rotation) names.noLens.push(name);
    if (!lens) return null;
    if (isNominal(lens)) names.nominalLens.push(name);
    const key = JSON.stringify(lens);
    if (!known.has(key)) known.set(key, { lens, at: known.size });
    return known.get(key)!.at;
  });
  const notes = Object.entries(names).flatMap(([code, all]) =>
    noteOfNames(code, all, code === "rescaled" ? info : warning),
  );
  return { lenses: [...known.values()].map(({ lens }) => lens), places, notes };
}

/** A wrong zone or a wrong convention of angles shows against what the photos say themselves. */
function disagreements(pairs: Pair[], photos: Photo[], grid: CoordinateSystem | null): Note[] {
  if (grid?.kind !== "projected") return [];
  const [toDegrees, distances, angles] = [moverOf(grid, WGS84), [] as number[], [] as number[]];
  for (const [nth, { position, rotation }] of photos.entries()) {
    const [{ own }, place] = [pairs[nth]!, position && toDegrees(position)];
    if (place && own?.position) distances.push(metresApart(place, own.position));
    if (position && rotation && own?.rotation && own.doubts.length === 0)
      angles.push(angleBetween(rotation, product(toGridNorth(grid, position), own.rotation)));
  }
  const [metres, angle] = [Math.round(medianOf(distances)), Math.round(medianOf(angles))];
  return [
    ...(metres > FAR_FROM_OWN ? [warning("farFromOwn", { metres })] : []),
    ...(angle > TURNED_FROM_OWN ? [warning("turnedFromOwn", { angle })] : []),
  ];
}

function sharedSigmaOf({ sharedSigma }: Poses, photos: OwnPhoto[], isPlaced: boolean) {
  if (sharedSigma) return { ...sharedSigma, notes: [] };
  if (!isPlaced) return { plan: 0, height: 0, notes: [] };
  const isRtk = photos.some(({ isFixed }) => isFixed);
  return isRtk ? { ...ASSUMED.sharedByRtk, notes: [] } : { ...ASSUMED.sharedByGps, notes: [info("tiedToGps")] };
}

/** In metres. No geoid is this near the ellipsoid over much of the Earth. */
const SAME_HEIGHT = 0.5;

/** Heights of no stated kind that repeat the photos' own RTK heights are ellipsoidal, as those are. */
function withKindOfHeight(placement: Placement | null, pairs: Pair[]): Placement | null {
  if (!placement || placement.system.height.kind !== "unknown" || placement.system.kind === "local") return placement;
  const { system } = placement;
  const misses = pairs.flatMap(({ own, shot }) =>
    own?.isFixed && own.position && shot?.position
      ? Math.abs(shot.position[2] * METRES_PER_UNIT[system.unit] - own.position[2])
      : [],
  );
  if (!(medianOf(misses) < SAME_HEIGHT) || misses.length === 0) return placement;
  return { ...placement, system: { ...system, height: { kind: "ellipsoidal", datum: null } } };
}

/** Gives photos their poses, in one grid. With no photos, the poses stand alone. */
export function assemble(photos: OwnPhoto[], given: Poses | undefined, around: Surroundings = {}): Draft {
  const read = given ?? ownPoses(photos);
  const placedOnes = paired(photos, read.shots).filter(({ shot }) => shot?.position);
  if (given && placedOnes.length === 0) {
    if (read.shots.length === 0 && read.source !== "mrk") throw new Refusal("poses.noPoses");
    throw new Refusal("poses.noneMatch", {
      photo: photos[0]?.name ?? "—",
      pose: read.shots[0]?.name.slice(0, 100) ?? "—",
    });
  }
  const first = placedOnes.find(({ own }) => own?.position) ?? placedOnes[0];
  const witness = first && { position: first.shot!.position!, own: first.own?.position ?? undefined };
  const { placement: stated, ...poses } = withSystem(read, around, witness);
  const pairs = paired(photos, poses.shots);
  const placement = withKindOfHeight(stated, pairs);
  const system = placement?.system ?? null;
  const longitudes = placedOnes.map(({ shot }) => shot!.position![0]);
  const meridian = system?.kind === "geographic" ? Number(medianOf(longitudes).toFixed(4)) : null;
  const { system: grid } = gridOfTask({ meridian }, system);
  const toGrid = meridian === null ? null : moverOf(system!, grid!);
  const perMetre = 1 / METRES_PER_UNIT[grid?.unit ?? "metre"];

  const { lenses, places, notes: lensNotes } = lensesOf(pairs);
  const made = pairs.map(({ name, own, shot }, nth): Photo => {
    const position = (shot?.position && toGrid ? toGrid(shot.position) : shot?.position) ?? null;
    const common = { name, time: own?.time ?? null, lens: places[nth] ?? null, picture: null };
    if (!shot || !position)
      return { ...common, source: "none", position: null, rotation: null, sigma: NO_SIGMA, depth: null };
    const turn = poses.north === "true" && toGridNorth(grid, position);
    const rotation = shot.rotation && turn ? product(turn, shot.rotation) : shot.rotation;
    const scale = poses.isSigmaMetric ? perMetre : 1;
    const sigma = { plan: shot.sigma.plan * scale, height: shot.sigma.height * scale, angle: shot.sigma.angle };
    // A model that is on no grid has a scale of its own, in which the height flown means nothing.
    const flown = own?.depth && (grid || poses.source === "table") ? own.depth * perMetre : null;
    return {
      ...common,
      source: poses.source,
      position,
      rotation,
      sigma,
      depth: shot.depth ?? flown,
    };
  });

  const used = new Set(pairs.map(({ shot }) => shot));
  const namesWhere = (passes: (photo: Photo) => boolean) => made.filter(passes).map(({ name }) => name);
  const { plan, height, notes: sharedNotes } = sharedSigmaOf(poses, photos, grid !== null);
  const notes = [
    ...poses.notes,
    ...disagreements(pairs, made, grid),
    ...sharedNotes,
    ...noteOfNames(
      "noPosition",
      namesWhere(({ position }) => !position),
    ),
    ...noteOfNames(
      "noAttitude",
      namesWhere(({ position, rotation }) => position !== null && !rotation),
    ),
    ...noteOfNames(
      "noPhoto",
      poses.shots.flatMap((shot) => (used.has(shot) ? [] : shot.name.slice(0, 100))),
    ),
    ...(photos.length === 0 ? [info("posesOnly")] : []),
    ...lensNotes,
  ];
  const sharedSigma = { plan: plan * perMetre, height: height * perMetre };
  return { placement, meridian, lenses, photos: made, sharedSigma, notes };
}
