import { flattenArcs, type Spot } from "#core/survey/arcs.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { carrierOf, type Origin } from "#core/survey/surface/carry.ts";
import { partsAt } from "#core/survey/surface/linework.ts";
import type { Levelled } from "#core/survey/surface/triangulate.ts";
import type { DrawnLayer } from "#src/map/use-drawn-layers.ts";
import type { Figure, Marked } from "#src/scene/Linework.tsx";
import { columnsOfSpots, originOf } from "#src/state/contents.ts";
import { pixelOfColour } from "#src/ui/bulk/shading.ts";
import type { Ground } from "./ground.ts";

type Mark = Levelled & { colour: string; owner: number };

const MOST_DOTS = 300_000;
const MOST_ENDS = 600_000;
/** Of a line that is laid on the ground, and of all such lines together. */
const [DRAPED_PIECES, MOST_DRAPED] = [12, 40_000];

async function marked(marks: Mark[], ground: Ground): Promise<Marked> {
  const flat = marks.filter(({ height }) => Number.isNaN(height));
  // With very many, a few stand for all, so that an elevation model is not read whole.
  const heights = await ground.heightsAt(flat.slice(0, MOST_DRAPED));
  for (const [at, mark] of flat.entries()) mark.height = heights[at] ?? ground.floor;
  const pixels = new Map(
    [...new Set(marks.map(({ colour }) => colour))].map((colour) => [colour, pixelOfColour(colour)]),
  );
  return {
    ...columnsOfSpots(marks),
    colours: Int32Array.from(marks, ({ colour }) => pixels.get(colour)!),
    owners: marks.map(({ owner }) => owner),
  };
}

/** A segment with no heights is cut up, so that it can follow the ground. */
function endsOf(path: Levelled[], colour: string, owner: number, pieces: number): Mark[] {
  return path.slice(1).flatMap((to, at) => {
    const from = path[at]!;
    if (!Number.isNaN(from.height + to.height)) return [from, to].map((end) => ({ ...end, colour, owner }));
    const spotAt = (share: number): Spot => ({
      north: from.north + share * (to.north - from.north),
      east: from.east + share * (to.east - from.east),
    });
    return Array.from({ length: 2 * pieces }, (_, nth) => ({
      ...spotAt(Math.ceil(nth / 2) / pieces),
      height: NaN,
      colour,
      owner,
    }));
  });
}

/** Lines and dots of one colour, in the scene's grid. */
export async function figureOfPaths(
  paths: Levelled[][],
  dots: Levelled[],
  colour: string,
  ground: Ground,
): Promise<Figure> {
  const ends = paths.flatMap((path) => endsOf(path, colour, 0, path.length > 200 ? 1 : 4 * DRAPED_PIECES));
  return {
    dots: await marked(
      dots.map((dot) => ({ ...dot, colour, owner: 0 })),
      ground,
    ),
    ends: await marked(ends, ground),
  };
}

/** A layer's features as the map shows them. With `only`, just those rows, in that colour. */
export async function figureOfLayer(
  set: DrawnLayer & { table: FeatureTable },
  space: Origin,
  ground: Ground,
  only?: { rows: Uint32Array; colour: string },
): Promise<Figure> {
  const {
    layer: { version },
    table: own,
    present,
    markOf,
    shapes,
  } = set;
  const carry =
    version.placement && space.system ? carrierOf(originOf(version), space).carry : <Given>(columns: Given) => columns;
  const table = carry(own);
  const [lines, dots, ends] = [flattenArcs(table, 0.005, "grid"), [] as Mark[], [] as Mark[]];
  const every = only ? 1 : Math.ceil(table.north.length / MOST_DOTS);
  const pieces = lines.north.length * DRAPED_PIECES * 2 > MOST_DRAPED ? 1 : DRAPED_PIECES;
  for (const row of only?.rows ?? table.ids.keys()) {
    const isPoint = SHAPES[table.shapes[row]!] === "point";
    for (let at = table.vertexStarts[row]!; isPoint && at < table.vertexStarts[row + 1]!; at++) {
      if (at % every > 0 || present?.[at] === 0 || dots.length >= MOST_DOTS) continue;
      const colour = only?.colour ?? markOf?.(at).colour ?? set.colour;
      dots.push({ north: table.north[at]!, east: table.east[at]!, height: table.height[at]!, colour, owner: at });
    }
    const colour =
      !isPoint &&
      ends.length < MOST_ENDS &&
      shapes?.isPresent(row) &&
      (only?.colour ?? shapes.styler.appearanceAt(row)?.colour);
    for (const path of colour ? partsAt(lines, row).flat() : []) {
      // A flat drawing has zeros for its heights.
      const levelled = path.every(({ height }) => height === 0)
        ? path.map((vertex) => ({ ...vertex, height: NaN }))
        : path;
      for (const end of endsOf(levelled, colour as string, row, pieces)) ends.push(end);
    }
  }
  return { dots: await marked(dots, ground), ends: await marked(ends, ground) };
}
