import { useThree } from "@react-three/fiber";
import { useCallback } from "react";
import { BufferAttribute, BufferGeometry, Group, LineBasicMaterial, LineSegments, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import type { Columns } from "#core/geodesy/transform.ts";
import type { Space } from "#src/state/scene.ts";
import { colourAttribute, dotMaterial, dotsOf } from "./dots.ts";
import { pickPoint, project } from "./picking.ts";
import { type Aim, type Hit, positionsOf, useStage } from "./stage.ts";
import { useObject } from "./use-object.ts";

/** In the scene's grid. `owners` are what a pick names: each dot's vertex, and each line end's row. */
export interface Marked extends Columns {
  colours: Int32Array;
  owners: ArrayLike<number>;
}

export interface Figure {
  dots: Marked;
  /** Two for each segment. */
  ends: Marked;
}

const REACH_PIXELS = 8;
/** A broad line is six triangles, which without a GPU is too slow for a drawing. */
const MOST_BROAD_ENDS = 4000;
/** How strongly a line shows through what hides it. */
const GHOST = 0.3;

function linesOf(ends: Marked, { zero }: Space, width: number): Group {
  const { positions, middle } = positionsOf(ends, zero);
  const group = new Group();
  group.position.copy(middle);
  const looks = [{}, { transparent: true, opacity: GHOST, depthTest: false }];
  if (ends.east.length > MOST_BROAD_ENDS) {
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("color", colourAttribute(ends.colours));
    return group.add(
      ...looks.map((look) => new LineSegments(geometry, new LineBasicMaterial({ vertexColors: true, ...look }))),
    );
  }
  const colours = new Float32Array(positions.length).map(
    (_, at) => ((ends.colours[Math.floor(at / 3)]! >> (8 * (at % 3))) & 255) / 255,
  );
  const geometry = new LineSegmentsGeometry().setPositions(positions).setColors(colours);
  const near = { polygonOffset: true, polygonOffsetFactor: -4, polygonOffsetUnits: -400 };
  return group.add(
    ...looks.map(
      (look) =>
        new LineSegments2(geometry, new LineMaterial({ vertexColors: true, linewidth: width, ...near, ...look })),
    ),
  );
}

function pickLine(ends: Marked, { zero }: Space, aim: Aim) {
  let [best, before] = [
    null as { at: number; share: number; pixels: number } | null,
    [0, 0, 0] as [number, number, number],
  ];
  project(ends, zero, aim, (at, x, y, depth) => {
    const [fromX, fromY, fromDepth] = before;
    before = [x, y, depth];
    if (at % 2 === 0 || depth <= 0 || fromDepth <= 0) return;
    const share = Math.min(
      Math.max(-(fromX * (x - fromX) + fromY * (y - fromY)) / ((x - fromX) ** 2 + (y - fromY) ** 2) || 0, 0),
      1,
    );
    const pixels = Math.hypot(fromX + share * (x - fromX), fromY + share * (y - fromY));
    if (pixels <= (best?.pixels ?? REACH_PIXELS / 2))
      best = { at, share: (share * fromDepth) / (share * fromDepth + (1 - share) * depth), pixels };
  });
  if (!best) return null;
  const placeOf = (at: number) =>
    new Vector3(ends.east[at]! - zero[0], ends.north[at]! - zero[1], ends.height[at]! - zero[2]);
  const point = placeOf(best.at - 1).lerp(placeOf(best.at), best.share);
  return { point, distance: point.distanceTo(aim.ray.origin), row: ends.owners[best.at] };
}

interface Props {
  /** Left out for marks, which cannot be picked and are never hidden. */
  layerId?: string;
  figure: () => Figure | Promise<Figure>;
  /** In CSS pixels. */
  dot: number;
  width: number;
  /** While it is set, a line gives way to the ground under it. */
  picksDotsOnly?: boolean;
}

/** Points and lines. */
export function Linework({ layerId, figure, dot, width, picksDotsOnly }: Props) {
  const [{ space }, ratio] = [useStage(), useThree((state) => state.viewport.dpr)];
  const make = useCallback(async () => {
    const { dots, ends } = await figure();
    const group = Object.assign(new Group(), { userData: { dots, ends } });
    const material = Object.assign(
      dotMaterial({ least: dot * ratio, isRinged: true }),
      !layerId && { depthTest: false, transparent: true },
    );
    if (dots.east.length > 0) group.add(dotsOf(dots, dots.colours, space.zero, material));
    if (ends.east.length > 0) group.add(linesOf(ends, space, width));
    return group;
  }, [figure, space, dot, width, ratio, layerId]);

  useObject(make, ({ userData }, aim): Hit | null => {
    if (!layerId) return null;
    const { dots, ends } = userData as Figure;
    const found = pickPoint([dots], space.zero, aim, REACH_PIXELS);
    if (found) return { layerId, point: found.point, distance: found.distance, vertex: dots.owners[found.at] };
    const line = picksDotsOnly ? null : pickLine(ends, space, aim);
    return line && { layerId, ...line };
  });
  return null;
}
