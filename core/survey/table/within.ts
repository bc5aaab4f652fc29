import { createTransform } from "#core/geodesy/transform.ts";
import { flattenArcs } from "#core/survey/arcs.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { AreaFilter } from "#core/survey/query.ts";
import { type Edges, Outline } from "./outline.ts";

type Place = (east: number, north: number) => [east: number, north: number];

/** About a metre in degrees. */
const metreIn = ({ geographic }: Space) => (geographic ? 1e-5 : 1);
/** In metres: as far as rounding to the millimetre moves a point that was put on the outline. */
const TOUCH = 0.00075;
const CHORD_ERROR = 0.0001;
const MOST_CHORDS_PER_TURN = 20_000;
/** In metres. A straight side of this length bends by less than `CHORD_ERROR` in another system. */
const STRAIGHT = 50;
const MOST_PIECES = 256;

const withChords = (table: FeatureTable, space: Space) =>
  flattenArcs(table, CHORD_ERROR * metreIn(space), space.geographic ? "geographic" : "grid", MOST_CHORDS_PER_TURN);

/** A row's sides. Those of an area are closed, and those longer than `longest` are cut before they are placed. */
function edgesOf(
  { vertexStarts, north, east, joins, shapes }: FeatureTable,
  row: number,
  place: Place,
  longest: number,
) {
  const edges: Edges = [];
  const end = vertexStarts[row + 1]!;
  for (let at = vertexStarts[row]!, start = at; at < end; at++) {
    if (joins[at] !== 0) start = at;
    const last = at + 1 === end || joins[at + 1] !== 0;
    if (last && SHAPES[shapes[row]!] !== "area") continue;
    const next = last ? start : at + 1;
    const [dx, dy] = [east[next]! - east[at]!, north[next]! - north[at]!];
    const pieces = Math.min(Math.ceil(Math.hypot(dx, dy) / longest) || 1, MOST_PIECES);
    let from = place(east[at]!, north[at]!);
    for (let piece = 1; piece <= pieces; piece++) {
      const short = 1 - piece / pieces;
      const to = place(east[next]! - dx * short, north[next]! - dy * short);
      if (!Number.isNaN(from[0] + to[0])) edges.push(...from, ...to);
      from = to;
    }
  }
  return edges;
}

function edgesOfFilter({ vertices }: AreaFilter, space: Space): Edges {
  const builder = new FeatureTableBuilder([]);
  const corners = vertices.map((vertex) => ({ ...vertex, height: null }));
  builder.add({ id: 1, shape: "area", name: "", code: "", attributes: {}, vertices: corners });
  return edgesOf(withChords(builder.finish(), space), 0, (east, north) => [east, north], Infinity);
}

/** Whether an area in one system can be laid over a layer in another. */
export const canOverlay = ({ system }: AreaFilter, layer: Space): boolean =>
  !system || (layer.system !== null && (layer.system.kind === "local") === (system.kind === "local"));

/** Features are brought into the area's system, where its sides are straight. One beyond that system is outside. */
export function areaTest(table: FeatureTable, space: Space, filter: AreaFilter): (row: number) => boolean {
  if (!canOverlay(filter, space)) return () => false;
  const own = filter.system ? { system: filter.system, geographic: filter.system.kind === "geographic" } : space;
  const transform = filter.system && createTransform(space.system!, filter.system);
  const converts = transform !== null && !transform.identity;
  const [sides, touch] = [edgesOfFilter(filter, own), TOUCH * metreIn(own)];
  const outline = new Outline(sides, touch);
  const middle = (outline.bounds[0] + outline.bounds[2]) / 2;
  const features = withChords(table, space);
  const wholly = filter.relation === "inside";

  /** Longitudes are counted in the area's own turn of the globe. A feature's all follow its first, lest it be torn. */
  function placer(): Place {
    let near = middle;
    return (east, north) => {
      const at = converts ? transform.point({ east, north, height: null }) : { east, north };
      if (!at) return [NaN, NaN];
      if (own.geographic) at.east = near = at.east + 360 * Math.round((near - at.east) / 360);
      return [at.east, at.north];
    };
  }

  function pointsPass(first: number, end: number): boolean {
    for (let at = first; at < end; at++) {
      const isIn = outline.side(...placer()(features.east[at]!, features.north[at]!)) >= 0;
      if (isIn !== wholly) return isIn;
    }
    return wholly;
  }

  function edgePasses(x1: number, y1: number, x2: number, y2: number): boolean {
    const isIn = (along: number) => outline.side(x1 + (x2 - x1) * along, y1 + (y2 - y1) * along) >= 0;
    if (!wholly) return isIn(0) || isIn(1) || outline.meetings(x1, y1, x2, y2).length > 0;
    if (!isIn(0) || !isIn(1)) return false;
    const stops = [...outline.meetings(x1, y1, x2, y2), 1];
    return stops.every((stop, i) => isIn((stop + (stops[i - 1] ?? 0)) / 2));
  }

  /** With no side across the outline, an area may still lie around one of the filter's rings, or fill its hole. */
  function areaPasses(edges: Edges): boolean {
    const area = new Outline(edges, touch);
    if (wholly && outline.side(...area.innerSpot()) < 0) return false;
    for (let at = 0; at < sides.length; at += 4) if (area.side(sides[at]!, sides[at + 1]!) > 0) return !wholly;
    return wholly;
  }

  return (row) => {
    const [shape, first] = [SHAPES[features.shapes[row]!], features.vertexStarts[row]!];
    if (shape === "point") return pointsPass(first, features.vertexStarts[row + 1]!);
    if (shape === "text") return pointsPass(first, first + 1);
    const edges = edgesOf(features, row, placer(), converts ? STRAIGHT * metreIn(space) : Infinity);
    if (edges.length === 0) return pointsPass(first, first + 1);
    for (let at = 0; at < edges.length; at += 4)
      if (edgePasses(edges[at]!, edges[at + 1]!, edges[at + 2]!, edges[at + 3]!) !== wholly) return !wholly;
    return shape === "area" ? areaPasses(edges) : wholly;
  };
}
