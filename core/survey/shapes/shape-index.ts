import Flatbush from "flatbush";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { createTransform, type Transform } from "#core/geodesy/transform.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { arcThrough, type Spot, spotOnArc } from "#core/survey/arcs.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import { type Bounds, type FeatureTable, JOINS, SHAPES } from "#core/survey/features.ts";
import type { PointIndex } from "#core/survey/point-index.ts";
import { shapeCountsOf } from "./counts.ts";
import { LINE_PITCH } from "./lettering.ts";
import { latitudeOf, mercatorOf } from "./screen.ts";

export const [POINT, AREA, TEXT] = [SHAPES.indexOf("point"), SHAPES.indexOf("area"), SHAPES.indexOf("text")];
export const ARC_MIDDLE = JOINS.indexOf("arcMiddle");

/** An edge from -180° to 180° is meant to go round the world. */
const ALMOST_A_TURN = 359.999;

/** The boxes of a layer's lines, areas and texts on the map's plane (see `Screen`). Points are in the `PointIndex`. */
export class ShapeIndex {
  readonly table: FeatureTable;
  readonly space: Space;
  /** Of each vertex, on the plane. */
  readonly east: Float64Array;
  readonly north: Float64Array;
  /** Four for each row. They hold the bulge of arcs, and the letters of texts. */
  readonly boxes: Float64Array;
  /** Null where the plane is the layer's own grid. */
  readonly toEarth: Transform | null;
  private readonly tree: Flatbush | null = null;
  private readonly rows: Uint32Array;

  constructor(table: FeatureTable, points: PointIndex, space: Space) {
    this.table = table;
    this.space = space;
    this.toEarth = space.system && space.system.kind !== "local" ? createTransform(space.system, WGS84) : null;
    this.east = new Float64Array(points.size);
    this.north = new Float64Array(points.size);
    this.boxes = new Float64Array(table.count * 4).fill(NaN);
    const rows = new Uint32Array(table.count - shapeCountsOf(table).point);
    let count = 0;
    for (let row = 0; row < table.count; row++)
      if (table.shapes[row] !== POINT && this.place(row, points)) rows[count++] = row;
    this.rows = rows.subarray(0, count);
    if (count === 0) return;
    const { boxes } = this;
    this.tree = new Flatbush(count);
    for (const row of this.rows)
      this.tree.add(boxes[row * 4]!, boxes[row * 4 + 1]!, boxes[row * 4 + 2]!, boxes[row * 4 + 3]!);
    this.tree.finish();
  }

  /** False for a feature with a vertex that has no place. */
  private place(row: number, points: PointIndex): boolean {
    const { east, north, toEarth, table } = this;
    const [first, end] = [table.vertexStarts[row]!, table.vertexStarts[row + 1]!];
    let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
    const hold = (x: number, y: number, reach: number) => {
      left = Math.min(left, x - reach);
      right = Math.max(right, x + reach);
      bottom = Math.min(bottom, y - reach);
      top = Math.max(top, y + reach);
    };
    for (let at = first; at < end; at++) {
      let x = points.east(at);
      if (!Number.isFinite(x)) return false;
      const step = at > first ? x - east[at - 1]! : 0;
      if (toEarth && Math.abs(step) > 180 && !(this.space.geographic && this.spansWorld(at)))
        x -= Math.round(step / 360) * 360;
      east[at] = x;
      north[at] = toEarth ? mercatorOf(points.north(at)) : points.north(at);
      const bow = at > first ? this.bowOf(x - east[at - 1]!, north[at]! - north[at - 1]!) : 0;
      hold(x, north[at]!, bow);
      if (bow > 0) hold(east[at - 1]!, north[at - 1]!, bow);
    }
    for (let at = first + 1; at + 1 < end; at++) {
      const arc = table.joins[at] === ARC_MIDDLE && arcThrough(this.spot(at - 1), this.spot(at), this.spot(at + 1));
      if (!arc) continue;
      // The sagitta between samples, and a little for the plane not keeping a circle quite round.
      const reach = arc.radius * (1 - Math.cos(arc.sweep / 16) + Math.abs(arc.sweep) * (toEarth ? 0.004 : 0));
      for (let i = 0; i <= 8; i++) {
        const spot = spotOnArc(arc, i / 8);
        hold(spot.east, spot.north, reach);
      }
    }
    if (table.shapes[row] === TEXT && end > first + 1) {
      const size = Math.hypot(east[first + 1]! - east[first]!, north[first + 1]! - north[first]!);
      const bytes = table.names.offsets[row + 1]! - table.names.offsets[row]!;
      const perByte = Math.max(lookAt(table, row).widthFactor ?? 1, LINE_PITCH / 2);
      hold(east[first]!, north[first]!, size * (bytes * perByte + 1));
    }
    this.boxes.set([left, bottom, right, top], row * 4);
    return left <= right;
  }

  private spansWorld(at: number): boolean {
    return Math.abs(this.table.east[at]! - this.table.east[at - 1]!) > ALMOST_A_TURN;
  }

  spot(vertex: number): Spot {
    return { east: this.east[vertex]!, north: this.north[vertex]! };
  }

  /** At most how far a line that is straight in the layer's system leaves its chord on the plane. */
  bowOf(east: number, north: number): number {
    return this.toEarth ? ((east * east + north * north) * RADIANS_PER_DEGREE) / 2 : 0;
  }

  /** A place in the layer's own numbers, on the plane, in the turn of the world that is nearest to `nearEast`. */
  onPlane(spot: Spot, nearEast: number): Spot | null {
    if (!this.toEarth) return spot;
    const place = this.toEarth.point({ north: spot.north, east: spot.east, height: null });
    return (
      place && { east: place.east + Math.round((nearEast - place.east) / 360) * 360, north: mercatorOf(place.north) }
    );
  }

  /** The rows whose boxes meet the bounds, the lowest in the drawing first. */
  within([west, south, east, north]: Bounds): Uint32Array {
    const { tree, rows } = this;
    if (!tree || (west <= tree.minX && south <= tree.minY && east >= tree.maxX && north >= tree.maxY)) return rows;
    return Uint32Array.from(tree.search(west, south, east, north))
      .sort()
      .map((item) => rows[item]!);
  }

  /** In the coordinates of the `PointIndex`. Null for a point, and for a feature that has no place. */
  extentOf(row: number): Bounds | null {
    const [west, south, east, north] = [...this.boxes.subarray(row * 4, row * 4 + 4)] as Bounds;
    if (Number.isNaN(west)) return null;
    return this.toEarth ? [west, latitudeOf(south), east, latitudeOf(north)] : [west, south, east, north];
  }
}
