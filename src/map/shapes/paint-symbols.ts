import { type SymbolName, SYMBOLS } from "#core/survey/symbols.ts";
import { type PointSet, symbolsIn } from "#src/map/drawn-points.ts";
import type { Easel } from "./Painted.tsx";
import { planeOf } from "./shape-set.ts";

/** From a symbol's point to its edge. */
const SYMBOL_PIXELS = 8;

function drawSymbol(context: CanvasRenderingContext2D, name: SymbolName, x: number, y: number): void {
  for (const stroke of SYMBOLS[name]) {
    const at = ([east, north]: [number, number]) => [x + east * SYMBOL_PIXELS, y - north * SYMBOL_PIXELS] as const;
    context.beginPath();
    if ("path" in stroke) for (const spot of stroke.path) context.lineTo(...at(spot));
    else context.arc(...at(stroke.centre), stroke.radius * SYMBOL_PIXELS, 0, 2 * Math.PI);
    if ("filled" in stroke) context.fill();
    else context.stroke();
  }
}

export function* paintSymbols({ context, screen, frame, view }: Easel, set: PointSet) {
  const { index, opacity = 1, markOf } = set;
  const vertices = symbolsIn(set, frame, view) ?? [];
  [context.globalAlpha, context.lineWidth, context.lineCap] = [opacity, 1.4, "round"];
  for (const [i, vertex] of vertices.entries()) {
    const { colour, symbol } = markOf!(vertex);
    const place = planeOf(frame, [index.east(vertex), index.north(vertex)]);
    context.fillStyle = context.strokeStyle = colour;
    drawSymbol(context, symbol!, screen.x(...place), screen.y(...place));
    if (i % 500 === 499) yield;
  }
  return vertices.length;
}
