import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { clipLine, clipRing, type Path } from "#core/survey/shapes/clip.ts";
import { EM, LINE_PITCH, type Lettering, letteringOf } from "#core/survey/shapes/lettering.ts";
import { AREA, type ShapeIndex, TEXT } from "#core/survey/shapes/shape-index.ts";
import { traceRow } from "#core/survey/shapes/trace.ts";
import type { Appearance } from "#core/survey/style/appearance.ts";
import { metresPerPixel } from "#src/map/frame.ts";
import { paintImage } from "./paint-image.ts";
import type { Easel } from "./Painted.tsx";
import type { ShapeSet } from "./shape-set.ts";

const PIXELS_PER_MILLIMETRE = 96 / 25.4;
const METRES_PER_DEGREE = 111_320;
const WIDEST_PIXELS = 24;
/** A finer pattern is drawn solid, as CAD draws it. */
const LEAST_PATTERN_PIXELS = 4;
/** A feature smaller than this is a speck. */
const SPECK_PIXELS = 1.5;
const FAINT = 0.2;
const VERTICES_PER_STEP = 8000;
const FONT_PIXELS = 64;

/** A drawing's lines are hairlines unless they have a weight; a plain layer's stand out from the basemap. */
export const widthOf = ({ weight, group }: Appearance): number =>
  Math.min(
    Math.max(weight === undefined ? (group === undefined ? 2 : 1) : weight * PIXELS_PER_MILLIMETRE, 1),
    WIDEST_PIXELS,
  );

function pixelsPerUnit({ toEarth, space }: ShapeIndex, { screen, frame, view }: Easel): number {
  if (!toEarth) return screen.scale;
  const metres = space.geographic ? METRES_PER_DEGREE : METRES_PER_UNIT[space.system!.unit];
  return metres / metresPerPixel(frame, view.zoom, view.centre[1]);
}

function dashesOf({ dashes = [] }: Appearance, perUnit: number): number[] {
  const pixels = dashes.map((length) => length * perUnit);
  if (pixels.reduce((sum, length) => sum + length, 0) < LEAST_PATTERN_PIXELS) return [];
  // A dot takes its one pixel from the gap after it.
  return pixels.map((length, i) =>
    i % 2 === 0 ? Math.max(length, 1) : Math.max(length - Math.max(1 - pixels[i - 1]!, 0), 0),
  );
}

function addPath(context: CanvasRenderingContext2D, path: Path): void {
  const last = path.length - 2;
  context.moveTo(path[0]!, path[1]!);
  for (let i = 2; i <= last; i += 2) context.lineTo(path[i]!, path[i + 1]!);
  if (last > 2 && path[0] === path[last] && path[1] === path[last + 1]) context.closePath();
}

export function fillRings({ context, screen }: Easel, rings: Path[]): void {
  context.beginPath();
  for (const ring of rings) addPath(context, clipRing(ring, screen.box));
  context.fill("evenodd");
}

export function strokePaths({ context, screen }: Easel, paths: Path[], dashed = false): void {
  for (const whole of paths) {
    for (const { path, from } of clipLine(whole, screen.box)) {
      if (dashed) context.lineDashOffset = from;
      context.beginPath();
      addPath(context, path);
      context.stroke();
    }
  }
}

function write(context: CanvasRenderingContext2D, { lines, matrix: [a, b, c, d, x, y], drop, before }: Lettering) {
  const capital = FONT_PIXELS / EM;
  context.save();
  context.transform(a / capital, b / capital, c / capital, d / capital, x, y);
  context.textAlign = before === 0 ? "left" : before === 1 ? "right" : "center";
  lines.forEach((line, i) => context.fillText(line, 0, (drop + i * LINE_PITCH) * capital));
  context.restore();
}

/** In the order of the rows, as a drawing lies. Returns how many were drawn. */
export function* paintShapes(easel: Easel, { index, styler, isPresent, isShown }: ShapeSet, opacity: number) {
  const { context, screen } = easel;
  const { boxes, east, north, table } = index;
  const perUnit = pixelsPerUnit(index, easel);
  const [left, top, right, bottom] = screen.box;
  const columns = Math.ceil(right - left);
  const specks = new Uint8Array(columns * Math.ceil(bottom - top));
  let [pen, filling, alpha]: [Appearance?, string?, number?] = [];
  let [dashed, work, count] = [false, 0, 0];
  const fillWith = (colour: string) => colour !== filling && (context.fillStyle = filling = colour);
  context.font = `${FONT_PIXELS}px Arial, "Liberation Sans", sans-serif`;

  for (const row of index.within(screen.planeBounds())) {
    if (!isPresent(row)) continue;
    const [first, shape] = [table.vertexStarts[row]!, table.shapes[row]];
    const lettering = shape === TEXT && letteringOf(index, row, screen);
    if (lettering === null) continue;
    count++;
    const size = Math.max(boxes[row * 4 + 2]! - boxes[row * 4]!, boxes[row * 4 + 3]! - boxes[row * 4 + 1]!);
    const appearance = styler.appearanceAt(row)!;
    const wanted = isShown(row) ? opacity : opacity * FAINT;
    if (wanted !== alpha) context.globalAlpha = alpha = wanted;

    if (lettering) {
      fillWith(appearance.colour);
      write(context, lettering);
      work += 40;
    } else if (size * screen.scale < SPECK_PIXELS) {
      const [x, y] = [screen.x(east[first]!, north[first]!), screen.y(east[first]!, north[first]!)];
      const cell = Math.floor(y - top) * columns + Math.floor(x - left);
      if (specks[cell] !== 0) continue;
      specks[cell] = 1;
      fillWith(appearance.colour);
      context.fillRect(Math.floor(x), Math.floor(y), 1, 1);
      work += 2;
    } else if (appearance.image && shape === AREA) {
      yield* paintImage(easel, index, row, appearance.image);
    } else {
      const paths = traceRow(index, row, screen);
      if (shape === AREA && appearance.fill) {
        fillWith(appearance.fill);
        fillRings(easel, paths);
      }
      if (appearance !== pen) {
        const dashes = dashesOf((pen = appearance), perUnit);
        if (dashed || dashes.length > 0) context.setLineDash(dashes);
        dashed = dashes.length > 0;
        context.strokeStyle = pen.colour;
        context.lineWidth = widthOf(pen);
        context.lineCap = dashed || widthOf(pen) === 1 ? "butt" : "round";
      }
      if (!(shape === AREA && appearance.unoutlined)) strokePaths(easel, paths, dashed);
      work += table.vertexStarts[row + 1]! - first + 4;
    }
    if (work < VERTICES_PER_STEP) continue;
    work = 0;
    yield;
  }
  context.setLineDash([]);
  return count;
}
