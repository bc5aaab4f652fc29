import { featureAt } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import { type Decision, DECISION_WORDS, decisionColumnsOf, withChecks } from "./decisions.ts";
import type { Verdict } from "./verdict.ts";

type Language = keyof typeof DECISION_WORDS;

/** The columns that decisions go into. One of that name which holds something else is left to its owner. */
export function decisionColumnNames(table: FeatureTable, language: Language) {
  const { decision, reason } = decisionColumnsOf(table);
  const spellings = [DECISION_WORDS[language], ...Object.values(DECISION_WORDS)];
  const isFree = (name: string) => !table.attributes.some((column) => column.name === name);
  return {
    decision: decision?.name ?? spellings.map(({ column }) => column).find(isFree) ?? spellings[0]!.column,
    reason: reason?.name ?? DECISION_WORDS[language].reasonColumn,
  };
}

/** Null takes a decision back. */
export function decide(
  { job: { table }, checks }: Verdict,
  rows: Iterable<number>,
  decision: Decision | null,
  reasonFor: (row: number) => string,
  language: Language,
): Change[] {
  const names = decisionColumnNames(table, language);
  const found = checks.map(({ check, findings }) => ({ check, rows: new Set(findings.map(({ row }) => row)) }));
  function cellFor(row: number): string {
    const word = decision ? DECISION_WORDS[language][decision] : "";
    const failed = found.flatMap(({ check, rows: theirs }) => (theirs.has(row) ? check : []));
    return decision === "accepted" ? withChecks(word, failed) : word;
  }
  return Array.from(rows, (row) => {
    const feature = featureAt(table, row);
    const attributes = {
      ...feature.attributes,
      [names.decision]: cellFor(row),
      [names.reason]: decision ? reasonFor(row) : "",
    };
    return { id: feature.id, feature: { ...feature, attributes } };
  });
}
