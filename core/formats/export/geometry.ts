import type { OutputLayer } from "#core/formats/writer.ts";
import { type FeatureTable, JOINS, SHAPES } from "#core/survey/features.ts";

export type Kind = "point" | "line" | "area";

/** Positions among a table's vertices. */
export type Path = number[];

/** A feature as GIS formats see it. A part is one path, or an area's outer ring and then its holes. */
export interface Geometry {
  kind: Kind;
  parts: Path[][];
}

/** By position in `SHAPES`. */
export const KIND_OF_SHAPE = SHAPES.map((shape): Kind =>
  shape === "text" ? "point" : shape === "arc" ? "line" : shape,
);
const TEXT = SHAPES.indexOf("text");
const NEW_PART = JOINS.indexOf("newPart");
const NEW_HOLE = JOINS.indexOf("newHole");

export const kindOf = (table: FeatureTable, row: number): Kind => KIND_OF_SHAPE[table.shapes[row]!]!;

export const isText = (table: FeatureTable, row: number): boolean => table.shapes[row] === TEXT;

/** Where a feature's positions end: a text's second vertex is its size, and no position. */
export function endOf(table: FeatureTable, row: number): number {
  return isText(table, row) ? table.vertexStarts[row]! + 1 : table.vertexStarts[row + 1]!;
}

/** Whether every row is a single point. */
export function isPlainPoints({ count, north, shapes }: FeatureTable): boolean {
  return north.length === count && !shapes.some((shape) => shape !== 0);
}

/** `some` means that only some of its vertices have one. */
export function heightsOf(table: FeatureTable, row: number): "none" | "some" | "level" | "varied" {
  const [first, end, { height }] = [table.vertexStarts[row]!, endOf(table, row), table];
  let missing = 0;
  let level = true;
  for (let at = first; at < end; at++) {
    if (Number.isNaN(height[at])) missing++;
    else if (height[at] !== height[first]) level = false;
  }
  return missing === end - first ? "none" : missing > 0 ? "some" : level ? "level" : "varied";
}

/** Twice the area, positive anticlockwise. It works from the first vertex, so that long coordinates lose no digits. */
function signedArea({ north, east }: FeatureTable, ring: Path): number {
  const [x, y] = [east[ring[0]!]!, north[ring[0]!]!];
  let sum = 0;
  for (let i = 2; i < ring.length; i++) {
    const [a, b] = [ring[i - 1]!, ring[i]!];
    sum += (east[a]! - x) * (north[b]! - y) - (east[b]! - x) * (north[a]! - y);
  }
  return sum;
}

export function samePlace({ north, east }: FeatureTable, a: number, b: number): boolean {
  return north[a] === north[b] && east[a] === east[b];
}

/** Rings are closed, and outer ones run as `winding` says, with holes the other way. */
export function geometryAt(
  table: FeatureTable,
  row: number,
  winding: "anticlockwise" | "clockwise" | "asStored" = "anticlockwise",
): Geometry {
  const kind = kindOf(table, row);
  const parts: Path[][] = [];
  let path: Path = [];
  for (let first = table.vertexStarts[row]!, at = first, end = endOf(table, row); at < end; at++) {
    const join = table.joins[at];
    if (at > first && kind === "area" && join === NEW_HOLE) parts.at(-1)!.push((path = []));
    else if (at === first || kind === "point" || join === NEW_PART || join === NEW_HOLE) parts.push([(path = [])]);
    path.push(at);
  }
  if (kind === "point") return { kind, parts };

  for (const part of parts) {
    part.forEach((ring, nth) => {
      const start = ring[0]!;
      // Readers refuse a whole file for a line of one vertex or a ring of three.
      while (ring.length < (kind === "line" ? 2 : 4)) ring.push(start);
      if (kind === "line") return;
      if (!samePlace(table, start, ring.at(-1)!)) ring.push(start);
      const sign = (nth === 0) === (winding === "anticlockwise") ? 1 : -1;
      if (winding !== "asStored" && sign * signedArea(table, ring) < 0) ring.reverse();
    });
  }
  return { kind, parts };
}

/** A text's letter height, and its slope in degrees anticlockwise from east. Null where it has none. */
export function textFrame(
  { vertexStarts, north, east }: FeatureTable,
  row: number,
  coordinates: "grid" | "geographic",
): { size: number; angle: number } | null {
  const at = vertexStarts[row]!;
  if (vertexStarts[row + 1]! < at + 2) return null;
  // In degrees the size is given in metres, to half a percent.
  const up = coordinates === "grid" ? 1 : 111_200;
  const across = coordinates === "grid" ? 1 : up * Math.cos((north[at]! * Math.PI) / 180);
  const [x, y] = [(east[at + 1]! - east[at]!) * across, (north[at + 1]! - north[at]!) * up];
  const angle = Number(((Math.atan2(-x, y) * 180) / Math.PI).toFixed(3));
  return x === 0 && y === 0 ? null : { size: Number(Math.hypot(x, y).toPrecision(6)), angle: (angle + 360) % 360 };
}

const TYPE_NAMES: Record<Kind, string> = { point: "Point", line: "LineString", area: "Polygon" };

/** As GeoJSON spells it. */
export const typeName = (kind: Kind, multi: boolean): string => (multi ? "Multi" : "") + TYPE_NAMES[kind];

/** As WKB and FlatGeobuf number them. */
export const typeNumber = (kind: Kind, multi: boolean): number =>
  (kind === "point" ? 1 : kind === "line" ? 2 : 3) + (multi ? 3 : 0);

/** With heights only where every vertex has one, since WKT cannot mix them. */
export function wktOf({ table, digitsAt }: OutputLayer, row: number): string {
  const { kind, parts } = geometryAt(table, row);
  const hasZ = ["level", "varied"].includes(heightsOf(table, row));
  const position = (at: number) => {
    const { east, north, height } = digitsAt(at);
    return hasZ ? `${east} ${north} ${height}` : `${east} ${north}`;
  };
  const list = (texts: string[]) => `(${texts.join(",")})`;
  const path = (vertices: Path) => list(vertices.map(position));
  const bodies = parts.map((part) => (kind === "area" ? list(part.map(path)) : path(part[0]!)));
  const multi = parts.length > 1;
  return `${typeName(kind, multi).toUpperCase()}${hasZ ? " Z" : ""} ${multi ? list(bodies) : bodies[0]}`;
}
