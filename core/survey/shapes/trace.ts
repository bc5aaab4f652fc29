import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { arcThrough, type Spot, spotOnArc } from "#core/survey/arcs.ts";
import { JOINS } from "#core/survey/features.ts";
import type { Path } from "./clip.ts";
import { letteringOf, outlineOf } from "./lettering.ts";
import type { Screen } from "./screen.ts";
import { ARC_MIDDLE, type ShapeIndex, TEXT } from "./shape-index.ts";

const CONTINUE = JOINS.indexOf("continue");
/** How far a drawn line may leave the true one. */
const TOLERANCE_PIXELS = 0.15;
/** A vertex this near to the last one drawn adds nothing. */
const LEAST_STEP_PIXELS = 0.5;
/** Below this radius, a circle on the plane is as good as the true one. */
const SMALL_ARC_PIXELS = 30;
const MOST_HALVINGS = 30;

/** From 0 to 1, on the plane. */
type Curve = (fraction: number) => Spot | null;

/** Goes on from the end of `path` to `x, y`, halving the curve only where it bends and the screen can show that. */
function follow(path: Path, curve: Curve, x: number, y: number, screen: Screen, leastHalvings: number): void {
  const [left, top, right, bottom] = screen.box;
  function reach(from: number, to: number, toX: number, toY: number, depth: number): void {
    const [fromX, fromY] = [path[path.length - 2]!, path[path.length - 1]!];
    const middle = depth < MOST_HALVINGS ? curve((from + to) / 2) : null;
    if (middle) {
      const [midX, midY] = [screen.x(middle.east, middle.north), screen.y(middle.east, middle.north)];
      const bend = Math.hypot(midX - (fromX + toX) / 2, midY - (fromY + toY) / 2);
      const seen =
        Math.min(fromX, toX) - 2 * bend <= right &&
        Math.max(fromX, toX) + 2 * bend >= left &&
        Math.min(fromY, toY) - 2 * bend <= bottom &&
        Math.max(fromY, toY) + 2 * bend >= top;
      if (depth < leastHalvings || (bend > TOLERANCE_PIXELS && seen)) {
        reach(from, (from + to) / 2, midX, midY, depth + 1);
        return reach((from + to) / 2, to, toX, toY, depth + 1);
      }
    }
    path.push(toX, toY);
  }
  reach(0, 1, x, y, 0);
}

/** A side is straight in the layer's own system, as it is to CAD and to snapping. */
function straight(index: ShapeIndex, to: number): Curve {
  const { north, east } = index.table;
  const [fromEast, toEast] = [index.east[to - 1]!, index.east[to]!];
  // Degrees take the same way round the world as the index has.
  const turns = index.space.geographic ? Math.round((toEast - fromEast - (east[to]! - east[to - 1]!)) / 360) : 0;
  return (part) =>
    index.onPlane(
      {
        north: north[to - 1]! + (north[to]! - north[to - 1]!) * part,
        east: east[to - 1]! + (east[to]! + turns * 360 - east[to - 1]!) * part,
      },
      fromEast + (toEast - fromEast) * part,
    );
}

function curved(index: ShapeIndex, middle: number, screen: Screen): Curve | null {
  const rough = arcThrough(index.spot(middle - 1), index.spot(middle), index.spot(middle + 1));
  if (rough && rough.radius * screen.scale < SMALL_ARC_PIXELS) return (part) => spotOnArc(rough, part);
  const { north, east } = index.table;
  // A degree of longitude is shorter than one of latitude.
  const shrink = index.space.geographic ? Math.cos(north[middle]! * RADIANS_PER_DEGREE) : 1;
  const own = (at: number) => ({ north: north[at]!, east: east[at]! * shrink });
  const arc = arcThrough(own(middle - 1), own(middle), own(middle + 1));
  if (!arc) return null;
  return (part) => {
    const spot = spotOnArc(arc, part);
    return index.onPlane({ north: spot.north, east: spot.east / shrink }, index.east[middle]!);
  };
}

/** A path for each part and hole of a feature, true within the screen's box. A text gives the ring around it. */
export function traceRow(index: ShapeIndex, row: number, screen: Screen): Path[] {
  const { east, north, table } = index;
  if (table.shapes[row] === TEXT) {
    const lettering = letteringOf(index, row, screen);
    return lettering ? [outlineOf(lettering)] : [];
  }
  const { joins, vertexStarts } = table;
  const paths: Path[] = [];
  let path: Path = [];
  for (let at = vertexStarts[row]!, end = vertexStarts[row + 1]!; at < end; at++) {
    const starts = paths.length === 0 || (joins[at] !== CONTINUE && joins[at] !== ARC_MIDDLE);
    const arc = !starts && joins[at] === ARC_MIDDLE && at + 1 < end && curved(index, at, screen);
    if (arc) at++;
    const x = screen.x(east[at]!, north[at]!);
    const y = screen.y(east[at]!, north[at]!);
    if (starts) paths.push((path = [x, y]));
    else if (arc) follow(path, arc, x, y, screen, 1);
    else if (index.bowOf(east[at]! - east[at - 1]!, north[at]! - north[at - 1]!) * screen.scale > TOLERANCE_PIXELS)
      follow(path, straight(index, at), x, y, screen, 1);
    else if (
      at + 1 === end ||
      joins[at + 1] !== CONTINUE ||
      Math.abs(x - path[path.length - 2]!) + Math.abs(y - path[path.length - 1]!) > LEAST_STEP_PIXELS
    )
      path.push(x, y);
  }
  return paths;
}
