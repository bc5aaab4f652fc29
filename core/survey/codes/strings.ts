import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import type { CodeRule, CodeSet, Mark } from "./code-set.ts";
import { codeReader, type CodeUse } from "./read-code.ts";

export interface Shot {
  row: number;
  marks: Set<Mark>;
}

/** The shots of one line, in the order in which they were taken. */
export interface CodeString {
  rule: CodeRule;
  /** The code with its string number. */
  name: string;
  shots: Shot[];
  closed: boolean;
}

export interface UnknownCode {
  text: string;
  /** The known codes among its words, which were used. */
  readAs: string[];
  rows: number[];
}

export interface Strung {
  strings: CodeString[];
  /** The commonest first. */
  unknown: UnknownCode[];
  /** Rows of the points with no code, and of those with a line's code outside any begin and end. */
  uncoded: number[];
  unbegun: number[];
  /** Rows at which a step was too long to join. */
  gaps: number[];
}

const POINT = SHAPES.indexOf("point");

/** Sorts a table's points into lines. `metresBetween` takes two rows. */
export function stringShots(
  table: FeatureTable,
  codeSet: CodeSet,
  metresBetween: (a: number, b: number) => number,
): Strung {
  const [read, codeAt] = [codeReader(codeSet), bulkReader(table.codes)];
  const strung: Omit<Strung, "unknown"> = { strings: [], uncoded: [], unbegun: [], gaps: [] };
  const unknown = new Map<string, UnknownCode>();
  const longestStep = (codeSet.joining === "order" && codeSet.longestStep) || Infinity;
  const open = new Map<string, CodeString>();

  function take(row: number, { rule, string, marks }: CodeUse): void {
    const key = `${rule.code}\n${string}`;
    const ends = marks.has("end") || marks.has("close");
    let line = open.get(key);
    if (line && marks.has("begin") && ends) {
      // One shot ends a line and begins the next.
      line.shots.push({ row, marks });
      line.closed = marks.has("close");
    }
    const tooFar = line && metresBetween(line.shots.at(-1)!.row, row) > longestStep;
    if (tooFar && !marks.has("begin")) strung.gaps.push(row);
    if (!line || tooFar || marks.has("begin")) {
      if (codeSet.joining === "marks" && !marks.has("begin")) return void strung.unbegun.push(row);
      line = { rule, name: rule.code + string, shots: [], closed: false };
      strung.strings.push(line);
      open.set(key, line);
    }
    line.shots.push({ row, marks });
    if (!ends || marks.has("begin")) return;
    line.closed = marks.has("close");
    open.delete(key);
  }

  for (let row = 0; row < table.count; row++) {
    if (table.shapes[row] !== POINT) continue;
    const code = read(codeAt(row));
    if (code.uses.length + code.unknown.length === 0) strung.uncoded.push(row);
    for (const use of code.uses) if (use.rule.geometry !== "point") take(row, use);
    for (const { text, readAs } of code.unknown) {
      if (!unknown.has(text)) unknown.set(text, { text, readAs, rows: [] });
      unknown.get(text)!.rows.push(row);
    }
  }
  return { ...strung, unknown: [...unknown.values()].sort((a, b) => b.rows.length - a.rows.length) };
}
