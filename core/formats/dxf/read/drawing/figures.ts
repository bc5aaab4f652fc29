import type { Shape } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";
import type { SymbolName } from "#core/survey/symbols.ts";
import type { AttributeColumns } from "./attribute-columns.ts";
import { colourText } from "./colours.ts";
import { type Fineness, pathOf } from "./curves.ts";
import { patternStrokes } from "./hatch-pattern.ts";
import { hatchParts } from "./hatch-rings.ts";
import { letterLine, letterParagraph } from "./lettering.ts";
import type { Budget } from "./limits.ts";
import type { Drawing, Edge, Entity, Faces, Hatch, Paragraph, Point, Polyline, Text } from "./model.ts";
import { fillOf, type Pen, tintOf } from "./pens.ts";
import type { Report } from "./report.ts";
import type { Sheet } from "./sheet.ts";
import { distance, type Frame, keepsCircles, placed, planeOf, plus, scaleOf, within, WORLD } from "./space.ts";
import { evenWidth, outlinesOf } from "./widths.ts";

export interface Canvas {
  drawing: Drawing;
  sheet: Sheet;
  columns: AttributeColumns;
  report: Report;
  budget: Budget;
}

/** An entity, where and how it is to be drawn. */
export interface Placed {
  entity: Entity;
  frame: Frame;
  pen: Pen;
  code: string;
  /** The entity of model space that it is or lies in. */
  source: Entity;
}

/** In drawing units: 2 mm in a survey. */
const TOLERANCE = 0.002;

const finenessIn = (frame: Frame, { budget }: Canvas): Fineness => ({ tolerance: TOLERANCE / scaleOf(frame), budget });

function end(
  { sheet, report }: Canvas,
  { entity, code, source }: Placed,
  shape: Shape,
  look: Look,
  name = "",
): boolean {
  const isDrawn = sheet.end(shape, name, code, look, source);
  if (!isDrawn) report.shapeless.add(entity.type);
  return isDrawn;
}

function pointSymbol(mode: number): SymbolName | undefined {
  if (mode & 64) return "square";
  if (mode & 32) return mode === 35 ? "benchmark" : "marker";
  return mode === 2 ? "plus" : mode === 3 ? "cross" : undefined;
}

export function drawPoint(canvas: Canvas, { at }: Point, how: Placed): void {
  const symbol = pointSymbol(canvas.drawing.pointMode);
  canvas.sheet.vertex(placed(how.frame, at), how.frame === WORLD);
  end(canvas, how, "point", symbol ? { ...how.pen.lettered, symbol } : how.pen.plain);
}

export function drawCurve(canvas: Canvas, curve: Exclude<Edge, Polyline>, how: Placed): void {
  const frame = curve.kind === "arc" ? within(how.frame, planeOf(curve.normal)) : how.frame;
  const fineness = finenessIn(frame, canvas);
  const isNothing = curve.kind === "arc" && curve.radius * curve.sweep === 0;
  if (!isNothing) canvas.sheet.path(pathOf(curve, fineness), frame, fineness, false);
  end(canvas, how, curve.kind === "arc" && keepsCircles(frame) ? "arc" : "line", how.pen.line);
}

/** The centre line is what was surveyed, so it is always kept. A width is a pen's, as on a plan at 1:500, or an area. */
export function drawPolyline(canvas: Canvas, line: Polyline, how: Placed): void {
  const { sheet, columns } = canvas;
  const frame = within(how.frame, planeOf(line.normal));
  const fineness = finenessIn(frame, canvas);
  const even = evenWidth(line);
  const width = Number(even && (even * scaleOf(frame)).toPrecision(6));
  const weight = Math.min(Math.max(Math.round(width * 40) / 20, 0.25), 1);
  sheet.path(line, frame, fineness, true);
  if (!end(canvas, how, "line", width > 0 ? { ...how.pen.line, weight } : how.pen.line)) return;
  if (width > 0) columns.set(sheet.count - 1, "width", String(width));
  const outlines = even === null ? outlinesOf(line, fineness) : [];
  for (const points of outlines) sheet.path({ points, closed: true }, frame, fineness, false);
  if (outlines.length > 0) end(canvas, how, "area", fillOf(how.pen, how.entity.opacity));
}

export function drawFaces(canvas: Canvas, { normal, faces, filled }: Faces, how: Placed): void {
  const frame = within(how.frame, planeOf(normal));
  const fineness = finenessIn(frame, canvas);
  // A triangle is written with one corner twice.
  const rings = faces.map(({ corners, hiddenEdges = 0 }) =>
    corners
      .map((from, i) => ({ from, to: corners[(i + 1) % corners.length]!, isHidden: (hiddenEdges >> i) & 1 }))
      .filter(({ from, to }) => distance(from, to) !== 0),
  );
  const isWhole = rings.every((edges) => edges.length > 2 && edges.every(({ isHidden }) => !isHidden));
  const paths = isWhole
    ? rings.map((edges) => ({ points: edges.map(({ from }) => from), closed: true }))
    : rings.flat().flatMap(({ from, to, isHidden }) => (isHidden ? [] : [{ points: [from, to], closed: false }]));
  for (const path of paths) canvas.sheet.path(path, frame, fineness, true);
  if (!isWhole) end(canvas, how, "line", how.pen.line);
  else end(canvas, how, "area", filled ? fillOf(how.pen, how.entity.opacity) : { ...how.pen.line, fill: "none" });
}

export function drawHatch(canvas: Canvas, hatch: Hatch, how: Placed): void {
  const { sheet, report, budget } = canvas;
  const frame = within(how.frame, planeOf(hatch.normal));
  const fineness = finenessIn(frame, canvas);
  const parts = hatchParts(hatch, fineness);
  const rings = parts.flat().map(({ flat }) => flat);
  const strokes = hatch.pattern && rings.length > 0 ? patternStrokes(hatch.pattern, rings, budget) : null;
  if (strokes?.length) {
    for (const points of strokes) sheet.path({ points, closed: false }, frame, fineness, false);
    const { dashes: _, ...unbroken } = how.pen.line;
    end(canvas, how, "line", unbroken);
    return;
  }
  for (const part of parts) part.forEach(({ path }, i) => sheet.path(path, frame, fineness, false, i > 0));
  const isDrawn = end(canvas, how, "area", hatch.pattern ? tintOf(how.pen) : fillOf(how.pen, how.entity.opacity));
  if (isDrawn && hatch.pattern) report.tinted++;
}

export function drawText(canvas: Canvas, figure: Text | Paragraph, how: Placed): void {
  const { frame, pen } = how;
  const laid = figure.kind === "text" ? letterLine(figure, frame) : letterParagraph(figure, frame);
  const { text, at, up, colourIndex = 0 } = laid;
  if (!text.trim()) return;
  if (text.includes("\ufffd")) canvas.report.garbled++;
  canvas.sheet.vertex(at, frame === WORLD && planeOf(figure.normal) === WORLD);
  canvas.sheet.vertex(plus(at, up), false);
  const colour = colourIndex > 0 && colourIndex < 256 ? colourText(colourIndex) : pen.plain.colour;
  const isPlain = colour === pen.plain.colour && Object.keys(laid.look).length === 0;
  end(canvas, how, "text", isPlain ? pen.plain : { ...pen.plain, colour, ...laid.look }, text);
}
