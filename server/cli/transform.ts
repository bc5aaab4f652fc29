import { once } from "node:events";
import { createInterface } from "node:readline";
import { hasAmbiguousMark, NumberReader } from "#core/formats/table/numbers.ts";
import { excerpt } from "#core/formats/table/rows.ts";
import { areaCheck } from "#core/geodesy/outside-area.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Position } from "#core/geodesy/transform.ts";
import { systemOfArgument } from "./system-argument.ts";
import { printNotes, type Terminal } from "./terminal.ts";
import { conversionOf, conversionsWith } from "./transform-sides.ts";

const PLAIN_DIGITS = new Intl.NumberFormat("en-US", { useGrouping: false, maximumSignificantDigits: 17 });

interface TransformOptions {
  from: string;
  to: string;
  fromGeoid?: string;
  toGeoid?: string;
  fromShiftGrid?: string;
  toShiftGrid?: string;
}

/** Stops at the first line that it cannot convert, so that output lines always match input lines. */
export async function transform(options: TransformOptions, terminal: Terminal): Promise<void> {
  const [from, to] = [await systemOfArgument(options.from, terminal), await systemOfArgument(options.to, terminal)];
  const fromGrids = { geoid: options.fromGeoid, shiftGrid: options.fromShiftGrid };
  const toGrids = { geoid: options.toGeoid, shiftGrid: options.toShiftGrid };
  const plain = conversionOf(from, to);
  const hasGrids = [fromGrids, toGrids].some(({ geoid, shiftGrid }) => geoid ?? shiftGrid);
  const conversionAt = hasGrids ? await conversionsWith([from, fromGrids], [to, toGrids]) : null;
  // What a grid does is known once it has been cut for the first line.
  let isIntroduced = !hasGrids;
  if (isIntroduced) printNotes(terminal, plain.transform.remarks);
  let hasExtrapolated = false;
  const isShifted = [from, to, fromGrids, toGrids].some(({ shiftGrid }) => shiftGrid);
  const areasLeftBy = areaCheck(from, to);
  const warnedOf = new Set<CoordinateSystem>();

  let line = 0;
  for await (const text of createInterface({ input: terminal.stdin, crlfDelay: Infinity })) {
    line++;
    let answer = text.trim();
    if (answer !== "" && !answer.startsWith("#")) {
      const position = positionOf(answer, line);
      const given = answer;
      const about = () => ({ text: excerpt(given) });
      const conversion = conversionAt ? await conversionAt(position).catch(atLine(line)) : plain;
      if (!isIntroduced) printNotes(terminal, conversion?.transform.remarks ?? []);
      isIntroduced = true;
      const moved = conversion?.transform.point(position);
      if (!moved) throw new Refusal(isShifted ? "positionOutsideShiftGrid" : "lineNotConvertible", about(), line);
      if (moved.height === null && position.height !== null) throw new Refusal("positionOutsideGeoid", about(), line);
      if (!hasExtrapolated && conversion!.isExtrapolated(position, moved)) {
        hasExtrapolated = true;
        printNotes(terminal, [{ code: "positionOutsideControl", level: "warning", params: about(), line }]);
      }
      const left = areasLeftBy(position).find((system) => !warnedOf.has(system));
      if (left) {
        warnedOf.add(left);
        printNotes(terminal, [{ code: "lineOutsideArea", level: "warning", params: { system: left.name }, line }]);
      }
      answer = [moved.east, moved.north, moved.height]
        .filter((value) => value !== null)
        .map(digitsOf)
        .join(" ");
    }
    if (!terminal.stdout.write(`${answer}\n`)) await once(terminal.stdout, "drain");
  }
}

const atLine = (line: number) => (error: unknown) => {
  throw error instanceof Refusal ? new Refusal(error.code, error.params, line) : error;
};

const numbers = new NumberReader();

/** Commas divide the numbers unless blanks or semicolons already do, in which case they are decimal. */
function positionOf(text: string, line: number): Position {
  // A spreadsheet ends a line with a delimiter where the height is empty.
  const filled = text.replace(/[;,]$/, "").trimEnd();
  const cells = /[\s;]/.test(filled) ? filled.split(/\s*[;,]\s+|\s*;|\s+/) : filled.split(",");
  const values = cells.map((cell) => numbers.read(cell));
  const [east, north, height = null] = values;
  if (
    east === undefined ||
    north === undefined ||
    values.length > 3 ||
    values.some(Number.isNaN) ||
    !marksAreClear(cells)
  )
    throw new Refusal("lineNotAPosition", { text: excerpt(text) }, line);
  return { north, east, height };
}

/** In "528400,3375600 21.5" and in "528,400 3,375,600" the commas are not decimal. */
function marksAreClear(cells: string[]): boolean {
  const withComma = cells.filter((cell) => cell.includes(","));
  if (withComma.length === 0) return true;
  return !withComma.every(hasAmbiguousMark) && !cells.some((cell) => /\.|,.*,/.test(cell));
}

/** Every digit, and never an exponent. */
function digitsOf(value: number): string {
  const shortest = String(value);
  return shortest.includes("e") ? PLAIN_DIGITS.format(value) : shortest;
}
