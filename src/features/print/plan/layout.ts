import { type Paper, PAPERS } from "#core/survey/paper.ts";

/** Millimetres from the paper's top left corner. */
export type XY = [x: number, y: number];
export type Box = [left: number, top: number, right: number, bottom: number];

export interface Layout {
  size: XY;
  border: Box;
  map: Box;
  legend: Box;
  /** The north arrow, the scale bar and the notes. */
  bearings: Box;
  title: Box;
}

/** Clear of what printers cannot reach. */
const MARGIN = 10;
/** Between the map and the border, for the grid's values. */
export const GUTTER = 6;
const TITLE_HEIGHT = 62;
const BEARINGS_HEIGHT = 62;

/** The panels stand in a column beside a lying sheet's map, and in a row under an upright one's. */
export function layoutOf({ size, upright }: Paper): Layout {
  const [short, long] = PAPERS[size];
  const [width, height] = upright ? [short, long] : [long, short];
  const [right, bottom] = [width - MARGIN, height - MARGIN];
  const panel = size === "A4" ? 66 : size === "A3" ? 80 : 100;
  const [left, top] = [right - panel, bottom - TITLE_HEIGHT];
  const common = { size: [width, height] as XY, border: [MARGIN, MARGIN, right, bottom] as Box };
  const title: Box = [left, top, right, bottom];
  const start = MARGIN + GUTTER;
  return upright
    ? {
        ...common,
        title,
        map: [start, start, right - GUTTER, top - GUTTER],
        bearings: [left - panel, top, left, bottom],
        legend: [MARGIN, top, left - panel, bottom],
      }
    : {
        ...common,
        title,
        map: [start, start, left - GUTTER, bottom - GUTTER],
        bearings: [left, top - BEARINGS_HEIGHT, right, top],
        legend: [left, MARGIN, right, top - BEARINGS_HEIGHT],
      };
}

export const cornersOf = ([left, top, right, bottom]: Box): XY[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

export const isWithin = ([x, y]: XY, [left, top, right, bottom]: Box): boolean =>
  x >= left && x <= right && y >= top && y <= bottom;
