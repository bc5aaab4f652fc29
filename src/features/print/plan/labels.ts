import { CAPITAL_HEIGHT } from "./fonts.ts";
import type { Box, XY } from "./layout.ts";
import type { Pen } from "./pen.ts";

export interface Label {
  text: string;
  at: XY;
  /** How far its symbol reaches from `at`. With none, it is first tried right on the spot. */
  clearance: number;
  colour: string;
}

const SIZE = 2.2;
const LINE = SIZE * 1.15;
const CELL = 0.25;

/** Which parts of a box are taken, cell by cell. */
export class Room {
  private readonly cells: Uint8Array;
  private readonly columns: number;
  private readonly box: Box;

  constructor(box: Box) {
    this.box = box;
    this.columns = Math.ceil((box[2] - box[0]) / CELL) + 1;
    this.cells = new Uint8Array(this.columns * (Math.ceil((box[3] - box[1]) / CELL) + 1));
  }

  /** Fills the cells under a box, or says whether any of them is filled. */
  private visit(box: Box, fill: boolean): boolean {
    const { cells, columns, box: whole } = this;
    const first = Math.floor((Math.max(box[0], whole[0]) - whole[0]) / CELL);
    const last = Math.floor((Math.min(box[2], whole[2]) - whole[0]) / CELL);
    const lastRow = (Math.min(box[3], whole[3]) - whole[1]) / CELL;
    for (let row = Math.floor((Math.max(box[1], whole[1]) - whole[1]) / CELL); row <= lastRow; row++) {
      for (let at = row * columns + first; at <= row * columns + last; at++) {
        if (fill) cells[at] = 1;
        else if (cells[at]) return true;
      }
    }
    return false;
  }

  take(box: Box): void {
    this.visit(box, true);
  }

  isFree(box: Box): boolean {
    if (box[0] < this.box[0] || box[1] < this.box[1] || box[2] > this.box[2] || box[3] > this.box[3]) return false;
    return !this.visit(box, false);
  }
}

/** The part of a label's width and height that lies before its spot, in order of preference. */
const AROUND: XY[] = [
  [0, 1],
  [0, 0.5],
  [0, 0],
  [1, 1],
  [1, 0.5],
  [1, 0],
  [0.5, 1],
  [0.5, 0],
];

/** Each goes to the first free place around its spot. Returns how many found none. */
export function drawLabels(pen: Pen, labels: Label[], room: Room): number {
  let leftOut = 0;
  for (const { text, at, clearance, colour } of labels) {
    const lines = text.split("\n");
    const height = (lines.length - 1) * LINE + SIZE * 0.95;
    const gap = clearance + 2 * CELL;
    const boxAt = ([across, down]: XY, width: number): Box => {
      const [left, top] = [
        at[0] + (1 - 2 * across) * gap - across * width,
        at[1] + (1 - 2 * down) * gap - down * height,
      ];
      return [left, top, left + width, top + height];
    };
    // In a crowd not even one letter fits, and measuring the text would be wasted.
    const sides = (clearance > 0 ? AROUND : [[0.5, 0.5] as XY, ...AROUND]).filter((side) =>
      room.isFree(boxAt(side, 0.5)),
    );
    const width = sides.length > 0 ? Math.max(...lines.map((line) => pen.widthOf(line, SIZE))) : 0;
    const side = sides.find((each) => room.isFree(boxAt(each, width)));
    if (!side) {
      leftOut++;
      continue;
    }
    const [left, top, right, bottom] = boxAt(side, width);
    room.take([left - 0.4, top - CELL, right + 0.4, bottom + CELL]);
    lines.forEach((line, i) => {
      const baseline = top + SIZE * CAPITAL_HEIGHT + i * LINE;
      pen.text(line, [left + side[0] * width, baseline], { size: SIZE, colour, anchor: side[0] });
    });
  }
  return leftOut;
}

/** Halfway along the longest of a line's visible parts. */
export function middleOf(paths: XY[][]): XY | null {
  const stepsOf = (path: XY[]) => path.slice(1).map(([x, y], i) => Math.hypot(x - path[i]![0], y - path[i]![1]));
  const lengths = paths.map((path) => stepsOf(path).reduce((sum, step) => sum + step, 0));
  const longest = lengths.reduce((best, length, i) => (length > lengths[best]! ? i : best), 0);
  const path = paths[longest] ?? [];
  let left = lengths[longest]! / 2;
  for (const [i, step] of stepsOf(path).entries()) {
    const [[x, y], [toX, toY]] = [path[i]!, path[i + 1]!];
    if (step > 0 && left <= step) return [x + ((toX - x) * left) / step, y + ((toY - y) * left) / step];
    left -= step;
  }
  return path[0] ?? null;
}

/** The middle of the widest stretch across an area at half its height, which unlike its centroid is always inside. */
export function insideOf(rings: XY[][]): XY | null {
  const heights = rings.flat().map(([, y]) => y);
  const y =
    (heights.reduce((a, b) => Math.min(a, b), Infinity) + heights.reduce((a, b) => Math.max(a, b), -Infinity)) / 2;
  const crossings = rings
    .flatMap((ring) =>
      ring.flatMap(([x1, y1], i) => {
        const [x2, y2] = ring[(i + 1) % ring.length]!;
        return y1 > y === y2 > y ? [] : x1 + ((x2 - x1) * (y - y1)) / (y2 - y1);
      }),
    )
    .sort((a, b) => a - b);
  const stretches = crossings.flatMap((x, i) =>
    i % 2 === 1
      ? [
          [
            [crossings[i - 1]!, y],
            [x, y],
          ] as XY[],
        ]
      : [],
  );
  return middleOf(stretches);
}
