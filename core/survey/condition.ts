import type { ColumnType } from "./columns.ts";
import { readDate } from "./table/dates.ts";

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

/** A year, a month or a day, as the start of an ISO date. */
function periodOf(typed: string): string | null {
  const read = readDate(typed);
  if ("value" in read) return read.value.slice(0, 10);
  return /^\d{4}(-\d\d)?$/.test(typed.trim()) ? typed.trim() : null;
}

/** Either end of a range may be left open. A cell's time of day is passed over. */
function comparingDates(clause: string): ((date: string) => boolean) | null {
  const ends = clause.split("..");
  if (ends.length === 2) {
    const [from, to] = ends.map((end) => (end.trim() === "" ? "" : periodOf(end))) as [string | null, string | null];
    if (from === null || to === null) return null;
    const [low, high] = to !== "" && from.slice(0, to.length) > to ? [to, from] : [from, to];
    return (date) => date >= low && date.slice(0, high.length) <= high;
  }
  const [, sign = "", rest = ""] = /^([<>]=?|[≤≥=]?)(.*)$/s.exec(clause)!;
  const period = periodOf(rest);
  if (period === null) return null;
  return (date) =>
    date.startsWith(period) ? sign !== "<" && sign !== ">" : (date < period ? /[<≤]/ : /[>≥]/).test(sign);
}

function dateCondition(condition: string): Condition | null {
  const clauses = condition.split(/(?<=\S)[\s,;]*(?=[<>≤≥])/).map(comparingDates);
  if (!clauses.every((clause) => clause !== null)) return null;
  return { kind: "text", holds: (date) => date !== "" && clauses.every((clause) => clause(date)) };
}

/**
 * Reads what a user typed under a column. In a text column `=1` does not match `001`, because names are text.
 * A bare `=` finds empty cells. Null for text that can match nothing in a column of numbers or dates.
 */
export function parseCondition(typed: string, type: ColumnType): Condition | null {
  const condition = typed.normalize("NFKC").trim();
  if (type === "date" && condition !== "" && condition !== "=") return dateCondition(condition);
  const clauses = condition.split(AND).map(comparing);
  if (clauses.every((clause) => clause !== null))
    return { kind: "number", holds: (value) => clauses.every((clause) => clause(value)) };

  const exact = condition.startsWith("=");
  const wanted = (exact ? typed.trim().slice(1) : typed).trim().toLowerCase();
  if (type !== "number" || wanted === "")
    return { kind: "text", holds: exact ? (text) => text.toLowerCase() === wanted : containing(wanted) };

  const digits = wanted.normalize("NFKC").replace(",", ".").replace("−", "-");
  const number = numberIn(digits);
  if (Number.isNaN(number) && digits !== "-") return null;
  if (exact) return { kind: "number", holds: (value) => value === number };
  // The table pads 1.5 to 1.500, which must find it.
  return { kind: "text", holds: (text) => text.includes(digits) || (text !== "" && Number(text) === number) };
}
