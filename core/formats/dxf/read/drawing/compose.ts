import type { Arc, Ellipse, Faces, Figure, Insert, Polyline, Spline, Vec } from "./model.ts";
import {
  cross,
  distance,
  leftOf,
  minus,
  ORIGIN,
  planeOf,
  plus,
  scaled,
  sweepBetween,
  TURN,
  unit,
  UP,
} from "./space.ts";

// Figures that DXF and DWG store alike, made from their stored numbers.

export const polyline = (points: Vec[], closed = false): Polyline => ({ kind: "polyline", points, closed });

export const splineThrough = (fits: Vec[]): Spline => {
  return { kind: "spline", degree: 3, controls: [], knots: [], weights: [], fits, closed: false };
};

export function ellipse(centre: Vec, major: Vec, ratio: number, normal: Vec, start: number, end: number): Ellipse {
  const minor = scaled(cross(planeOf(normal).z, major), ratio);
  return { kind: "ellipse", centre, major, minor, start, sweep: sweepBetween(start, end) || TURN };
}

/** A hatch's clockwise edge counts its angles clockwise too. */
export function edgeAngles(start: number, end: number, anticlockwise: boolean): Pick<Arc, "start" | "sweep"> {
  const sign = anticlockwise ? 1 : -1;
  return { start: sign * start, sweep: sign * sweepBetween(start, end) };
}

/** A hatch's elliptic edge stores true angles, where an ELLIPSE stores parameters. */
export function ellipticEdge(
  centre: Vec,
  major: Vec,
  ratio: number,
  start: number,
  end: number,
  anticlockwise: boolean,
): Ellipse {
  const parameter = (angle: number) => Math.atan2(Math.sin(angle), ratio * Math.cos(angle));
  const from = parameter(start);
  const to = sweepBetween(start, end) === TURN ? from + TURN : parameter(end);
  return {
    kind: "ellipse",
    centre,
    major,
    minor: scaled(leftOf(major), ratio),
    ...edgeAngles(from, to, anticlockwise),
  };
}

export interface PolylineVertex {
  at: Vec;
  /** DXF's group 70. */
  flags: number;
  bulge: number;
  widths: [number, number];
}

const SPLINE_FRAME = 16;

/** A POLYLINE. One that is fitted with a spline holds the curve's points and, not drawn, those of its frame. */
export function linePolyline(
  all: PolylineVertex[],
  closed: boolean,
  plane?: { normal: Vec; elevation: number },
): Polyline {
  const curve = all.filter(({ flags }) => !(flags & SPLINE_FRAME));
  const vertices = curve.length > 1 ? curve : all;
  // Some programs leave the elevation at zero, and give the vertices their heights.
  const points = vertices.map(({ at }): Vec => (plane?.elevation ? [at[0], at[1], plane.elevation] : at));
  if (!plane) return polyline(points, closed);
  const [bulges, widths] = [vertices.map(({ bulge }) => bulge), vertices.map((vertex) => vertex.widths)];
  const isWide = widths.some(([start, end]) => start > 0 || end > 0);
  return { kind: "polyline", points, closed, normal: plane.normal, bulges, widths: isWide ? widths : undefined };
}

/** Indexes count from 1, and a negative one hides the edge that leaves it. A wrong one leaves nothing to draw. */
export function indexedFaces(points: Vec[], indexes: number[][]): Faces {
  const faces = indexes.map((all) => {
    const used = all.filter((index) => index !== 0);
    const hiddenEdges = used.reduce((bits, index, i) => (index < 0 ? bits | (1 << i) : bits), 0);
    return { corners: used.map((index) => points[Math.abs(index) - 1]!), hiddenEdges };
  });
  return { kind: "faces", filled: false, faces: faces.every(({ corners }) => corners.every(Boolean)) ? faces : [] };
}

/** A polygon mesh, as its cells. `flags` are those of its POLYLINE. */
export function meshCells(vertices: PolylineVertex[], flags: number, counts: number[], smoothCounts: number[]): Figure {
  const smooth = vertices.filter((vertex) => vertex.flags & 8);
  const points = (smooth.length > 0 ? smooth : vertices).map(({ at }) => at);
  const [m = 0, n = 0] = smooth.length > 0 ? smoothCounts : counts;
  if (m < 1 || n < 1 || m * n !== points.length) return polyline([]);
  const at = (i: number, j: number) => points[(i % m) * n + (j % n)]!;
  const faces: Faces["faces"] = [];
  for (let i = 0; i < (flags & 1 ? m : m - 1); i++) {
    for (let j = 0; j < (flags & 32 ? n : n - 1); j++) {
      faces.push({ corners: [at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)] });
    }
  }
  return { kind: "faces", filled: false, faces };
}

/** A SOLID or a TRACE, whose corners are stored in a zigzag. */
export const solid = ([a, b, c, d]: [Vec, Vec, Vec, Vec], normal: Vec): Faces => {
  return { kind: "faces", normal, filled: true, faces: [{ corners: [a, b, d, c] }] };
};

/** A leader's line from its tip, and its arrowhead where the first segment has room for one. */
export function leader(points: Vec[], arrowSize: number, isCurved: boolean): Figure[] {
  const line = isCurved && points.length > 2 ? splineThrough(points) : polyline(points);
  const [tip, next] = points;
  if (!tip || !next || !(arrowSize > 0) || distance(tip, next) < 2 * arrowSize) return [line];
  const back = scaled(unit(minus(next, tip)), arrowSize);
  const corners = [tip, ...[1, -1].map((side) => plus(plus(tip, back), leftOf(back), side / 6))];
  return [line, { kind: "faces", filled: true, faces: [{ corners }] }];
}

/** An MLINE. Each vertex gives each element's distance along the mitre. */
export function parallelLines(vertices: { at: Vec; mitre: Vec; offsets: number[] }[], closed: boolean): Figure {
  const count = vertices[0]?.offsets.length ?? 0;
  if (count === 0 || vertices.some(({ offsets }) => offsets.length !== count)) return polyline([]);
  const element = (i: number) => vertices.map(({ at, mitre, offsets }) => plus(at, mitre, offsets[i]));
  return { kind: "several", figures: Array.from({ length: count }, (_, i) => polyline(element(i), closed)) };
}

/** The picture of a dimension or a table, which CAD keeps as a block. */
export function picture(block: string, at = ORIGIN, normal = UP, rotation = 0, scale: Vec = [1, 1, 1]): Insert {
  return { kind: "insert", normal, block, at, scale, rotation, attributes: [] };
}

/** Copies with no space between them are one. */
export function gridOf(columns: number, rows: number, columnSpacing: number, rowSpacing: number): Insert["grid"] {
  const copies = (count: number, spacing: number) => (spacing === 0 ? 1 : Math.max(Math.floor(count), 1));
  return { columns: copies(columns, columnSpacing), rows: copies(rows, rowSpacing), columnSpacing, rowSpacing };
}

/** A MULTILEADER, in world axes. */
export interface Callout {
  /** Each root's lines run from their tips to its landing, which goes on to `end`. */
  roots: { lines: Vec[][]; landing: Vec; end: Vec }[];
  /** DXF's group 170: 0 hides the lines, and 2 curves them. */
  lineKind: number;
  arrowSize: number;
  content: Figure[];
}

export function callout({ roots, lineKind, arrowSize, content }: Callout): Figure {
  const lines = roots.flatMap(({ lines: all, landing, end }) => [
    ...all.flatMap((points) => leader([...points, landing], arrowSize, lineKind === 2)),
    ...(distance(landing, end) > 0 ? [polyline([landing, end])] : []),
  ]);
  const figures = [...(lineKind === 0 ? [] : lines), ...content];
  return figures.length > 0 ? { kind: "several", figures } : polyline([]);
}
