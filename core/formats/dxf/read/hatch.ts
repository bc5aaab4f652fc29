import { edgeAngles, ellipticEdge, polyline } from "./drawing/compose.ts";
import type { Edge, Hatch, PatternLine, Polyline } from "./drawing/model.ts";
import { ORIGIN, UP } from "./drawing/space.ts";
import type { Records } from "./records.ts";

const POLYLINE_PATH = 2;

/** The vertices of an LWPOLYLINE, or of a hatch's path. What follows an X belongs to its vertex. */
export function flatPolyline(records: Records, elevation: number, closed: boolean): Polyline {
  const line = polyline([], closed);
  const width = records.number(43);
  if (width > 0 || records.has(40) || records.has(41)) line.widths = [];
  if (records.has(42)) line.bulges = [];
  for (let index = records.from; index < records.to; index++) {
    const code = records.codes[index];
    const last = line.points.length - 1;
    if (code === 10) {
      const [x, y] = records.vecAt(index);
      line.points.push([x, y, elevation]);
      line.bulges?.push(0);
      line.widths?.push([width, width]);
    } else if (last >= 0 && code === 42) line.bulges![last] = records.numberAt(index);
    else if (last >= 0 && (code === 40 || code === 41))
      line.widths![last]![code - 40] = records.numberAt(index) || width;
  }
  return line;
}

function readEdge(records: Records): Edge {
  const kind = records.number(72);
  if (kind === 4) {
    return {
      kind: "spline",
      degree: records.number(94, 3),
      controls: records.vecs(10),
      knots: records.numbers(40),
      weights: records.numbers(42),
      fits: records.vecs(11),
      startTangent: records.vec(12, ORIGIN),
      endTangent: records.vec(13, ORIGIN),
      closed: false,
    };
  }
  const centre = records.vec(10);
  if (kind !== 2 && kind !== 3) return polyline([centre, records.vec(11)]);
  const [start, end, anticlockwise] = [records.angle(50), records.angle(51), records.number(73, 1) !== 0];
  if (kind === 3) return ellipticEdge(centre, records.vec(11), records.number(40), start, end, anticlockwise);
  return { kind: "arc", centre, radius: records.number(40), ...edgeAngles(start, end, anticlockwise) };
}

function readLoop(records: Records): Edge[] {
  if (records.number(92) & POLYLINE_PATH) return [flatPolyline(records, 0, true)];
  return records.runs(records.findAll(72), () => readEdge(records));
}

const readPatternLine = (records: Records): PatternLine => ({
  angle: records.angle(53),
  base: [records.number(43), records.number(44), 0],
  offset: [records.number(45), records.number(46), 0],
  dashes: records.numbers(49),
});

/** The counts that a hatch states are not needed, and so not trusted. */
export function readHatch(records: Records): Hatch {
  const loopsStart = Math.max(records.find(91), 0);
  const loopsEnd = [75, 76, 98].map((code) => records.find(code, loopsStart)).find((at) => at >= 0) ?? records.to;
  const isSolid = records.number(70) === 1;
  return {
    kind: "hatch",
    normal: records.vec(210, UP),
    elevation: records.number(30),
    loops: records.inside(loopsStart, loopsEnd, () => records.runs(records.findAll(92), () => readLoop(records))),
    style: records.number(75),
    pattern: isSolid ? null : records.runs(records.findAll(53), () => readPatternLine(records)),
  };
}
