import type { Difference } from "./compare.ts";
import { isBeyond, type Limits, sharesOf } from "./gauge.ts";

/** In the order that they are listed in. */
export const OUTCOMES = ["beyond", "missing", "added", "within"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export type Judged = Record<Outcome, Difference[]>;

function outcomeOf({ after, offset }: Difference, limits: Limits): Outcome {
  if (!offset) return after ? "added" : "missing";
  return isBeyond(offset, limits) ? "beyond" : "within";
}

/** Worst first: by the larger of the horizontal and the vertical difference, each against its own tolerance. */
export function judge(differences: Difference[], limits: Limits): Judged {
  const shares = Float64Array.from(differences, ({ offset }) => (offset ? Math.max(...sharesOf(offset, limits)) : 0));
  const order = Array.from(differences.keys()).sort((a, b) => shares[b]! - shares[a]!);
  const judged: Judged = { beyond: [], missing: [], added: [], within: [] };
  for (const at of order) judged[outcomeOf(differences[at]!, limits)].push(differences[at]!);
  return judged;
}
