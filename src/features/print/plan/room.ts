import type { Box, XY } from "./layout.ts";

/** In millimetres. */
export const CELL = 0.25;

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

  /** Takes the cells that a line within the box runs through. */
  trace(path: XY[]): void {
    const { cells, columns, box } = this;
    for (let i = 1; i < path.length; i++) {
      const [[x, y], [toX, toY]] = [path[i - 1]!, path[i]!];
      const steps = Math.ceil(Math.hypot(toX - x, toY - y) / (2 * CELL));
      for (let step = 0; step < steps; step++) {
        const [across, down] = [x + ((toX - x) * step) / steps - box[0], y + ((toY - y) * step) / steps - box[1]];
        cells[Math.floor(down / CELL) * columns + Math.floor(across / CELL)] = 1;
      }
    }
  }

  holdsAny(box: Box): boolean {
    return this.visit(box, false);
  }

  isFree(box: Box): boolean {
    if (box[0] < this.box[0] || box[1] < this.box[1] || box[2] > this.box[2] || box[3] > this.box[3]) return false;
    return !this.holdsAny(box);
  }
}
