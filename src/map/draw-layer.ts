import type { Space } from "#core/survey/drawing/space.ts";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { PointIndex } from "#core/survey/point-index.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { QUALITY_MARKS } from "#core/survey/quality/marks.ts";
import { isAllPoints } from "#core/survey/shapes/counts.ts";
import { POINT, ShapeIndex } from "#core/survey/shapes/shape-index.ts";
import { type Medium, stylerOf } from "#core/survey/style/appearance.ts";
import type { LayerStyle } from "#core/survey/style/layer-style.ts";
import { presenceOf, type Time } from "#core/survey/style/presence.ts";
import type { PointSet } from "./drawn-points.ts";

const REJECTED = { colour: QUALITY_MARKS.rejected.colour, fill: null, symbol: "plus" } as const;

const shapeIndexes = new WeakMap<FeatureTable, { points: PointIndex; shapes: ShapeIndex }>();

/** Null for a layer of points alone. */
export function shapeIndexOf(table: FeatureTable, points: PointIndex, space: Space): ShapeIndex | null {
  if (isAllPoints(table)) return null;
  if (shapeIndexes.get(table)?.points !== points)
    shapeIndexes.set(table, { points, shapes: new ShapeIndex(table, points, space) });
  return shapeIndexes.get(table)!.shapes;
}

function maskOf({ count, vertexStarts, north }: FeatureTable, holds: (row: number) => boolean): Uint8Array {
  const mask = new Uint8Array(north.length);
  for (let row = 0; row < count; row++)
    if (holds(row)) for (let at = vertexStarts[row]!; at < vertexStarts[row + 1]!; at++) mask[at] = 1;
  return mask;
}

export interface Drawable {
  id: string;
  table: FeatureTable;
  index: PointIndex;
  space: Space;
  style: LayerStyle;
  medium: Medium;
  /** A byte per vertex, of those that pass the table's filter. */
  passing?: Uint8Array | null;
  time?: Time | null;
}

/** What the map draws of a table. A plain layer of points gets no masks, so that a million of them cost no pass. */
export function setOf({ id, table, index, space, style, medium, passing, time }: Drawable): PointSet {
  const styler = stylerOf(table, style, space, medium);
  const isPresent = presenceOf(table, style, time);
  const isShown = (row: number) => passing?.[table.vertexStarts[row]!] !== 0 && isPresent(row);
  const isPoint = (row: number) => table.shapes[row] === POINT;

  const shapes = shapeIndexOf(table, index, space);
  const present =
    shapes || time || style.hiddenGroups?.length ? maskOf(table, (row) => isPoint(row) && isPresent(row)) : null;
  const rejected = rejectedRows(table);
  const markAt = (row: number) => (rejected.has(row) ? REJECTED : styler.appearanceAt(row)!);
  const hasSymbol = (row: number) => isPoint(row) && isShown(row) && markAt(row).symbol !== undefined;
  const { labelAt } = styler;
  return {
    id,
    index,
    colour: style.colour,
    opacity: style.opacity,
    present,
    shown: present && passing ? maskOf(table, (row) => isPoint(row) && isShown(row)) : (present ?? passing),
    symbols: rejected.size > 0 || table.looks?.list.some(({ symbol }) => symbol) ? maskOf(table, hasSymbol) : undefined,
    markOf: styler.plain && rejected.size === 0 ? undefined : (vertex) => markAt(rowOfVertex(table, vertex)),
    drawing: !space.geographic && table.looks?.list.some(({ group }) => group !== undefined) && shapes !== null,
    labelOf: labelAt && ((vertex) => labelAt(rowOfVertex(table, vertex), vertex)),
    shapes: shapes ? { index: shapes, styler, isPresent, isShown } : undefined,
  };
}
