import { namedPairs, readHeading } from "./headings.ts";
import { isMeasure } from "./numbers.ts";

/** Headings are slow to read, and a file of prose would offer a million of them. */
const MOST_ROWS_TRIED = 1000;

/** Watches for the headers that joining files leaves among the rows. */
export class LaterHeaders {
  /** The line of a header that lays out the rows below it in another way, while it is in force. */
  differingLine: number | undefined;
  private readonly first: string | undefined;
  private tried = 0;

  constructor(
    private readonly header: string[] | undefined,
    /** Of north, east and height. */
    private readonly columns: [number, number, number],
  ) {
    this.first = header && this.meanings(header);
  }

  /** Takes note of a row that gave no point. True when it is a header. */
  accepts(cells: string[], line: number): boolean {
    const repeats = this.columns.every((at) => cells[at]?.toLowerCase() === this.header?.[at]?.toLowerCase());
    let agrees = repeats && this.header !== undefined;
    if (!agrees) {
      if (cells.some((cell) => isMeasure(cell)) || ++this.tried > MOST_ROWS_TRIED) return false;
      const pairs = namedPairs(cells.map(readHeading));
      if (pairs.length === 0) return false;
      const [north, east] = this.columns;
      // With no header to compare them with, X and Y may stand in either order.
      agrees = this.header
        ? this.meanings(cells) === this.first
        : pairs.some(
            ({ by, columns: [a, b] }) => (a === north && b === east) || (by === "x" && a === east && b === north),
          );
    }
    this.differingLine = agrees ? undefined : line;
    return true;
  }

  private meanings(cells: string[]): string {
    const headings = this.columns.map((at) => readHeading(cells[at] ?? ""));
    return JSON.stringify(headings.map(({ ranks, unit = "metre" }) => [Object.keys(ranks), unit]));
  }
}
