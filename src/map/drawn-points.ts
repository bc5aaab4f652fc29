import type { Bounds } from "#core/survey/features.ts";
import type { PointIndex } from "#core/survey/point-index.ts";
import type { Appearance } from "#core/survey/style/appearance.ts";
import type { Camera, PixelBox, View } from "./camera.ts";
import { boundsFromMap, type Frame, fromMap, type Pair, pixelSize, toMap } from "./frame.ts";
import type { ShapeSet } from "./shapes/shape-set.ts";

/** What a feature asks the map to draw. Masks have a byte per vertex. */
export interface PointSet {
  id: string;
  colour: string;
  index: PointIndex;
  opacity?: number;
  /** The vertices that are points on show. Left out: all. */
  present?: Uint8Array | null;
  /** Those of them that pass the table's filter; the rest are faint and cannot be picked. */
  shown?: Uint8Array | null;
  selected?: Uint8Array | null;
  /** Those of the shown that have a symbol. */
  symbols?: Uint8Array;
  /** Of a layer under review: those that are boxed as needing a decision. */
  isBoxed?: (vertex: number) => boolean;
  /** Left out: all are dots of the set's colour. */
  markOf?: (vertex: number) => Appearance;
  /** Its dots are small: a drawing's blocks and nodes are not its subject. */
  drawing?: boolean;
  labelOf?: (vertex: number) => string;
  shapes?: ShapeSet;
}

/** Up to here a layer is drawn whole, so that moving the map costs no work. */
const DRAWN_WHOLE = 20_000;
const CELL_PIXELS = 3;
/** Drawn beyond each edge, so that a pan finds points waiting. */
const MARGIN_PIXELS = 96;
const PICK_PIXELS = 12;

export const positionOf = (frame: Frame, index: PointIndex, vertex: number): Pair =>
  toMap(frame, [index.east(vertex), index.north(vertex)]);

/** Every vertex of a layer or of its mask; null when there are too many to draw whole. */
export function fewVertices(index: PointIndex, mask?: Uint8Array | null): Uint32Array | null {
  if (!mask && index.size > DRAWN_WHOLE) return null;
  const vertices: number[] = [];
  const next = (from: number) => (mask ? mask.indexOf(1, from) : from < index.size ? from : -1);
  for (let vertex = next(0); vertex >= 0; vertex = next(vertex + 1)) {
    if (Number.isFinite(index.east(vertex)) && vertices.push(vertex) > DRAWN_WHOLE) return null;
  }
  return Uint32Array.from(vertices);
}

/** The vertices that a view can tell apart. */
export function thinnedVertices(index: PointIndex, frame: Frame, view: View, mask?: Uint8Array | null): Uint32Array {
  const [west, south, east, north] = boundsFromMap(frame, view.bounds);
  // Cells lie on a lattice that a pan does not move, so that the points kept do not shimmer.
  const [pixelEast, pixelNorth] = pixelSize(frame, Math.round(view.zoom * 4) / 4, Math.round(view.centre[1]));
  const [cellEast, cellNorth] = [pixelEast * CELL_PIXELS, pixelNorth * CELL_PIXELS];
  const margin = MARGIN_PIXELS / CELL_PIXELS;
  const [firstColumn, firstRow] = [Math.floor(west / cellEast) - margin, Math.floor(south / cellNorth) - margin];
  const [endColumn, endRow] = [Math.ceil(east / cellEast) + margin, Math.ceil(north / cellNorth) + margin];
  const lattice: Bounds = [firstColumn * cellEast, firstRow * cellNorth, endColumn * cellEast, endRow * cellNorth];
  return index.thin(lattice, endColumn - firstColumn, endRow - firstRow, mask);
}

/** More would cover each other, and are drawn as dots. */
const MOST_SYMBOLS = 3000;
const lastSymbols = new WeakMap<Uint8Array, { view: View; vertices: number[] | null }>();

/** The vertices that a view draws as symbols; null where it draws dots in their place. */
export function symbolsIn({ index, symbols }: PointSet, frame: Frame, view: View): number[] | null {
  if (!symbols) return null;
  if (lastSymbols.get(symbols)?.view === view) return lastSymbols.get(symbols)!.vertices;
  const [west, south, east, north] = boundsFromMap(frame, view.bounds);
  const [across, up] = pixelSize(frame, view.zoom, view.centre[1]).map((size) => size * MARGIN_PIXELS) as Pair;
  const bounds: Bounds = [west - across, south - up, east + across, north + up];
  const found =
    index.estimateWithin(bounds) > MOST_SYMBOLS * 30 ? null : index.within(bounds).filter((at) => symbols[at]);
  const vertices = found && found.length <= MOST_SYMBOLS ? found : null;
  lastSymbols.set(symbols, { view, vertices });
  return vertices;
}

export interface Pick {
  setId: string;
  vertex: number;
  /** From the pointer. */
  pixels: number;
}

/** From the index, never from the screen: a point that was thinned away can still be picked. The top set wins a tie. */
export function pickAt(sets: PointSet[], frame: Frame, zoom: number, position: Pair): Pick | null {
  const [east, north] = fromMap(frame, position);
  const [pixelEast, pixelNorth] = pixelSize(frame, zoom, position[1]);
  let best: Pick | null = null;
  for (const { id, index, shown } of sets) {
    if (shown && !shown.includes(1)) continue;
    const found = index.nearest(east, north, pixelEast * PICK_PIXELS, pixelNorth * PICK_PIXELS, shown);
    const pixels = (found?.distance ?? NaN) * PICK_PIXELS;
    if (found && pixels <= (best?.pixels ?? Infinity)) best = { setId: id, vertex: found.vertex, pixels };
  }
  return best;
}

export function pickInBox({ index, shown }: PointSet, frame: Frame, camera: Camera, box: PixelBox): number[] {
  const turned = camera.state.getState().live?.bearing !== 0;
  return index.within(boundsFromMap(frame, camera.boundsOf(box))).filter((vertex) => {
    if (shown?.[vertex] === 0) return false;
    if (!turned) return true;
    const [x, y] = camera.project(positionOf(frame, index, vertex));
    return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  });
}
