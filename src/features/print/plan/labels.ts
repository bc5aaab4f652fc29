import { CAPITAL_HEIGHT } from "./fonts.ts";
import type { Box, XY } from "./layout.ts";
import type { Pen } from "./pen.ts";
import { CELL, type Room } from "./room.ts";

export interface Label {
  text: string;
  at: XY;
  /** How far its symbol reaches from `at`. With none, it is first tried right on the spot. */
  clearance: number;
  colour: string;
}

const SIZE = 2.2;
const LINE = SIZE * 1.15;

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

/** Each goes to the first free place around its spot, off the lines if it can. Returns how many found none. */
export function drawLabels(pen: Pen, labels: Label[], room: Room, linework: Room): number {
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
    const free = sides.filter((each) => {
      const box = boxAt(each, width);
      // A label is read as that of the mark just before it, so none may stand there but its own.
      return room.isFree(box) && (each[0] === 0 || !room.holdsAny([box[0] - 1.5, box[1], box[0], box[3] + 1]));
    });
    const side = (clearance > 0 && free.find((each) => linework.isFree(boxAt(each, width)))) || free[0];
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
