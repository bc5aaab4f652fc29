import type { Spot } from "#core/survey/arcs.ts";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import { type Bounds, type FeatureTable, SHAPES, type Vertex } from "#core/survey/features.ts";
import type { PointIndex } from "#core/survey/point-index.ts";
import { textAt } from "#core/survey/text-column.ts";
import { carrySpot } from "./carry.ts";
import { sidesNear, storedVertex } from "./side-index.ts";
import { distanceTo, flat, fractionAt, gap, planeAt, type Side, vertexAt } from "./sides.ts";
import type { Space } from "./space.ts";

/** A layer that can be snapped to. */
export interface SnapSource {
  id: string;
  name: string;
  space: Space;
  table: FeatureTable;
  /** Of the table's vertices, in the sheet's numbers. */
  index: Pick<PointIndex, "within" | "estimateWithin" | "east" | "north">;
  /** False for a row that is filtered out or switched off. */
  isShown?: (row: number) => boolean;
}

export interface Snap {
  kind: "point" | "vertex" | "line" | "arc";
  source: SnapSource;
  row: number;
  /** The feature's, which may be empty. */
  name: string;
  /** In the source's own numbers: as stored, or computed on a line or an arc. */
  vertex: Vertex;
  /** In the sheet's numbers. */
  at: Spot;
}

export interface Aim {
  /** What the indexes' numbers mean: WGS 84 on Earth, and otherwise the layers' own. */
  sheet: Space;
  at: Spot;
  /** How far a snap reaches, northward and eastward. */
  reach: Spot;
  /** The feature in hand, which would otherwise stick to itself. */
  except?: { sourceId: string; row: number };
}

const [POINT, TEXT] = [SHAPES.indexOf("point"), SHAPES.indexOf("text")];
/** In parts of the reach: a surveyed point wins over the line that was drawn through it, and both over its label. */
const HANDICAP = { vertex: 0.1, text: 0.6 };

export function snapOfVertex(source: SnapSource, vertex: number): Snap {
  const { table, index } = source;
  const row = rowOfVertex(table, vertex);
  return {
    kind: table.shapes[row] === POINT ? "point" : "vertex",
    source,
    row,
    name: textAt(table.names, row),
    vertex: storedVertex(table, vertex),
    at: { north: index.north(vertex), east: index.east(vertex) },
  };
}

function nearestVertex({ id, table, index, isShown }: SnapSource, { at, reach, except }: Aim) {
  let best: { vertex: number; rank: number } | null = null;
  // Growing from a small box keeps it quick where the whole layer lies under the pointer.
  for (let part = 1 / 1024; part <= 1; part *= 4) {
    const [east, north] = [reach.east * part, reach.north * part];
    const box: Bounds = [at.east - east, at.north - north, at.east + east, at.north + north];
    if (index.estimateWithin(box) > MOST_VERTICES) break;
    const near = index.within(box);
    for (const vertex of near) {
      const away = Math.hypot(
        (index.east(vertex) - at.east) / reach.east,
        (index.north(vertex) - at.north) / reach.north,
      );
      if (away > part || away > (best?.rank ?? 1)) continue;
      const row = rowOfVertex(table, vertex);
      const shape = table.shapes[row];
      if (isShown?.(row) === false || (except?.sourceId === id && except.row === row)) continue;
      // A text's second vertex is its size and slope.
      if (shape === TEXT && vertex !== table.vertexStarts[row]) continue;
      const rank = away + (shape === POINT ? 0 : shape === TEXT ? HANDICAP.text : HANDICAP.vertex);
      if (!best || rank < best.rank) best = { vertex, rank };
    }
    if (best && (best.rank <= part || near.length > CROWD)) break;
  }
  return best;
}

/** Among so many, a wider search could only swap one guess for another. */
const CROWD = 500;
/** Far out, a whole drawing lies within reach, and no one vertex or line of it can be meant. */
const MOST_VERTICES = 20_000;
const MOST_SIDES = 8000;

function nearestSide(source: SnapSource, { sheet, at, reach, except }: Aim): { snap: Snap; rank: number } | null {
  const { table, space, isShown } = source;
  if (table.north.length === table.count) return null;
  const position = carrySpot(at, sheet, space);
  const edge = carrySpot({ north: at.north + reach.north, east: at.east }, sheet, space);
  if (!position || !edge) return null;
  const plane = planeAt(space, position);
  const radius = gap(flat(plane, position), flat(plane, edge));

  let best: { side: Side; row: number; distance: number } | null = null;
  let tried = 0;
  for (const { side, row } of sidesNear(table, space, position, radius)) {
    if (++tried > MOST_SIDES) return null;
    if (isShown?.(row) === false || (except?.sourceId === source.id && except.row === row)) continue;
    const distance = distanceTo(side, flat(side.plane, position));
    if (distance <= (best?.distance ?? radius)) best = { side, row, distance };
  }
  if (!best) return null;
  const { side, row, distance } = best;
  const vertex = vertexAt(side, fractionAt(side, flat(side.plane, position)));
  const onSheet = carrySpot(vertex, space, sheet);
  const name = textAt(table.names, row);
  const kind = side.arc ? "arc" : "line";
  return onSheet && { snap: { kind, source, row, name, vertex, at: onSheet }, rank: distance / radius };
}

/** The stored vertex within reach, else the nearest place on a line. The last source wins a tie. */
export function snapAt(sources: SnapSource[], aim: Aim): Snap | null {
  const vertices = sources.flatMap((source) => {
    const found = nearestVertex(source, aim);
    return found ? { snap: snapOfVertex(source, found.vertex), rank: found.rank } : [];
  });
  const found = vertices.length > 0 ? vertices : sources.flatMap((source) => nearestSide(source, aim) ?? []);
  return found.reverse().sort((one, other) => one.rank - other.rank)[0]?.snap ?? null;
}
