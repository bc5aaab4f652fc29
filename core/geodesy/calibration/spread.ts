import { polygonHull } from "d3-polygon";
import type { GridPoint } from "./calibration.ts";

export const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
export const rmsOf = (values: number[]): number => Math.sqrt(meanOf(values.map((value) => value * value)));

export const centreOf = (points: GridPoint[]): GridPoint => ({
  north: meanOf(points.map(({ north }) => north)),
  east: meanOf(points.map(({ east }) => east)),
});

export const distanceOf = (a: GridPoint, b: GridPoint): number => Math.hypot(a.north - b.north, a.east - b.east);

/** The RMS distance of points from their centre: along the line that fits them best, and across it. */
export function spreadOf(points: GridPoint[]): { along: number; across: number } {
  const centre = centreOf(points);
  const moment = (a: keyof GridPoint, b: keyof GridPoint) =>
    meanOf(points.map((point) => (point[a] - centre[a]) * (point[b] - centre[b])));
  const [nn, ee, ne] = [moment("north", "north"), moment("east", "east"), moment("north", "east")];
  const [middle, half] = [(nn + ee) / 2, Math.hypot((nn - ee) / 2, ne)];
  return { along: Math.sqrt(middle + half), across: Math.sqrt(Math.max(0, middle - half)) };
}

export function outlineOf(points: GridPoint[]): GridPoint[] {
  const corners = points.map(({ north, east }): [number, number] => [east, north]);
  return (polygonHull(corners) ?? corners).map(([east, north]) => ({ north, east }));
}
