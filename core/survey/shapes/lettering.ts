import { lookAt } from "#core/survey/feature-table.ts";
import { textAt } from "#core/survey/text-column.ts";
import type { Path } from "./clip.ts";
import type { Screen } from "./screen.ts";
import type { ShapeIndex } from "./shape-index.ts";

/** In heights of a capital, as are the next two. CAD sets lines this far apart. */
export const LINE_PITCH = 5 / 3;
export const EM = 1 / 0.72;
const NARROW_LETTER = 0.85;
const FIRST_WIDE_LETTER = 0x2e80;
/** The pixels of a capital below which a text cannot be read, and those of a text that has no size. */
const [LEAST_PIXELS, UNSIZED_PIXELS] = [2.5, 9];

function roughWidthOf(line: string): number {
  let width = 0;
  for (let i = 0; i < line.length; i++) width += line.charCodeAt(i) < FIRST_WIDE_LETTER ? NARROW_LETTER : EM;
  return width;
}

export interface Lettering {
  lines: string[];
  /** From heights of a capital, rightwards and downwards from the anchor, to pixels: `[a, b, c, d, x, y]`. */
  matrix: [number, number, number, number, number, number];
  /** How far the first baseline lies below the anchor. */
  drop: number;
  /** The part of each line that lies before the anchor. */
  before: number;
}

/** Null for a text that is too small to read. */
export function letteringOf({ table, east, north }: ShapeIndex, row: number, screen: Screen): Lettering | null {
  const at = table.vertexStarts[row]!;
  const [x, y] = [screen.x(east[at]!, north[at]!), screen.y(east[at]!, north[at]!)];
  const sized = table.vertexStarts[row + 1]! > at + 1;
  const upX = sized ? screen.x(east[at + 1]!, north[at + 1]!) - x : 0;
  const upY = sized ? screen.y(east[at + 1]!, north[at + 1]!) - y : -UNSIZED_PIXELS;
  if (!(upX * upX + upY * upY >= LEAST_PIXELS * LEAST_PIXELS)) return null;
  const { align = "left", baseline = "bottom", widthFactor = 1 } = lookAt(table, row);
  const lines = textAt(table.names, row).split("\n");
  const height = 1 + (lines.length - 1) * LINE_PITCH;
  return {
    lines,
    matrix: [-upY * widthFactor, upX * widthFactor, -upX, -upY, x, y],
    drop: 1 - height * { top: 0, middle: 0.5, bottom: 1 }[baseline],
    before: { left: 0, centre: 0.5, right: 1 }[align],
  };
}

/** A closed ring around the letters. */
export function outlineOf({ lines, matrix: [a, b, c, d, x, y], drop, before }: Lettering): Path {
  const width = lines.reduce((widest, line) => Math.max(widest, roughWidthOf(line)), 0);
  const [left, right] = [-width * before - 0.15, width * (1 - before) + 0.15];
  const [top, bottom] = [drop - 1.2, drop + (lines.length - 1) * LINE_PITCH + 0.3];
  const corner = (u: number, v: number) => [x + a * u + c * v, y + b * u + d * v];
  return [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom), corner(left, top)].flat();
}
