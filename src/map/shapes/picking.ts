import { rowOfVertex } from "#core/survey/feature-table.ts";
import { type Hit, isBetter, shapeAt, shapesInBox } from "#core/survey/shapes/find.ts";
import { POINT, TEXT } from "#core/survey/shapes/shape-index.ts";
import type { Camera, PixelBox } from "#src/map/camera.ts";
import { type Pick, pickAt, type PointSet } from "#src/map/drawn-points.ts";
import type { Frame, Pair } from "#src/map/frame.ts";
import { screenOf, type ShapeSet } from "./shape-set.ts";

const REACH = 6;

/** The top set wins a tie. */
export function pickShapeAt<Drawn extends PointSet>(sets: Drawn[], frame: Frame, zoom: number, centre: Pair) {
  const screen = screenOf(frame, { centre, zoom, bearing: 0 }, [-REACH, -REACH, REACH, REACH]);
  let best: (Hit & { set: Drawn }) | null = null;
  for (const set of sets) {
    const hit = set.shapes && shapeAt(set.shapes.index, screen, set.shapes.isShown);
    if (hit && isBetter(hit, best)) best = { ...hit, set };
  }
  return best;
}

export function pickShapesInBox({ shapes }: PointSet, frame: Frame, camera: Camera, box: PixelBox): number[] {
  const view = camera.state.getState().live;
  if (!shapes || !view) return [];
  const [x, y] = camera.project(view.centre);
  const screen = screenOf(frame, view, [box.left - x, box.top - y, box.right - x, box.bottom - y]);
  return [...shapesInBox(shapes.index, screen, shapes.isShown)];
}

const corners = new WeakMap<ShapeSet, Uint8Array>();

function cornersOf(shapes: ShapeSet): Uint8Array {
  const { table } = shapes.index;
  const isCorner = (row: number) => table.shapes[row] !== POINT && table.shapes[row] !== TEXT && shapes.isShown(row);
  if (!corners.has(shapes))
    corners.set(
      shapes,
      table.joins.map((_, vertex) => Number(isCorner(rowOfVertex(table, vertex)))),
    );
  return corners.get(shapes)!;
}

/** The nearest point, or stored vertex of a line or an area. */
export function pickVertexAt(sets: PointSet[], frame: Frame, zoom: number, position: Pair): Pick | null {
  const ofShapes = sets.flatMap((set) => (set.shapes ? { ...set, shown: cornersOf(set.shapes) } : []));
  return pickAt([...ofShapes, ...sets], frame, zoom, position);
}
