const NUMBER = String.raw`[-+−]?(?:\d+(?:[.,]\d*)?|[.,]\d+)`;
const WHOLE_NUMBER = new RegExp(`^${NUMBER}$`);
const COMPARISON = new RegExp(String.raw`^(<=|>=|<|>|≤|≥)\s*(${NUMBER})$`);
const RANGE = new RegExp(String.raw`^(${NUMBER})\s*\.\.\s*(${NUMBER})$`);

/** NaN unless the whole text is a plain number, with a decimal point or comma. */
export function numberIn(text: string): number {
  return WHOLE_NUMBER.test(text) ? Number(text.replace(",", ".").replace("−", "-")) : NaN;
}

export type Condition =
  | { kind: "number"; holds: (value: number) => boolean }
  | { kind: "text"; holds: (text: string) => boolean };

export function containing(sought: string): (text: string) => boolean {
  const folded = sought.toLowerCase();
  return (text) => text.toLowerCase().includes(folded);
}

/**
 * Reads what a user typed under a column. In a text column `=1` does not match `001`, because names are text.
 * A bare `=` finds empty cells.
 */
export function parseCondition(typed: string, numericColumn: boolean): Condition {
  const condition = typed.trim();

  const range = RANGE.exec(condition);
  if (range) {
    const ends = [numberIn(range[1]!), numberIn(range[2]!)];
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    return { kind: "number", holds: (value) => value >= low && value <= high };
  }

  const comparison = COMPARISON.exec(condition);
  if (comparison) {
    const limit = numberIn(comparison[2]!);
    const below = /[<≤]/.test(comparison[1]!);
    const inclusive = /[=≤≥]/.test(comparison[1]!);
    return { kind: "number", holds: (value) => (value === limit ? inclusive : below ? value < limit : value > limit) };
  }

  if (condition.startsWith("=")) {
    const wanted = condition.slice(1).trim().toLowerCase();
    const number = numberIn(wanted);
    if (numericColumn && wanted !== "") return { kind: "number", holds: (value) => value === number };
    return { kind: "text", holds: (text) => text.toLowerCase() === wanted };
  }

  return { kind: "text", holds: containing(numericColumn ? condition.replace(",", ".") : condition) };
}
