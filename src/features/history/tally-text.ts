import type { TFunction } from "i18next";
import type { Tally } from "#core/contract/schemas/layers.ts";
import type { Revision } from "#core/survey/editing/merge.ts";

export function tallyOf(revisions: Revision[]): Tally {
  const tally = { added: 0, changed: 0, deleted: 0 };
  for (const { before, feature } of revisions) tally[!before ? "added" : feature ? "changed" : "deleted"]++;
  return tally;
}

export function tallyText(t: TFunction, tally: Tally): string {
  const kinds = (["added", "changed", "deleted"] as const).filter((kind) => tally[kind] > 0);
  return kinds.map((kind) => t(`editing.tally.${kind}`, { count: tally[kind] })).join(t("common.comma"));
}
