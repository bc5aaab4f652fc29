import type { ColumnRole } from "#core/survey/read-settings.ts";
import { namedPairs, readHeading } from "./headings.ts";
import { isMeasure } from "./numbers.ts";

/** Headings are slow to read, and a file of prose would offer a million of them. */
const MOST_ROWS_TRIED = 1000;

/** Watches for the headers that joining files leaves among the rows. */
export class LaterHeaders {
  /** The line of a header that lays out the rows below it in another way, while it is in force. */
  differingLine: number | undefined;
  private tried = 0;

  constructor(
    private readonly header: string[] | undefined,
    private readonly roles: ColumnRole[],
    /** The columns of north and east. */
    private readonly axes: [number, number],
  ) {}

  /** Takes note of a row that gave no point. True when it is a header. */
  accepts(cells: string[], line: number): boolean {
    const { header, roles } = this;
    const repeats = (at: number) => (cells[at] ?? "").toLowerCase() === (header?.[at] ?? "").toLowerCase();
    const repeatsAxes = header !== undefined && this.axes.every(repeats);
    let agrees = repeatsAxes && roles.every((_, at) => repeats(at));
    if (!agrees) {
      if (!repeatsAxes && (cells.some((cell) => isMeasure(cell)) || ++this.tried > MOST_ROWS_TRIED)) return false;
      if (!repeatsAxes && namedPairs(cells.map(readHeading)).length === 0) return false;
      // A name, a code or an attribute may be left off the end, but nothing else may stand in its place.
      const fits = (role: ColumnRole, at: number) =>
        repeats(at) ||
        role === "ignore" ||
        (role !== "height" && !this.axes.includes(at) && !cells[at]) ||
        senseOf(cells[at]) === senseOf(header?.[at]);
      agrees = header ? roles.every(fits) : this.fitsRoles(cells);
    }
    this.differingLine = agrees ? undefined : line;
    return true;
  }

  /** With no header to compare them with, X and Y may stand in either order. */
  private fitsRoles(cells: string[]): boolean {
    const headings = cells.map(readHeading);
    const [north, east] = this.axes;
    const axesFit = namedPairs(headings).some(
      ({ by, columns: [a, b] }) => (a === north && b === east) || (by === "x" && a === east && b === north),
    );
    const othersFit = (["name", "code", "height"] as const).every((role) => {
      const heading = headings[this.roles.indexOf(role)];
      if (!heading || role in heading.ranks) return true;
      return Object.keys(heading.ranks).length === 0 && !(role === "height" && heading.otherQuantity);
    });
    return axesFit && othersFit;
  }
}

/** The same for two headings whose columns can be read as one. */
function senseOf(text = ""): string {
  const { ranks, unit = "metre", angles, system, design, reference, unknown, words } = readHeading(text);
  const meanings = Object.keys(ranks);
  const wording = unknown || meanings.length === 0 ? words : "";
  return JSON.stringify([meanings, wording, unit, angles, system?.code, design, reference]);
}
