import { type CodeRule, type CodeSet, PLAIN_COLOUR } from "#core/survey/codes/code-set.ts";

/** The set that is being edited. */
export interface Draft {
  set: CodeSet;
  change: (change: (now: CodeSet) => Partial<CodeSet>) => void;
}

export function withNewRule(
  { rules }: CodeSet,
  code: string,
  geometry: CodeRule["geometry"] = "point",
): Partial<CodeSet> {
  return {
    rules: [{ code, aliases: [], description: "", layer: "", geometry, symbol: null, colour: PLAIN_COLOUR }, ...rules],
  };
}

export function withAlias({ rules }: CodeSet, code: string, alias: string): Partial<CodeSet> {
  return { rules: rules.map((rule) => (rule.code === code ? { ...rule, aliases: [...rule.aliases, alias] } : rule)) };
}
