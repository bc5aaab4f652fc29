import { clipPolyline } from "lineclip";
import { roundStep } from "#core/survey/digits.ts";
import { type Box, cornersOf, GUTTER, type XY } from "./layout.ts";
import type { Pen } from "./pen.ts";
import type { Projection } from "./placing.ts";

/** Plans have their grid lines 100 mm apart, and a small sheet needs them closer. */
const widestStep = ([left, top, right, bottom]: Box) => Math.min(125, Math.min(right - left, bottom - top) / 2.5);
const VALUE_SIZE = 2.3;

export interface GridLine {
  axis: "north" | "east";
  value: string;
  ends: XY[];
}

export function gridLines(projection: Projection, box: Box): GridLine[] {
  const step = roundStep(widestStep(box) / projection.perUnit);
  const places = Math.max(0, -Math.floor(Math.log10(step)));
  const corners = cornersOf(box).map((corner) => projection.toGrid(corner));
  const span = (axis: GridLine["axis"]) => {
    const values = corners.map((corner) => corner[axis]);
    return [Math.min(...values), Math.max(...values)] as const;
  };
  const lines: GridLine[] = [];
  for (const axis of ["north", "east"] as const) {
    const [[least, most], [from, to]] = [span(axis), span(axis === "north" ? "east" : "north")];
    for (let i = Math.ceil(least / step); i * step <= most; i++) {
      const line = [from - step, to + step].map((along) =>
        axis === "north" ? projection.toPaper(along, i * step) : projection.toPaper(i * step, along),
      );
      const [ends] = clipPolyline(line, box);
      if (ends) lines.push({ axis, value: (i * step).toFixed(places), ends });
    }
  }
  return lines;
}

export function drawGrid(pen: Pen, lines: GridLine[]): void {
  pen.paths(
    lines.map(({ ends }) => ends),
    { stroke: "#b4b4b4", width: 0.1 },
  );
}

/** In the gutter, at each end of a line that crosses the edge squarely enough for there to be no doubt whose value it is. */
export function drawGridValues(pen: Pen, lines: GridLine[], box: Box, letters: Record<GridLine["axis"], string>): void {
  const [left, top, right, bottom] = box;
  for (const { axis, value, ends } of lines) {
    const text = `${letters[axis]} ${value}`;
    const half = pen.widthOf(text, VALUE_SIZE) / 2;
    const level = Math.abs(ends[0]![0] - ends[1]![0]) > Math.abs(ends[0]![1] - ends[1]![1]);
    const [edges, from, to] = level ? [[left, right], top, bottom] : [[top, bottom], left, right];
    for (const end of ends) {
      const [across, along] = level ? end : [end[1], end[0]];
      const side = edges.findIndex((edge) => Math.abs(edge - across) < 1e-6);
      if (side < 0 || along - half < from - 1 || along + half > to + 1) continue;
      const at = (outward: number): XY => (level ? [across + outward, along] : [along, across + outward]);
      pen.paths([[end, at(side === 0 ? -1.2 : 1.2)]], { stroke: "#000000" });
      pen.text(text, at(side === 0 ? -2.2 : GUTTER - 2.1), {
        size: VALUE_SIZE,
        anchor: 0.5,
        angle: level ? Math.PI / 2 : 0,
      });
    }
  }
}
