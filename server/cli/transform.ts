import { once } from "node:events";
import { createInterface } from "node:readline";
import { hasAmbiguousMark, NumberReader } from "#core/formats/table/numbers.ts";
import { excerpt } from "#core/formats/table/rows.ts";
import { areaCheck } from "#core/geodesy/outside-area.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform, type Position } from "#core/geodesy/transform.ts";
import { systemOfArgument } from "./system-argument.ts";
import { printNotes, type Terminal } from "./terminal.ts";

const PLAIN_DIGITS = new Intl.NumberFormat("en-US", { useGrouping: false, maximumSignificantDigits: 17 });

/** Stops at the first line that it cannot convert, so that output lines always match input lines. */
export async function transform(options: { from: string; to: string }, terminal: Terminal): Promise<void> {
  const [from, to] = [await systemOfArgument(options.from), await systemOfArgument(options.to)];
  const conversion = createTransform(from, to);
  printNotes(terminal, conversion.remarks);
  const areasLeftBy = areaCheck(from, to);
  const warnedOf = new Set<CoordinateSystem>();

  let line = 0;
  for await (const text of createInterface({ input: terminal.stdin, crlfDelay: Infinity })) {
    line++;
    let answer = text.trim();
    if (answer !== "" && !answer.startsWith("#")) {
      const position = positionOf(answer, line);
      const moved = conversion.point(position);
      if (!moved) throw new Refusal("lineNotConvertible", { text: excerpt(answer) }, line);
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
