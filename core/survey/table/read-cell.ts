import type { Column } from "#core/survey/columns.ts";
import { type DateProblem, type DayOrder, dayOrderOf, readDate } from "./dates.ts";

export type CellProblem =
  | DateProblem
  | "notNumber"
  | "commaUnclear"
  | "notChoice"
  | "otherUnit"
  | "notAngle"
  | "otherAxis"
  | "beyondGlobe"
  | "needsCoordinate"
  | "noOnePosition"
  | "heightsVary";

export type Reading = { value: string } | { problem: CellProblem };

/** What settles a spelling that could be read two ways. */
export interface Spelling {
  /** 12,345 is never twelve thousand. */
  decimalComma: boolean;
  dayOrder?: DayOrder;
}

const SURELY_DECIMAL_COMMA = /^\s*[-+−]?(?:\d+,(?:\d\d?|\d{4,})|(?:0|\d{4,}),\d+)\s*$/;

/** Cells from one source are spelt alike, so those that are plain settle the others. */
export function spellingOf(texts: string[], decimalComma: boolean): Spelling {
  return {
    decimalComma: decimalComma || texts.some((text) => SURELY_DECIMAL_COMMA.test(text)),
    dayOrder: dayOrderOf(texts),
  };
}

const GROUPED = /^-?[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*(?!\1)(?=(?:[.,]\d*)?$)/;

/** With a decimal point and the digits that were typed. */
export function readNumber(typed: string, { decimalComma }: Spelling): Reading {
  // NFKC would make 10² into 102.
  const text = typed
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(/。/g, ".")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^\+(?!-)/, "");
  const lone = /^-?\d+[.,]\d+$/.test(text);
  const [grouped = "", mark = ""] = GROUPED.exec(text) ?? [];
  if (lone && mark === "," && !decimalComma) return { problem: "commaUnclear" };
  const ungrouped = lone || !grouped ? text : grouped.replaceAll(mark, "") + text.slice(grouped.length);
  const [, sign, whole, fraction, exponent = ""] = /^(-?)(\d*)(?:[.,](\d*))?(e[-+]?\d+)?$/i.exec(ungrouped) ?? [];
  const value = `${sign}${whole || 0}${fraction ? `.${fraction}` : ""}${exponent.toLowerCase()}`;
  return (whole || fraction) && Number.isFinite(Number(value)) ? { value } : { problem: "notNumber" };
}

const folded = (text: string) => text.normalize("NFKC").trim().toLowerCase();

/** What is stored for a text typed into a column. Any cell may be emptied. */
export function readCell(typed: string, { type, choices = [] }: Omit<Column, "name">, spelling: Spelling): Reading {
  if (typed.trim() === "") return { value: "" };
  if (type === "number") return readNumber(typed, spelling);
  if (type === "date") return readDate(typed, spelling.dayOrder);
  if (type !== "choice") return { value: typed.trim() };
  const value = choices.includes(typed) ? typed : choices.find((choice) => folded(choice) === folded(typed));
  return value === undefined ? { problem: "notChoice" } : { value };
}
