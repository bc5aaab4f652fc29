import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { roundStep } from "#core/survey/digits.ts";
import type { Box, XY } from "./layout.ts";
import { fill } from "./paragraphs.ts";
import { INK, type Pen } from "./pen.ts";

const PAD = 3;

type Field = [caption: string, value: string];
export type TitleBlock = Record<
  "project" | "system" | "heights" | "scale" | "paper" | "date" | "sheet" | "drawnBy",
  Field
> & { title: string };

export function drawTitleBlock(pen: Pen, block: TitleBlock, [left, top, right, bottom]: Box): void {
  fill(pen, [block.title], [left + 2, top + 1.5, right - 2, top + 13], 4.4);
  const rows: [height: number, ...fields: Field[]][] = [
    [9, block.project],
    [12, block.system],
    [9, block.heights],
    [9, block.scale, block.paper],
    [9, block.drawnBy, block.date, block.sheet],
  ];
  const edges = [
    [0, 1],
    [0, 0.55, 1],
    [0, 0.48, 0.79, 1],
  ];
  let y = bottom - rows.reduce((sum, [height]) => sum + height, 0);
  for (const [height, ...fields] of rows) {
    const xs = edges[fields.length - 1]!.map((part) => left + part * (right - left));
    fields.forEach(([caption, value], i) => {
      const [from, to] = [xs[i]!, xs[i + 1]!];
      pen.box([from, y, to, y + height], { stroke: INK });
      pen.text(caption, [from + 2, y + 2.7], { size: 1.9, colour: "#555555" });
      fill(pen, [value], [from + 2, y + 3.4, to - 1, y + height - 0.3], 2.9);
    });
    y += height;
  }
}

function drawNorthArrow(pen: Pen, [x, y]: XY, rotation: number, letter: string): void {
  const angle = rotation * RADIANS_PER_DEGREE;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = (across: number, up: number): XY => [x + across * cos - up * sin, y - across * sin - up * cos];
  for (const side of [-1, 1]) {
    const half = [turned(0, 4.5), turned(2.6 * side, -7), turned(0, -4.5), turned(0, 4.5)];
    pen.paths([half], { stroke: INK, fill: side < 0 ? INK : "#ffffff" });
  }
  pen.text(letter, turned(0, 5.5), { size: 3.2, anchor: 0.5, angle });
}

interface BarUnit {
  symbol: string;
  /** In the grid's units. */
  length: number;
}

function drawScaleBar(pen: Pen, [left, y]: XY, widest: number, perUnit: number, units: BarUnit[]): void {
  const unit = units.findLast(({ length }) => length * perUnit <= widest) ?? units[0]!;
  const per = perUnit * unit.length;
  const total = roundStep(widest / per);
  const parts = String(total).includes("5") ? 5 : 4;
  for (let i = 0; i <= parts; i++) {
    const [x, value] = [left + (total * per * i) / parts, Number(((total * i) / parts).toPrecision(6))];
    if (i < parts) pen.box([x, y, x + (total * per) / parts, y + 1.4], { stroke: INK, fill: i % 2 ? "#ffffff" : INK });
    const crowded = (total * per) / parts < 7 && i % parts !== 0 && 2 * i !== parts;
    if (!crowded) pen.text(String(value), [x, y - 1], { size: 2.2, anchor: 0.5 });
  }
  pen.text(unit.symbol, [left + total * per + 1.5, y + 1.5], { size: 2.4 });
}

export interface Bearings {
  north: string;
  gridNorth: string;
  scale: string;
  /** The shortest first. */
  units: BarUnit[];
  notes: string[];
}

export function drawBearings(
  pen: Pen,
  texts: Bearings,
  rotation: number,
  perUnit: number,
  [left, top, right, bottom]: Box,
): void {
  drawNorthArrow(pen, [left + 10, top + 11], rotation, texts.north);
  pen.text(texts.gridNorth, [left + 10, top + 22], { size: 2, anchor: 0.5 });
  pen.text(texts.scale, [left + 21, top + 8], { size: 3.4 });
  drawScaleBar(pen, [left + 22, top + 15], right - left - 30, perUnit, texts.units);
  fill(pen, texts.notes, [left + PAD, top + 24.5, right - PAD, bottom - 1.5], 2.2);
}
