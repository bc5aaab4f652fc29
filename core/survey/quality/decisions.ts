import { takeRows } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { qualityColumnsOf } from "./headings.ts";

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

export function decisionColumnsOf(table: FeatureTable) {
  const columns = qualityColumnsOf(table);
  const [decision, reason] = (["decision", "reason"] as const).map(
    (wanted) => columns.find(({ quantity }) => quantity === wanted)?.column,
  );
  return { decision, reason };
}

/** By row. */
export function decisionsOf(table: FeatureTable): Map<number, Decision> {
  const decisions = new Map<number, Decision>();
  const values = decisionColumnsOf(table).decision?.values;
  if (!values) return decisions;
  const cellAt = bulkReader(values);
  for (let row = 0; row < table.count; row++) {
    const decision = values.offsets[row] !== values.offsets[row + 1] && DECISIONS.get(cellAt(row).trim().toLowerCase());
    if (decision) decisions.set(row, decision);
  }
  return decisions;
}

export function rejectedRows(table: FeatureTable): Set<number> {
  return new Set([...decisionsOf(table)].flatMap(([row, decision]) => (decision === "rejected" ? row : [])));
}

/** The very table, where none is rejected. */
export function withoutRejected(table: FeatureTable): FeatureTable {
  const rejected = rejectedRows(table);
  if (rejected.size === 0) return table;
  const rows = new Uint32Array(table.count).map((_, row) => row).filter((row) => !rejected.has(row));
  return takeRows(table, rows);
}
