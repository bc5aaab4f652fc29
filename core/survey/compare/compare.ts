import { Refusal } from "#core/geodesy/refusal.ts";
import { type Columns, createTransform } from "#core/geodesy/transform.ts";
import { quoted } from "#core/survey/editing/checks.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { gaugeOf, type Offset, type Reading } from "./gauge.ts";
import { type Mark, pairById, pairByName, pairByPlace, type Pairs, repeatedNames } from "./pairing.ts";

export interface Side extends Reading {
  /** As it is shown: after the correction steps. */
  table: FeatureTable;
}

export const MATCHES = ["name", "nameOrPlace", "place"] as const;

export interface Matching {
  /** `id` is for two versions on one base. */
  by: "id" | (typeof MATCHES)[number];
  /** In metres. */
  radius: number;
  withRejected?: boolean;
}

/** An added point has no `before`, and a missing one no `after`. */
export interface Difference {
  before: Mark | null;
  after: Mark | null;
  offset: Offset | null;
}

export interface Comparison {
  /** What the marks' numbers are in. */
  reading: Reading;
  differences: Difference[];
  notes: Note[];
}

const POINT = SHAPES.indexOf("point");
const NAMES_QUOTED = 5;

/** The earlier side's system, since a design's north is the one that counts; but a grid rather than degrees. */
export function readingOfBoth(before: Reading, after: Reading): Reading {
  const { system, geographic } =
    !before.system || (before.geographic && after.system && !after.geographic) ? after : before;
  return { system, geographic };
}

function commonReading(before: Side, after: Side, notes: Note[]): { reading: Reading; columns: [Columns, Columns] } {
  const reading = readingOfBoth(before, after);
  const columns: [Columns, Columns] = [before.table, after.table];
  if (!before.system || !after.system) {
    const { system } = reading;
    if (before.geographic !== after.geographic) throw new Refusal("compareNotPlaced");
    if (system) notes.push({ code: "compareAsWritten", level: "warning", params: { system: system.name } });
    else notes.push({ code: "compareInMetres", level: "info" });
    return { reading, columns };
  }
  const moving = reading.system === before.system ? 1 : 0;
  const [from, to] = moving === 0 ? [before.system, after.system] : [after.system, before.system];
  const transform = createTransform(from, to);
  if (!transform.identity) {
    columns[moving] = transform.columns(columns[moving]);
    notes.push({ code: "compareConverted", level: "info", params: { from: from.name, to: to.name } });
  }
  notes.push(...transform.remarks);
  return { reading, columns };
}

type LeftOut = Record<"compareRejected" | "compareNotPoints" | "compareOutside", number>;

function marksOf(
  table: FeatureTable,
  { north, east, height }: Columns,
  leftOut: LeftOut,
  withRejected = false,
): Mark[] {
  const [nameAt, marks] = [bulkReader(table.names), [] as Mark[]];
  const rejected = withRejected ? new Set<number>() : rejectedRows(table);
  for (let row = 0; row < table.count; row++) {
    const at = table.vertexStarts[row]!;
    if (table.shapes[row] !== POINT || table.vertexStarts[row + 1] !== at + 1) leftOut.compareNotPoints++;
    else if (rejected.has(row)) leftOut.compareRejected++;
    else if (Number.isNaN(north[at])) leftOut.compareOutside++;
    else {
      const level = Number.isNaN(height[at]) ? null : height[at]!;
      marks.push({ row, id: table.ids[row]!, name: nameAt(row), north: north[at]!, east: east[at]!, height: level });
    }
  }
  return marks;
}

function unpaired(pairs: Pairs, before: Mark[], after: Mark[]): [Mark[], Mark[]] {
  const chosen = new Set(pairs.values());
  return [before.filter((mark) => !chosen.has(mark)), after.filter((mark) => !pairs.has(mark))];
}

/** Each difference is `after` less `before`. It throws a `Refusal` where the two have no common system. */
export function compare(before: Side, after: Side, { by, radius, withRejected }: Matching): Comparison {
  const notes: Note[] = [];
  const count = (code: string, number: number, level: Note["level"] = "info", more = {}) =>
    number > 0 && notes.push({ code, level, params: { number, ...more } });
  const { reading, columns } = commonReading(before, after, notes);
  const gauge = gaugeOf(reading);
  const leftOut: LeftOut = { compareRejected: 0, compareNotPoints: 0, compareOutside: 0 };
  const earlier = marksOf(before.table, columns[0], leftOut, withRejected);
  const later = marksOf(after.table, columns[1], leftOut, withRejected);
  for (const [code, number] of Object.entries(leftOut))
    count(code, number, code === "compareOutside" ? "warning" : "info");

  const byName = by === "name" || by === "nameOrPlace";
  const pairs: Pairs = by === "id" ? pairById(earlier, later) : byName ? pairByName(earlier, later, gauge) : new Map();
  if (byName) {
    const repeated = repeatedNames(pairs, [earlier, later]);
    const names = repeated.slice(0, NAMES_QUOTED).map(quoted).join(", ") + (repeated.length > NAMES_QUOTED ? "…" : "");
    count("compareRepeatedNames", repeated.length, "warning", { names });
  }
  if (by === "name")
    count("compareUnnamed", [...earlier, ...later].filter(({ name }) => name === "").length, "warning");
  if (by === "nameOrPlace" || by === "place") {
    const near = pairByPlace(...unpaired(pairs, earlier, later), gauge, radius);
    for (const [mark, other] of near) pairs.set(mark, other);
    if (byName) count("compareByPlace", near.size);
  }

  const differences = later.map((mark): Difference => {
    const other = pairs.get(mark) ?? null;
    return { before: other, after: mark, offset: other && gauge.offset(other, mark) };
  });
  count("compareNoHeight", differences.filter(({ offset }) => offset?.height === null).length);
  for (const mark of unpaired(pairs, earlier, [])[0]) differences.push({ before: mark, after: null, offset: null });
  return { reading, differences, notes };
}
