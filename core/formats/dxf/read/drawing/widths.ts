import { bulgePoints, type Fineness } from "./curves.ts";
import type { Polyline, Vec } from "./model.ts";
import { distance, heading, plus } from "./space.ts";

/** A line is a shape, such as a dot or a scale bar, when it is less than this many times as long as it is wide. */
const SLENDER = 20;

const segmentsOf = ({ points, closed }: Polyline) =>
  points.slice(0, closed ? undefined : -1).map((from, i) => ({ from, to: points[(i + 1) % points.length]!, i }));

/** The width that a pen can stand for, or null for a polyline whose outline matters. Zero when it has none. */
export function evenWidth(line: Polyline): number | null {
  if (!line.widths) return 0;
  const segments = segmentsOf(line);
  const widths = segments.flatMap(({ i }) => line.widths?.[i] ?? [0, 0]);
  const width = widths[0] ?? 0;
  if (widths.some((other) => other !== width)) return null;
  const length = segments.reduce((sum, { from, to }) => sum + distance(from, to), 0);
  return width * SLENDER > length ? null : width;
}

/** A ring around each wide segment. */
export function outlinesOf(line: Polyline, fineness: Fineness): Vec[][] {
  return segmentsOf(line).flatMap(({ from, to, i }) => {
    const [startWidth, endWidth] = line.widths?.[i] ?? [0, 0];
    if (startWidth + endWidth <= 0 || distance(from, to) === 0) return [];
    const bulge = line.bulges?.[i] ?? 0;
    const centres = [from, ...bulgePoints(from, to, bulge, fineness)];
    const across = Math.atan2(to[1] - from[1], to[0] - from[0]) + Math.PI / 2;
    const side = (sign: number) =>
      centres.map((centre, k) => {
        const part = k / (centres.length - 1);
        const width = startWidth + (endWidth - startWidth) * part;
        return plus(centre, heading(across + (part - 0.5) * 4 * Math.atan(bulge)), (sign * width) / 2);
      });
    return [[...side(-1), ...side(1).reverse()]];
  });
}
