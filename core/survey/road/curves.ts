import type { Spot } from "#core/survey/arcs.ts";
import type { Design } from "./design.ts";
import { beside, degreesOf, endOf, kindOf, seenFrom, turnOf } from "./element.ts";
import { locatorOf } from "./locate.ts";
import { bendNumber, extentOf, pointName } from "./main-points.ts";

/** A row of the curve table. TS to ST are distances along the road; without a spiral, two of them are one. */
export interface Curve extends Record<"TS" | "SC" | "MC" | "CS" | "ST", number> {
  name: string;
  /** Of the plan's table. */
  row: number;
  /** In degrees, positive to the right. */
  deflection: number;
  /** The least, where it has several. */
  radius: number;
  spiralIn: number;
  spiralOut: number;
  /** At the outer ends of partial spirals. */
  startRadius?: number;
  endRadius?: number;
  length: number;
  /** Of the straight that leads to it, in degrees. */
  azimuth: number;
  straightBefore: number;
  /** Null for a loop of half a turn or more, whose tangents do not meet ahead of it. */
  corner: (Spot & { tangentIn: number; tangentOut: number; external: number }) | null;
}

export function curvesOf({ bends, road }: Design): Curve[] {
  return bends.map((bend, at) => {
    const { elements } = bend;
    const [first, last, [from, to]] = [elements[0]!, elements.at(-1)!, extentOf(bend)];
    const turn = elements.reduce((sum, element) => sum + turnOf(element), 0);
    const spiralIn =
      kindOf(first) === "spiral" && Math.abs(first.curvature) < Math.abs(first.endCurvature) ? first.length : 0;
    const spiralOut =
      kindOf(last) === "spiral" && Math.abs(last.endCurvature) < Math.abs(last.curvature) ? last.length : 0;
    const sharpest = Math.max(
      ...elements.flatMap(({ curvature, endCurvature }) => [curvature, endCurvature].map(Math.abs)),
    );

    const end = seenFrom(first, endOf(last));
    const tangentOut = end.offset / Math.sin(turn);
    const tangentIn = end.ahead - tangentOut * Math.cos(turn);
    const spot = beside(first, 0, tangentIn);
    const hasCorner = Math.abs(turn) < Math.PI - 1e-3;
    return {
      name: bend.name || pointName("PI", road.lettering.pointNames) + bendNumber(bend, at),
      row: first.row,
      deflection: (turn * 180) / Math.PI,
      radius: 1 / sharpest,
      spiralIn,
      spiralOut,
      startRadius: spiralIn > 0 && first.curvature !== 0 ? Math.abs(1 / first.curvature) : undefined,
      endRadius: spiralOut > 0 && last.endCurvature !== 0 ? Math.abs(1 / last.endCurvature) : undefined,
      length: to - from,
      azimuth: degreesOf(first.azimuth),
      straightBefore: from - (at > 0 ? extentOf(bends[at - 1]!)[1] : 0),
      corner: hasCorner
        ? { ...spot, tangentIn, tangentOut, external: Math.abs(locatorOf(elements, from)(spot).offset) }
        : null,
      TS: from,
      SC: from + spiralIn,
      MC: (from + to) / 2,
      CS: to - spiralOut,
      ST: to,
    };
  });
}
