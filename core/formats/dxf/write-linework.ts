import { geometryAt, heightsOf, type Path, samePlace } from "#core/formats/export/geometry.ts";
import type { OutputLayer } from "#core/formats/writer.ts";
import { type Arc, arcThrough } from "#core/survey/arcs.ts";
import { type FeatureTable, JOINS, SHAPES } from "#core/survey/features.ts";
import { hatchGroups, lines, tidy } from "./write-groups.ts";

const ARC_MIDDLE = JOINS.indexOf("arcMiddle");
const ARC = SHAPES.indexOf("arc");
const [CLOSED, SPATIAL, DASHES_RUN_ON] = [1, 8, 128];

/** Starts an entity with its common groups. It belongs to the model, or to the last entity that did. */
export type StartEntity = (type: string, pen?: string, owner?: "model" | "last") => string;

/** The arc through `path[nth]`, if that is an arc's middle. */
export function arcAt({ joins, north, east }: FeatureTable, path: Path, nth: number): Arc | null {
  if (nth < 1 || nth > path.length - 2 || joins[path[nth]!] !== ARC_MIDDLE) return null;
  const spot = (i: number) => ({ north: north[path[i]!]!, east: east[path[i]!]! });
  return arcThrough(spot(nth - 1), spot(nth), spot(nth + 1));
}

function isClosed(table: FeatureTable, path: Path, withHeights: boolean): boolean {
  const [first, last] = [path[0]!, path.at(-1)!];
  return (
    path.length > 3 && samePlace(table, first, last) && (!withHeights || table.height[first] === table.height[last])
  );
}

function flatVertices({ table, digitsAt }: OutputLayer, path: Path, closed: boolean, everyBulge: boolean) {
  let [count, vertices] = [0, ""];
  for (let nth = 0; nth < path.length - Number(closed); nth++, count++) {
    const { east, north } = digitsAt(path[nth]!);
    const arc = arcAt(table, path, nth + 1);
    vertices += `10\r\n${east}\r\n20\r\n${north}\r\n`;
    if (arc || everyBulge) vertices += `42\r\n${arc ? tidy(Math.tan(arc.sweep / 4)) : 0}\r\n`;
    if (arc) nth++;
  }
  return { count, vertices };
}

/** A lone arc or a whole circle as the entity that it is in CAD. Empty for anything else. */
function roundEntity(table: FeatureTable, path: Path, elevation: string, start: (type: string) => string): string {
  const [arc, second] = [arcAt(table, path, 1), arcAt(table, path, 3)];
  if (!arc) return "";
  const { centre, radius, sweep } = arc;
  const apart = second ? Math.hypot(second.centre.east - centre.east, second.centre.north - centre.north) : NaN;
  const isCircle = path.length === 5 && isClosed(table, path, false) && apart < 1e-4 && sweep * second!.sweep > 0;
  if (!isCircle && path.length !== 3) return "";
  const digits = (value: number) => Number(value.toFixed(8));
  const circle = lines([
    100,
    "AcDbCircle",
    10,
    digits(centre.east),
    20,
    digits(centre.north),
    30,
    elevation || 0,
    40,
    digits(radius),
  ]);
  if (isCircle) return start("CIRCLE") + circle;
  // An ARC always runs anticlockwise.
  const degrees = (angle: number) => tidy(((angle * 180) / Math.PI + 720) % 360);
  const from = arc.start + Math.min(sweep, 0);
  return start("ARC") + circle + lines([100, "AcDbArc", 50, degrees(from), 51, degrees(from + Math.abs(sweep))]);
}

function spatialPolyline({ table, digitsAt }: OutputLayer, path: Path, pen: string, start: StartEntity): string {
  const closed = isClosed(table, path, true);
  let text =
    start("POLYLINE", pen) + lines([100, "AcDb3dPolyline", 66, 1, 10, 0, 20, 0, 30, 0, 70, SPATIAL + Number(closed)]);
  for (const at of closed ? path.slice(0, -1) : path) {
    const { east, north, height } = digitsAt(at);
    text += `${start("VERTEX", "", "last")}100\r\nAcDbVertex\r\n100\r\nAcDb3dPolylineVertex\r\n`;
    text += `10\r\n${east}\r\n20\r\n${north}\r\n30\r\n${height}\r\n70\r\n32\r\n`;
  }
  return text + start("SEQEND", "", "last");
}

/** A line or an area: flat at its elevation where it is level, and 3D where it is not. A pen of null draws nothing. */
export function lineworkOf(
  layer: OutputLayer,
  row: number,
  pens: { line: string; fill: string | null; unoutlined?: boolean },
  start: StartEntity,
): string {
  const { table, digitsAt } = layer;
  const { kind, parts } = geometryAt(table, row, "asStored");
  const heights = heightsOf(table, row);
  const elevationOf = (path: Path) => (heights === "some" ? "" : digitsAt(path[0]!).height);

  let text = "";
  if (kind === "area" && pens.fill !== null) {
    const loops = parts.flatMap((rings) =>
      rings.map((ring, nth) => ({ ...flatVertices(layer, ring, true, true), outer: nth === 0 })),
    );
    text += start("HATCH", pens.fill) + hatchGroups(loops, elevationOf(parts[0]![0]!));
    // A hatch is flat, so heights that vary need the outline.
    if (pens.unoutlined && heights !== "varied") return text;
  }
  for (const path of parts.flat()) {
    if (heights === "varied" && path.some((at) => table.height[at] !== table.height[path[0]!])) {
      text += spatialPolyline(layer, path, pens.line, start);
      continue;
    }
    const elevation = elevationOf(path);
    const round = table.shapes[row] === ARC && roundEntity(table, path, elevation, (type) => start(type, pens.line));
    if (round) {
      text += round;
      continue;
    }
    const closed = isClosed(table, path, false);
    const { count, vertices } = flatVertices(layer, path, closed, false);
    const head = [
      100,
      "AcDbPolyline",
      90,
      count,
      70,
      DASHES_RUN_ON + (closed ? CLOSED : 0),
      ...(elevation ? [38, elevation] : []),
    ];
    text += start("LWPOLYLINE", pens.line) + lines(head) + vertices;
  }
  return text;
}
