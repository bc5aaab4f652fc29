import { Refusal } from "#core/geodesy/refusal.ts";
import type { Columns } from "#core/geodesy/transform.ts";
import { flattenArcs } from "#core/survey/arcs.ts";
import { cloudBatches } from "#core/survey/bulk/cloud.ts";
import type { Pack } from "#core/survey/bulk/manifest.ts";
import { pixelSizeOf, rasterBatches } from "#core/survey/bulk/raster.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { buildTin, shaped } from "./build.ts";
import { carrierOf, type Origin } from "./carry.ts";
import { runsOf } from "./drape.ts";
import { isOfFaces, kindAt, partsAt, tinOfFaces } from "./linework.ts";
import type { Region } from "./region.ts";
import { type Keep, Thinner } from "./thin.ts";
import type { Tin } from "./tin.ts";
import type { Levelled } from "./triangulate.ts";

/** A layer that a surface is made from. */
export type Ground = Origin & { name: string } & ({ table: FeatureTable } | { tin: Tin } | { pack: Pack });

/** Lengths are in the unit of the surface that is made. */
export interface Recipe {
  /** Zero keeps every point. */
  cell?: number;
  keep?: Keep;
  /** Of a cloud. Left out: all but noise. */
  classes?: number[];
  /** Kinds of feature that are not ground. */
  without?: string[];
  /** What lines with heights are. Left out: the surface's own faces in a drawing of nothing else, and otherwise breaklines. */
  lines?: "breaklines" | "faces" | "ignored";
  longestEdge?: number;
}

export interface Surroundings {
  target: Origin;
  boundaries?: Region[];
  /** Points within these are left out, and the surface spans them. */
  exclusions?: Region[];
  /** Goes on though the heights are of different kinds. */
  acceptsHeights?: boolean;
  onProgress?: (fraction: number) => void;
}

export const NOISE_CLASSES = [7, 18];

/** Refuses heights of different kinds, unless the user has said to go on. */
export function checkHeights(clashes: Note[], isAccepted = false): void {
  if (clashes.length > 0 && !isAccepted) throw new Refusal("terrain.heightsDiffer");
}

type Tally = Record<"offGround" | "rejected" | "unlevelled" | "excluded" | "flatLines", number>;

function takeFeatures(
  all: FeatureTable,
  { without = [], lines = "breaklines" }: Recipe,
  tally: Tally,
  add: (east: number, north: number, height: number) => void,
) {
  const [table, rejected, breaklines] = [flattenArcs(all, 0.01, "grid"), rejectedRows(all), [] as Levelled[][]];
  for (let row = 0; row < table.count; row++) {
    const isPoint = SHAPES[table.shapes[row]!] === "point";
    if (rejected.has(row)) tally.rejected++;
    else if (without.length > 0 && without.includes(kindAt(table, row))) tally.offGround++;
    else if (isPoint) {
      for (let at = table.vertexStarts[row]!; at < table.vertexStarts[row + 1]!; at++)
        add(table.east[at]!, table.north[at]!, table.height[at]!);
    } else if (lines !== "ignored") {
      for (const path of partsAt(table, row).flat()) {
        // A drawing's flat linework lies at zero, and would dig trenches through the site.
        if (path.every(({ height }) => !height)) tally.flatLines++;
        else breaklines.push(...runsOf(path));
      }
    }
  }
  return breaklines;
}

async function* batchesOf(pack: Pack, { classes }: Recipe): AsyncGenerator<Columns & { progress: number }> {
  const { manifest, read } = pack;
  if (manifest.kind === "cloud")
    yield* cloudBatches(manifest, read, (own) => classes?.includes(own) ?? !NOISE_CLASSES.includes(own));
  else if (manifest.kind === "raster" && manifest.content === "heights") yield* rasterBatches(manifest, read);
  else throw new Refusal("terrain.noHeights");
}

/** Just over a cell's diagonal, so that an elevation model's gaps stay gaps. */
function usualLongestEdge(grounds: Ground[], { cell = 0 }: Recipe, target: Origin): number | undefined {
  const [only, ...others] = grounds;
  if (others.length > 0 || !("pack" in only!) || only.pack.manifest.kind !== "raster") return undefined;
  const pixel = pixelSizeOf(only.pack.manifest, carrierOf(only, target).carry);
  return 1.5 * pixel + 3 * cell;
}

export async function surfaceFrom(
  grounds: Ground[],
  recipe: Recipe,
  around: Surroundings,
): Promise<{ tin: Tin; notes: Note[] }> {
  const { target, boundaries, exclusions = [], onProgress } = around;
  const thinner = new Thinner(recipe.cell ?? 0, recipe.keep ?? "mean");
  const tally: Tally = { offGround: 0, rejected: 0, unlevelled: 0, excluded: 0, flatLines: 0 };
  const [notes, breaklines] = [[] as Note[], [] as Levelled[][]];
  const unit = target.system?.unit ?? target.unit;
  function add(east: number, north: number, height: number): void {
    if (Number.isNaN(east + north + height)) tally.unlevelled++;
    else if (exclusions.some((region) => region.contains(east, north))) tally.excluded++;
    else thinner.add(east, north, height);
  }
  function addAll({ east, north, height }: Columns): void {
    for (let at = 0; at < east.length; at++) add(east[at]!, north[at]!, height[at]!);
  }

  // Among a cloud's points or another surface's, faces can only be breaklines.
  const drawings = grounds.every(
    (ground) => "table" in ground && (recipe.lines ? recipe.lines === "faces" : isOfFaces(ground.table)),
  )
    ? ([] as FeatureTable[])
    : null;
  for (const [nth, ground] of grounds.entries()) {
    const { carry, clashes, notes: remarks } = carrierOf(ground, target);
    checkHeights(clashes, around.acceptsHeights);
    notes.push(...remarks);
    if ("tin" in ground) addAll(carry(ground.tin));
    else if ("pack" in ground) {
      for await (const batch of batchesOf(ground.pack, recipe)) {
        addAll(carry(batch));
        onProgress?.((0.7 * (nth + batch.progress)) / grounds.length);
      }
    } else if (drawings) drawings.push(carry(ground.table));
    else for (const line of takeFeatures(carry(ground.table), recipe, tally, add)) breaklines.push(line);
  }
  const longestEdge = recipe.longestEdge ?? usualLongestEdge(grounds, recipe, target);
  if (drawings) {
    const tin = tinOfFaces(drawings, (table, row) => !recipe.without?.includes(kindAt(table, row)));
    return { tin: { ...shaped(tin, { boundaries, longestEdge }), unit }, notes };
  }
  if (thinner.count + breaklines.length === 0 && tally.unlevelled > 0) throw new Refusal("terrain.noLevels");
  const built = buildTin(thinner.finish(), { breaklines, boundaries, bridged: exclusions, longestEdge });
  const tallies = Object.entries(tally).flatMap(([code, number]): Note[] =>
    number > 0 ? [{ code: `terrain.tally.${code}`, level: "info", params: { number } }] : [],
  );
  return { tin: { ...built.tin, unit }, notes: [...notes, ...built.notes, ...tallies] };
}
