import type { Bounds } from "#core/survey/features.ts";

/** A block of labels lies on this side of its point: 1 is east or north, -1 west or south, and 0 is centred. */
export type Side = readonly [across: -1 | 0 | 1, up: -1 | 0 | 1];

/** In order of preference. */
export const SIDES: Side[] = [
  [1, 0],
  [1, 1],
  [1, -1],
  [-1, 0],
  [-1, 1],
  [-1, -1],
  [0, 1],
  [0, -1],
];

const WIDE_LETTERS = /[\u2e80-\u9fff\uff00-\uffef]/g;
/** No label is worth keeping clear beyond this many letter heights. */
const WIDEST = 30;
const CELLS_ACROSS = 2 ** 26;

/** In letter heights. CAD chooses the font, so this is Arial's usual width, and on the safe side. */
export const widthOf = (text: string): number =>
  Math.min(WIDEST, 0.85 * text.length + 0.55 * (text.match(WIDE_LETTERS)?.length ?? 0));

/** Which parts of the drawing are taken, in squares of side `cell`. */
export function createRoom([originEast, originNorth]: Bounds, cell: number) {
  const taken = new Set<number>();
  function cellsOf([west, south, east, north]: Bounds): number[] {
    const cells: number[] = [];
    const [first, lowest] = [Math.round((west - originEast) / cell), Math.round((south - originNorth) / cell)];
    const [columns, rows] = [Math.round((east - west) / cell), Math.round((north - south) / cell)];
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) cells.push((lowest + row) * CELLS_ACROSS + first + column);
    return cells;
  }
  const overlapOf = (box: Bounds) => cellsOf(box).filter((each) => taken.has(each)).length;
  const take = (box: Bounds) => cellsOf(box).forEach((each) => taken.add(each));

  return {
    take,
    /** Takes the first side whose boxes are free, or else the one that covers least. */
    takeBest(boxesAt: (side: Side) => Bounds[]): { side: Side; isFree: boolean } {
      let [side, least] = [SIDES[0]!, Infinity];
      for (const each of SIDES) {
        const overlap = boxesAt(each).reduce((sum, box) => sum + overlapOf(box), 0);
        if (overlap < least) [side, least] = [each, overlap];
        if (least === 0) break;
      }
      boxesAt(side).forEach(take);
      return { side, isFree: least === 0 };
    },
  };
}
