import { Refusal } from "#core/geodesy/refusal.ts";
import type { Columns } from "#core/geodesy/transform.ts";
import { grown } from "#core/survey/grown.ts";

/** The lowest is nearest the ground under plants, and the highest is the shoalest sounding. */
export const KEEPS = ["mean", "lowest", "highest"] as const;
export type Keep = (typeof KEEPS)[number];

export const MOST_SURFACE_POINTS = 3_000_000;
const CELLS_ACROSS = 2 ** 26;

/** Takes any number of points, and keeps one for each cell of a square grid. With no cell it keeps them all. */
export class Thinner {
  count = 0;
  private readonly cells = new Map<number, number>();
  /** For each point: east, north, height, and how many it stands for. */
  private numbers = new Float64Array(4096);
  private origin: [number, number] | undefined;

  constructor(
    private readonly cell: number,
    private readonly keep: Keep,
  ) {}

  add(east: number, north: number, height: number): void {
    const { cell, keep } = this;
    const [column, row] = [Math.floor(east / cell), Math.floor(north / cell)];
    this.origin ??= [column, row];
    const key = cell > 0 ? (column - this.origin[0]) * CELLS_ACROSS + (row - this.origin[1]) : NaN;
    let at = cell > 0 ? this.cells.get(key) : undefined;
    if (at === undefined) {
      if (this.count === MOST_SURFACE_POINTS)
        throw new Refusal("terrain.tooManyPoints", { limit: MOST_SURFACE_POINTS });
      at = 4 * this.count++;
      if (cell > 0) this.cells.set(key, at);
      if (at === this.numbers.length) this.numbers = grown(this.numbers, at + 4);
    }
    const { numbers } = this;
    const seen = ++numbers[at + 3]!;
    const wins = seen === 1 || (keep === "lowest" ? height < numbers[at + 2]! : height > numbers[at + 2]!);
    const share = keep === "mean" ? 1 / seen : Number(wins);
    if (share === 1) [numbers[at], numbers[at + 1], numbers[at + 2]] = [east, north, height];
    else if (share > 0) {
      numbers[at]! += (east - numbers[at]!) * share;
      numbers[at + 1]! += (north - numbers[at + 1]!) * share;
      numbers[at + 2]! += (height - numbers[at + 2]!) * share;
    }
  }

  finish(): Columns {
    const columnAt = (axis: number) => new Float64Array(this.count).map((_, nth) => this.numbers[4 * nth + axis]!);
    return { east: columnAt(0), north: columnAt(1), height: columnAt(2) };
  }
}
