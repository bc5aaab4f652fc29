import { Refusal } from "#core/geodesy/refusal.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { type Bounds, COMPUTED, EXACT, type FeatureTable, JOINS, type Shape } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";
import { bulgeMiddle, bulgePoints, type Fineness, LEAST_BULGE } from "./curves.ts";
import { CAD_LIMITS } from "./limits.ts";
import type { Entity, Path, Vec } from "./model.ts";
import { type Frame, keepsCircles, placed, WORLD } from "./space.ts";
import { ZeroHeights } from "./zero-heights.ts";

const [NEW_PART, NEW_HOLE, ARC_MIDDLE] = (["newPart", "newHole", "arcMiddle"] as const).map((join) =>
  JOINS.indexOf(join),
);
/** Heights nearer to zero are rounding noise. */
const LEVEL = 1e-9;

export const noBounds = (): Bounds => [Infinity, Infinity, -Infinity, -Infinity];

/** Takes vertices in world coordinates, and makes features of them. */
export class Sheet {
  /** Of what has been drawn since it was last replaced. */
  reach = noBounds();
  readonly zeroHeights = new ZeroHeights();
  private readonly builder = new FeatureTableBuilder([], 1024);
  private vertexCount = 0;
  private pending = 0;
  private isSound = true;
  private lowest = 0;
  private highest = 0;

  get count(): number {
    return this.builder.count;
  }

  /** `isGiven`: the numbers are the file's own. */
  vertex([east, north, height]: Vec, isGiven: boolean, join = 0): void {
    if (++this.vertexCount > CAD_LIMITS.vertices)
      throw new Refusal("cadTooManyVertices", { limit: CAD_LIMITS.vertices });
    if (!(Math.abs(east) + Math.abs(north) + Math.abs(height) < CAD_LIMITS.coordinate)) this.isSound = false;
    if (height < this.lowest) this.lowest = height;
    if (height > this.highest) this.highest = height;
    const { reach } = this;
    if (east < reach[0]) reach[0] = east;
    if (north < reach[1]) reach[1] = north;
    if (east > reach[2]) reach[2] = east;
    if (north > reach[3]) reach[3] = north;
    const places = isGiven ? EXACT : COMPUTED;
    this.builder.addVertex(north, east, height, places, places, places, this.pending++ === 0 ? 0 : join);
  }

  /** Adds a part or a hole. Its arcs stay arcs where the frame keeps them circular. */
  path({ points, bulges, closed }: Path, frame: Frame, fineness: Fineness, isGiven: boolean, isHole = false): void {
    if (points.length < 2) return;
    const isExact = isGiven && frame === WORLD;
    const staysRound = bulges && keepsCircles(frame);
    this.vertex(placed(frame, points[0]!), isExact, isHole ? NEW_HOLE : NEW_PART);
    for (let i = 0; i < points.length - (closed ? 0 : 1); i++) {
      const from = points[i]!;
      const to = points[(i + 1) % points.length]!;
      const bulge = bulges?.[i] ?? 0;
      const stays = from[0] === to[0] && from[1] === to[1];
      if (stays && from[2] === to[2] && i === points.length - 1) break;
      if (!stays && !(Math.abs(bulge) < LEAST_BULGE)) {
        if (staysRound) this.vertex(placed(frame, bulgeMiddle(from, to, bulge)), false, ARC_MIDDLE);
        else
          for (const at of bulgePoints(from, to, bulge, fineness).slice(0, -1)) this.vertex(placed(frame, at), false);
      }
      this.vertex(placed(frame, to), isExact);
    }
  }

  /** Makes a feature of the vertices since the last. False, and no feature, when there are none or one is absurd. */
  end(shape: Shape, name: string, code: string, look: Look, source: Entity): boolean {
    const isDrawn = this.pending > 0 && this.isSound;
    if (isDrawn) {
      this.zeroHeights.add(this.count, source, look.group!, this.lowest < -LEVEL, this.highest > LEVEL);
      this.builder.endFeature(shape, name, code, undefined, look);
    } else this.builder.dropVertices();
    this.pending = this.lowest = this.highest = 0;
    this.isSound = true;
    return isDrawn;
  }

  finish(): FeatureTable {
    return this.builder.finish();
  }
}
