const NUMBER = String.raw`[-+−]?(?:\d+(?:[.,]\d*)?|[.,]\d+)`;
const WHOLE_NUMBER = new RegExp(`^${NUMBER}$`);
const COMPARISON = new RegExp(String.raw`^(<=|>=|<|>|≤|≥)\s*(${NUMBER})$`);
const RANGE = new RegExp(String.raw`^(${NUMBER})\s*\.\.\s*(${NUMBER})$`);
/** Between two clauses. A comma before a digit is a decimal mark. */
const AND = /(?<=\d)(?:\s*[,;]?\s*(?=[<>≤≥])|[,;]\s+)/;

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

function comparing(clause: string): ((value: number) => boolean) | null {
  const range = RANGE.exec(clause);
  if (range) {
    const ends = [numberIn(range[1]!), numberIn(range[2]!)];
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    return (value) => value >= low && value <= high;
  }
  const comparison = COMPARISON.exec(clause);
  if (!comparison) return null;
  const limit = numberIn(comparison[2]!);
  const below = /[<≤]/.test(comparison[1]!);
  const inclusive = /[=≤≥]/.test(comparison[1]!);
  return (value) => (value === limit ? inclusive : below ? value < limit : value > limit);
}

/**
 * Reads what a user typed under a column. In a text column `=1` does not match `001`, because names are text.
 * A bare `=` finds empty cells. Null for text that can match no number, in a column of numbers.
 */
export function parseCondition(typed: string, numericColumn: boolean): Condition | null {
  const condition = typed.normalize("NFKC").trim();
  const clauses = condition.split(AND).map(comparing);
  if (clauses.every((clause) => clause !== null))
    return { kind: "number", holds: (value) => clauses.every((clause) => clause(value)) };

  const exact = condition.startsWith("=");
  const wanted = (exact ? typed.trim().slice(1) : typed).trim().toLowerCase();
  if (!numericColumn || wanted === "")
    return { kind: "text", holds: exact ? (text) => text.toLowerCase() === wanted : containing(wanted) };

  const digits = wanted.normalize("NFKC").replace(",", ".").replace("−", "-");
  const number = numberIn(digits);
  if (Number.isNaN(number) && digits !== "-") return null;
  if (exact) return { kind: "number", holds: (value) => value === number };
  // The table pads 1.5 to 1.500, which must find it.
  return { kind: "text", holds: (text) => text.includes(digits) || (text !== "" && Number(text) === number) };
}
