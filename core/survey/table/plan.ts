import type { Space } from "#core/survey/drawing/space.ts";
import { legBetween } from "#core/survey/drawing/space.ts";
import { boundsOf, featureAt } from "#core/survey/feature-table.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import { bulkOf } from "#core/survey/strays.ts";
import type { CellProblem } from "./read-cell.ts";
import { cellText, type Field, type Setting, withAdded, withCell } from "./write-cell.ts";

export const MOST_CHANGED = 100_000;

export interface Fault {
  row: number;
  field: Field;
  typed: string;
  problem: CellProblem;
}

/** An edit of cells, worked out whole before anything is stored. One with a fault is not to be applied at all. */
export interface Plan {
  changed: { row: number; feature: Feature }[];
  /** Points without their ids. */
  added: Feature[];
  /** The first of `faultCount`. */
  fault: Fault | null;
  faultCount: number;
  tooMany: boolean;
}

/** Tries one cell. `typed` is what a fault quotes. */
export type Write = (field: Field, typed: string, change: (feature: Feature) => Feature | CellProblem) => void;

const BLANK: Feature = {
  id: 0,
  shape: "point",
  name: "",
  code: "",
  attributes: {},
  vertices: [{ north: NaN, east: NaN, height: null }],
};

/** A row from `table.count` on is a new point. */
export function planRows(
  table: FeatureTable,
  rows: Iterable<number>,
  edit: (write: Write, feature: Feature, nth: number) => void,
): Plan {
  const plan: Plan = { changed: [], added: [], fault: null, faultCount: 0, tooMany: false };
  let nth = 0;
  for (const row of rows) {
    const before = row < table.count ? featureAt(table, row) : BLANK;
    let feature = before;
    const write: Write = (field, typed, change) => {
      const result = change(feature);
      if (typeof result !== "string") return void (feature = result);
      plan.fault ??= { row, field, typed, problem: result };
      plan.faultCount++;
    };
    edit(write, before, nth++);
    if (feature === before) continue;
    if (plan.changed.length + plan.added.length === MOST_CHANGED) return { ...plan, tooMany: true };
    if (before === BLANK) plan.added.push(feature);
    else plan.changed.push({ row, feature });
  }
  return plan;
}

export function planSet(table: FeatureTable, rows: Iterable<number>, fields: Field[], typed: string, setting: Setting) {
  return planRows(table, rows, (write) => {
    for (const field of fields) write(field, typed, (feature) => withCell(feature, field, typed, setting));
  });
}

/** `amount` has a decimal point. */
export function planAdd(table: FeatureTable, rows: Iterable<number>, field: Field, amount: string, setting: Setting) {
  return planRows(table, rows, (write, before) =>
    write(field, cellText(before, field.key, setting.space), (feature) => withAdded(feature, field, amount, setting)),
  );
}

export interface Replacement {
  find: string;
  replace: string;
  matchCase: boolean;
  wholeCell: boolean;
}

/** Both texts are taken to the letter. Finding nothing in the whole cell fills the empty ones. */
export function planReplace(
  table: FeatureTable,
  rows: Iterable<number>,
  fields: Field[],
  { find, replace, matchCase, wholeCell }: Replacement,
  setting: Setting,
): Plan {
  const literal = find.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern = new RegExp(wholeCell || find === "" ? `^${literal}$` : literal, matchCase ? "gu" : "giu");
  return planRows(table, rows, (write, before) => {
    for (const field of fields) {
      const typed = cellText(before, field.key, setting.space).replace(pattern, () => replace);
      write(field, typed, (feature) => withCell(feature, field, typed, setting));
    }
  });
}

/** In metres or feet. Around a lone point, or a tiny site, a slip of a hundred is still told. */
const LEAST_FAR = 90;

/** The points that a plan puts further from the layer's others than half the site's width, and how far the worst. */
export function thrownFar(table: FeatureTable, { changed, added }: Plan, space: Space) {
  const moved = [
    ...changed.map(({ row, feature }) => ({ from: table.vertexStarts[row]!, feature })),
    ...added.map((feature) => ({ from: -1, feature })),
  ].filter(
    ({ from, feature: { vertices } }) =>
      vertices[0]!.north !== table.north[from] || vertices[0]!.east !== table.east[from],
  );
  const site = moved.length > 0 && boundsOf(bulkOf(table, space.geographic ? "geographic" : "grid"));
  if (!site) return null;
  const [west, south, east, north] = site;
  const limit = Math.max(legBetween(space, { north: south, east: west }, { north, east }).distance / 2, LEAST_FAR);

  let [count, distance, name] = [0, 0, ""];
  for (const { from, feature } of moved) {
    const to = feature.vertices[0]!;
    const nearest = {
      north: Math.min(Math.max(to.north, south), north),
      east: Math.min(Math.max(to.east, west), east),
    };
    const beyond = legBetween(space, nearest, to).distance;
    const step =
      from < 0 ? beyond : legBetween(space, { north: table.north[from]!, east: table.east[from]! }, to).distance;
    if (Math.min(beyond, step) <= limit) continue;
    count++;
    if (step > distance) [distance, name] = [step, feature.name];
  }
  return count > 0 ? { count, distance, name } : null;
}
