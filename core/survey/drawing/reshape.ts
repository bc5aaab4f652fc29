import type { Feature, Vertex } from "#core/survey/features.ts";
import { isRefused, type Outcome, type Refused, replacing } from "./edit.ts";
import { movedVertex, riseBetween } from "./move.ts";
import { isClosed, isLinear, joined, type Path, pathsOf, verticesOf, withVertices } from "./paths.ts";
import { faultOfArea } from "./rings.ts";
import { cutSide, flat, fractionAt, planeAt, type Side, sideOf, vertexAt } from "./sides.ts";
import { decimalsOf, samePlace, type Space } from "./space.ts";

/** `index` is a vertex's position in the feature. To insert or to bend, it is that of the vertex that the side leaves. */
export type Reshaping =
  | { kind: "move" | "insert" | "bend"; index: number; to: Vertex }
  | { kind: "remove"; index: number };

type Redraw = (path: Path) => Side[] | Refused;

function moveIn(path: Path, vertex: Vertex, to: Vertex): Side[] {
  // A ring's first and last vertices are one corner.
  const ends = [path.sides[0]!.from, path.sides.at(-1)!.to];
  const moving = isClosed(path) && ends.includes(vertex) ? ends : [vertex];
  const swap = (each: Vertex) => (moving.includes(each) ? to : each);
  return path.sides.map((side) =>
    [side.from, side.middle, side.to].some((each) => each && moving.includes(each))
      ? sideOf(side.plane, swap(side.from), side.middle && swap(side.middle), swap(side.to))
      : side,
  );
}

function insertIn({ sides }: Path, after: Vertex, to: Vertex): Side[] {
  const { plane, to: end } = sides.at(-1)!;
  if (after === end) return [...sides, sideOf(plane, end, null, to)];
  return sides.flatMap((side) => {
    if (side.from !== after && side.middle !== after) return side;
    if (!side.arc) return [sideOf(plane, side.from, null, to), sideOf(plane, to, null, side.to)];
    // One arc becomes two, which meet at the new vertex.
    const fraction = Math.min(Math.max(fractionAt(side, flat(plane, to)), 0.05), 0.95);
    const [before, beyond] = cutSide(side, [vertexAt(side, fraction)]);
    return [sideOf(plane, side.from, before!.middle, to), sideOf(plane, to, beyond?.middle ?? null, side.to)];
  });
}

function removeFrom(path: Path, vertex: Vertex): Side[] | Refused {
  const { sides } = path;
  const [first, last] = [sides[0]!, sides.at(-1)!];
  const merged = (one: Side, other: Side) => sideOf(one.plane, one.from, one.middle ?? other.middle, other.to);
  if (sides.some(({ middle }) => middle === vertex)) {
    return sides.map((side) => (side.middle === vertex ? sideOf(side.plane, side.from, null, side.to) : side));
  }
  if (sides.length <= (isClosed(path) ? 2 : 1)) return { reason: "lastVertex" };
  if (vertex === first.from || vertex === last.to) {
    if (isClosed(path)) return [...sides.slice(1, -1), merged(last, first)];
    return vertex === first.from ? sides.slice(1) : sides.slice(0, -1);
  }
  const at = sides.findIndex(({ to }) => to === vertex);
  return sides.toSpliced(at, 2, merged(sides[at]!, sides[at + 1]!));
}

function redrawn(space: Space, feature: Feature, vertex: Vertex, redraw: Redraw): Feature | Refused {
  const before = pathsOf(planeAt(space, vertex), feature.vertices);
  const path = before.find(({ sides }) => sides.some(({ from, middle, to }) => [from, middle, to].includes(vertex)));
  const sides: Side[] | Refused = path ? redraw(path) : { reason: "lastVertex" };
  if (isRefused(sides)) return sides;

  const old = new Set(path!.sides);
  const fresh = new Set(sides.filter((side) => !old.has(side)));
  for (const { from, middle, to, arc } of fresh) {
    if (samePlace(from, to)) return { reason: "samePlace", at: to };
    if (middle && !arc) return { reason: "straightArc", at: middle };
  }
  const after = before.map((each) => (each === path ? { ...each, sides } : each));
  // A fault that the area came with must not keep it from being mended, a vertex at a time.
  const fault = feature.shape === "area" ? faultOfArea(after, (side) => fresh.has(side)) : null;
  const inherited =
    fault?.reason !== "crossesItself" && fault && faultOfArea(before, () => false)?.reason === fault.reason;
  return fault && !inherited ? fault : withVertices(feature, verticesOf(after));
}

function reshapedPoints(space: Space, feature: Feature, change: Reshaping): Feature | Refused {
  const { shape, vertices } = feature;
  const vertex = vertices[change.index]!;
  if (change.kind === "remove") {
    if (shape === "text" || vertices.length === 1) return { reason: "lastVertex" };
    const rest = vertices.toSpliced(change.index, 1);
    return { ...feature, vertices: rest.with(0, joined(rest[0]!, "continue")) };
  }
  if (change.kind !== "move") return { reason: "fixedCorners" };
  const placed = vertices.with(change.index, joined(change.to, vertex.join ?? "continue"));
  // A text's second vertex goes along, so that its size and slope stay.
  const move = { base: vertex, target: change.to, rise: riseBetween(vertex, change.to) };
  if (shape === "text" && vertices[1]) placed[1] = movedVertex(space, move, vertices[1]);
  return { ...feature, vertices: placed };
}

/** Every vertex that the change does not name keeps its digits, and every arc, hole and part stays. */
export function reshaped(space: Space, feature: Feature, change: Reshaping): Feature | Refused {
  const vertex = feature.vertices[change.index];
  if (!vertex) return { reason: "lastVertex" };
  if (change.kind === "move" && samePlace(vertex, change.to) && vertex.height === change.to.height) {
    return { reason: "samePlace" };
  }
  if (!isLinear(feature)) return reshapedPoints(space, feature, change);
  if (feature.look?.image && change.kind !== "move") return { reason: "fixedCorners" };
  return redrawn(space, feature, vertex, (path) => {
    switch (change.kind) {
      case "move":
        return moveIn(path, vertex, change.to);
      case "remove":
        return removeFrom(path, vertex);
      case "insert":
        return insertIn(
          path,
          isClosed(path) && vertex === path.sides.at(-1)!.to ? path.sides[0]!.from : vertex,
          change.to,
        );
      case "bend":
        return path.sides.map((side) =>
          side.from === vertex || side.middle === vertex ? sideOf(side.plane, side.from, change.to, side.to) : side,
        );
    }
  });
}

export function reshape(space: Space, feature: Feature, change: Reshaping): Outcome {
  const result = reshaped(space, feature, change);
  return isRefused(result) ? result : replacing([result]);
}

/** A new position with the height, and its digits, of the vertex that moves there. */
export function withHeightOf(old: Vertex, position: Vertex): Vertex {
  const [north, east] = decimalsOf(position);
  return { ...position, height: old.height, decimals: [north, east, decimalsOf(old)[2]] };
}
