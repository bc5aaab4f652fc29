import { takeRows } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { bulkReader, textAt, type TextColumn } from "#core/survey/text-column.ts";
import { qualityColumnsOf, type Quantity } from "./headings.ts";

export type Decision = "accepted" | "rejected";

/**
 * A decision is two ordinary cells, so it has history and undo, merges like any edit, and survives an export and a new
 * import. It is written in its author's language, and read in any.
 */
export const DECISION_WORDS = {
  "en-US": { column: "QC", reasonColumn: "QC reason", accepted: "accepted", rejected: "rejected" },
  "zh-CN": { column: "质检", reasonColumn: "质检原因", accepted: "接受", rejected: "剔除" },
  "ru-RU": { column: "Проверка", reasonColumn: "Причина проверки", accepted: "принята", rejected: "отклонена" },
} as const;

const DECISIONS = new Map<string, Decision>(
  Object.values(DECISION_WORDS).flatMap(({ accepted, rejected }) => [
    [accepted, "accepted"],
    [rejected, "rejected"],
  ]),
);

/** An acceptance lists the checks that it was given for, as in `accepted [pdop, age]`. A bare one is for all. */
const CHECK_LIST = /\[([^[\]]*)\]$/;
export const withChecks = (word: string, checks: string[]): string => `${word} [${checks.join(", ")}]`;

function decisionsIn(values: TextColumn): Map<number, Decision> {
  const [decisions, cellAt] = [new Map<number, Decision>(), bulkReader(values)];
  for (let row = 0; row < values.offsets.length - 1; row++) {
    const decision =
      values.offsets[row] !== values.offsets[row + 1] &&
      DECISIONS.get(cellAt(row).split("[", 1)[0]!.trim().toLowerCase());
    if (decision) decisions.set(row, decision);
  }
  return decisions;
}

/** A file's own "QC" column, with values and no decision among them, is not ours. */
export function decisionColumnsOf(table: FeatureTable) {
  const named = (wanted: Quantity) =>
    qualityColumnsOf(table).flatMap(({ quantity, column }) => (quantity === wanted ? column : []));
  const candidates = named("decision");
  const decision =
    candidates.find(({ values }) => decisionsIn(values).size > 0) ??
    candidates.find(({ values }) => values.bytes.length === 0);
  return { decision, reason: named("reason").at(0) };
}

/** By row. */
export function decisionsOf(table: FeatureTable): Map<number, Decision> {
  const values = decisionColumnsOf(table).decision?.values;
  return values ? decisionsIn(values) : new Map();
}

/** Whether a point's acceptance covers a check. A fault that comes to light later needs a decision of its own. */
export function acceptanceTest(table: FeatureTable, decisions: Map<number, Decision>) {
  const values = decisions.size > 0 ? decisionColumnsOf(table).decision!.values : null;
  return (row: number, check: string): boolean =>
    decisions.get(row) === "accepted" &&
    (CHECK_LIST.exec(textAt(values!, row).trim())?.[1]!
      .split(/[\s,]+/)
      .includes(check) ??
      true);
}

const knownRejected = new WeakMap<FeatureTable, Set<number>>();

export function rejectedRows(table: FeatureTable): Set<number> {
  const rows = () => [...decisionsOf(table)].flatMap(([row, decision]) => (decision === "rejected" ? row : []));
  return knownRejected.get(table) ?? knownRejected.set(table, new Set(rows())).get(table)!;
}

/** The very table, where none is rejected. */
export function withoutRejected(table: FeatureTable): FeatureTable {
  const rejected = rejectedRows(table);
  if (rejected.size === 0) return table;
  const rows = new Uint32Array(table.count).map((_, row) => row).filter((row) => !rejected.has(row));
  return takeRows(table, rows);
}
