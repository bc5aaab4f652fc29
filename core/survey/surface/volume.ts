import type { Region } from "./region.ts";
import { faceIndexOf, type Tin } from "./tin.ts";

/** Cut is where the surface lies above the base. `area` is where both have data, in plan. */
export interface Volume {
  cut: number;
  fill: number;
  area: number;
  cutArea: number;
  fillArea: number;
}

/** A convex polygon, counted from a corner of the face in hand. It is reused, since millions pass through it. */
class Piece {
  readonly x = new Float64Array(24);
  readonly y = new Float64Array(24);
  count = 0;

  /** Becomes the part of `whole` to the left of the line from a to b. */
  clip({ x, y, count }: Piece, ax: number, ay: number, bx: number, by: number): void {
    const dx = bx - ax;
    const dy = by - ay;
    let kept = 0;
    let side = dx * (y[count - 1]! - ay) - dy * (x[count - 1]! - ax);
    for (let at = 0, before = count - 1; at < count; before = at++) {
      const next = dx * (y[at]! - ay) - dy * (x[at]! - ax);
      if (side * next < 0) {
        const share = side / (side - next);
        this.x[kept] = x[before]! + share * (x[at]! - x[before]!);
        this.y[kept++] = y[before]! + share * (y[at]! - y[before]!);
      }
      if (next >= 0) {
        this.x[kept] = x[at]!;
        this.y[kept++] = y[at]!;
      }
      side = next;
    }
    this.count = kept;
  }
}

/** One face, anticlockwise, with its plane: height = level + east × x + north × y. */
class Face extends Piece {
  level = 0;
  east = 0;
  north = 0;
  private readonly spare = new Piece();

  /** False for a face with no area. */
  load({ east, north, height, faces }: Tin, face: number, originEast: number, originNorth: number): boolean {
    const a = faces[3 * face]!;
    const b = faces[3 * face + 1]!;
    const c = faces[3 * face + 2]!;
    const bx = east[b]! - east[a]!;
    const by = north[b]! - north[a]!;
    const cx = east[c]! - east[a]!;
    const cy = north[c]! - north[a]!;
    const twice = bx * cy - cx * by;
    if (!(Math.abs(twice) > 1e-12)) return false;
    const second = twice > 0 ? b : c;
    const third = twice > 0 ? c : b;
    const { x, y } = this;
    x[0] = east[a]! - originEast;
    y[0] = north[a]! - originNorth;
    x[1] = east[second]! - originEast;
    y[1] = north[second]! - originNorth;
    x[2] = east[third]! - originEast;
    y[2] = north[third]! - originNorth;
    this.count = 3;
    this.east = ((height[b]! - height[a]!) * cy - (height[c]! - height[a]!) * by) / twice;
    this.north = ((height[c]! - height[a]!) * bx - (height[b]! - height[a]!) * cx) / twice;
    this.level = height[a]! - this.east * x[0] - this.north * y[0];
    return true;
  }

  /** Puts the part of `whole` that lies within this face into `part`, and says whether there is any. */
  cut(whole: Piece, part: Piece): boolean {
    const { x, y, spare } = this;
    part.clip(whole, x[0]!, y[0]!, x[1]!, y[1]!);
    if (part.count < 3) return false;
    spare.clip(part, x[1]!, y[1]!, x[2]!, y[2]!);
    if (spare.count < 3) return false;
    part.clip(spare, x[2]!, y[2]!, x[0]!, y[0]!);
    return part.count >= 3;
  }
}

/** A prism with these three depths, divided exactly where they pass through zero. */
function addPrism(total: Volume, area: number, a: number, b: number, c: number): void {
  const high = Math.max(a, b, c);
  const low = Math.min(a, b, c);
  const net = (area * (a + b + c)) / 3;
  const middle = a + b + c - high - low;
  // The corner that is alone on its side has a pyramid to itself.
  const lone = middle > 0 ? low : high;
  const tip = low < 0 && high > 0 ? (area * lone * lone) / ((lone - middle) * (lone - (middle > 0 ? high : low))) : 0;
  const isMostlyCut = low >= 0 || middle > 0;
  const pyramid = (tip * Math.abs(lone)) / 3;
  total.area += area;
  total.cut += isMostlyCut ? net + pyramid : pyramid;
  total.fill += isMostlyCut ? pyramid : pyramid - net;
  if (high === 0 && low === 0) return;
  total.cutArea += isMostlyCut ? area - tip : tip;
  total.fillArea += isMostlyCut ? tip : area - tip;
}

function addPiece(total: Volume, { x, y, count }: Piece, top: Face, base: Face): void {
  const level = top.level - base.level;
  const east = top.east - base.east;
  const north = top.north - base.north;
  const first = level + east * x[0]! + north * y[0]!;
  for (let at = 2; at < count; at++) {
    const area = ((x[at - 1]! - x[0]!) * (y[at]! - y[0]!) - (x[at]! - x[0]!) * (y[at - 1]! - y[0]!)) / 2;
    if (area > 0)
      addPrism(
        total,
        area,
        first,
        level + east * x[at - 1]! + north * y[at - 1]!,
        level + east * x[at]! + north * y[at]!,
      );
  }
}

/** Exact: each face is cut by the boundary and by the base's faces, and on each piece both are planes. */
export function volumeOf(surface: Tin, base: Tin | number, region?: Region): Volume {
  const total = { cut: 0, fill: 0, area: 0, cutArea: 0, fillArea: 0 };
  const [top, under, edge, inside, common] = [new Face(), new Face(), new Face(), new Piece(), new Piece()];
  const baseIndex = typeof base === "number" ? undefined : faceIndexOf(base);
  if (typeof base === "number") under.level = base;
  const { east, north, faces } = surface;

  function add(piece: Piece, others: number[] | undefined, originEast: number, originNorth: number): void {
    if (!others) return addPiece(total, piece, top, under);
    for (const other of others) {
      if (under.load(base as Tin, other, originEast, originNorth) && under.cut(piece, common))
        addPiece(total, common, top, under);
    }
  }

  function addFace(face: number): void {
    const [a, b, c] = [faces[3 * face]!, faces[3 * face + 1]!, faces[3 * face + 2]!];
    const [x, y] = [east[a]!, north[a]!];
    if (!top.load(surface, face, x, y)) return;
    const [minX, minY] = [Math.min(x, east[b]!, east[c]!), Math.min(y, north[b]!, north[c]!)];
    const [maxX, maxY] = [Math.max(x, east[b]!, east[c]!), Math.max(y, north[b]!, north[c]!)];
    const isCrossed = region?.mayCross(minX, minY, maxX, maxY);
    if (region && !isCrossed && !region.contains(x, y)) return;
    const others = baseIndex?.search(minX, minY, maxX, maxY);
    if (!isCrossed) return add(top, others, x, y);
    for (const part of faceIndexOf(region!.cover).search(minX, minY, maxX, maxY))
      if (edge.load(region!.cover, part, x, y) && edge.cut(top, inside)) add(inside, others, x, y);
  }

  // The index gives neighbours together, which a million faces need to stay in the processor's cache.
  if (region ?? baseIndex) {
    const index = faceIndexOf(surface);
    const [west, south, right, top] = region?.bounds ?? [index.minX, index.minY, index.maxX, index.maxY];
    for (const face of index.search(west, south, right, top)) addFace(face);
  } else for (let face = 0; face < faces.length / 3; face++) addFace(face);
  return total;
}
