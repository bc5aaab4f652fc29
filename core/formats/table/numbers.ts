import { parseAngle } from "#core/geodesy/angles.ts";

type Mark = "." | ",";

/** What each mark means where the digits cannot tell, as in 21,500. */
export type MarkMeanings = Record<Mark, "decimal" | "thousands" | "unclear">;

const EITHER_IS_DECIMAL: MarkMeanings = { ".": "decimal", ",": "decimal" };
const MOST_DECIMALS = 20;
/** Nothing on Earth is this far from an origin in any unit, and doubles still hold millimetres here. */
const LARGEST = 1e12;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

export const NO_VALUE = /^(?:|-+|[—–?]|#?n\/?a|nan|null|none|#н\/д|<null>|нет|无)$/i;

const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;
const UNGROUPED = /^([+-]?\d*)(?:([.,])(\d*))?(?:e([+-]?\d{1,3}))?$/i;
const GROUPED = /^([+-]?[1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d*))?$/;

const WITH_UNIT = /(?<=\d[.,]\d+) ?(m|м|米|ft|ftUS|usft|sft|ift|')$/i;

/** The unit in "21.500 m", or the foot mark in 21.500'. */
export function unitSuffixOf(cell: string): string | undefined {
  return WITH_UNIT.exec(cell)?.[1];
}

/** Full-width digits, no-break spaces and typographic minus signs become plain ones. */
function plain(cell: string): string {
  return cell.normalize("NFKC").replace(/^[−–‐] ?/, "-");
}

/** Reads numbers, leaving the count of decimal places in `decimals`: a pair per call would cost too much. */
export class NumberReader {
  decimals = 0;
  private readonly markCode: number;

  /** `unit` is the suffix that the numbers may carry. Any other would be another unit, and is not read. */
  constructor(
    private readonly meanings: MarkMeanings = EITHER_IS_DECIMAL,
    private readonly unit?: string,
  ) {
    this.markCode = meanings["."] === "decimal" ? 46 : meanings[","] === "decimal" ? 44 : -1;
  }

  /** NaN when the cell is not a number. */
  read(cell: string): number {
    const negative = cell.charCodeAt(0) === 45;
    let digits = 0;
    let whole = 0;
    let markAt = -1;
    for (let i = negative ? 1 : 0; i < cell.length; i++) {
      const code = cell.charCodeAt(i);
      if (code >= 48 && code <= 57) {
        whole = whole * 10 + (code - 48);
        digits++;
      } else if (code === this.markCode && markAt < 0) markAt = digits;
      else return this.readAnySpelling(cell);
    }
    if (digits === 0) return NaN;
    if (digits > 15) return this.readAnySpelling(cell);
    // Both operands are exact up to 15 digits, so the quotient is correctly rounded.
    this.decimals = markAt < 0 ? 0 : digits - markAt;
    const value = whole / POWERS_OF_TEN[this.decimals]!;
    return value >= LARGEST ? NaN : negative ? -value : value;
  }

  private readAnySpelling(cell: string): number {
    if (isRoundedBySpreadsheet(cell)) return NaN;
    const text = plain(this.unit && cell.endsWith(this.unit) ? cell.slice(0, -this.unit.length).trimEnd() : cell);
    const loneMark = AMBIGUOUS.exec(text)?.[1] as Mark | undefined;
    const meaning = loneMark && this.meanings[loneMark];
    if (meaning === "unclear") return NaN;

    const ungrouped = meaning === "thousands" ? null : UNGROUPED.exec(text);
    if (ungrouped) return this.compose(ungrouped[1]!, ungrouped[3], ungrouped[4]);
    const grouped = GROUPED.exec(text);
    return grouped ? this.compose(grouped[1]!.replaceAll(grouped[2]!, ""), grouped[4]) : NaN;
  }

  private compose(whole: string, fraction = "", exponent = "0"): number {
    const value = Number(`${whole}.${fraction}e${exponent}`);
    this.decimals = Math.min(Math.max(fraction.length - Number(exponent), 0), MOST_DECIMALS);
    return Math.abs(value) < LARGEST ? value : NaN;
  }
}

/** Excel saves a number as its cell shows it, so in a narrow column 38528400.125 becomes 3.85E+07. */
export function isRoundedBySpreadsheet(cell: string): boolean {
  const [, fraction = "", exponent] = /^-?\d(?:[.,](\d+))?E\+(\d\d)$/.exec(cell) ?? [];
  return Number(exponent) > fraction.length;
}

const anyNumbers = new NumberReader();

function withoutUnit(cell: string): string {
  return cell.length > 40 ? cell : cell.replace(WITH_UNIT, "");
}

/** For detection, before the decimal mark is known. */
export function roughNumber(cell = ""): number {
  return anyNumbers.read(withoutUnit(cell));
}

export function hasFraction(cell: string): boolean {
  return !Number.isNaN(roughNumber(cell)) && anyNumbers.decimals > 0;
}

/** `N1` and `12W` are names, and 12:30:05 a time, so it takes a degree sign, a hemisphere or fine seconds. */
export function isMarkedAngle(cell = ""): boolean {
  return (
    /[°º˚度]|^-?\d+:\d+:\d+[.,]\d{4}|\d[.,]\d+["″ ]*[NSEW]$|^[NSEW] ?[\d ]+[.,]\d{4}/.test(cell) &&
    !Number.isNaN(parseAngle(cell, "degrees"))
  );
}

export function isMeasure(cell: string | undefined): boolean {
  return !Number.isNaN(roughNumber(cell)) || isMarkedAngle(cell) || isRoundedBySpreadsheet(cell ?? "");
}

export function hasAmbiguousMark(cell: string): boolean {
  return AMBIGUOUS.test(plain(cell));
}

export interface DetectedMarks {
  decimalMark: Mark;
  meanings: MarkMeanings;
  /** A cell such as 21,500, when nothing in the file tells what its comma means. */
  doubtful?: string;
}

/** Learns from the cells whose digits do tell, such as 21,5 or 3,375,600. */
export function detectMarks(cells: string[], given?: Mark): DetectedMarks {
  const seen = { ".": { decimal: 0, thousands: 0, lone: 0 }, ",": { decimal: 0, thousands: 0, lone: 0 } };
  const count = (mark: string | undefined, use: "decimal" | "thousands" | "lone") => {
    if (mark === "." || mark === ",") seen[mark][use]++;
  };
  for (const text of cells.map((cell) => plain(withoutUnit(cell)))) {
    const [lone, ungrouped, grouped] = [AMBIGUOUS, UNGROUPED, GROUPED].map((spelling) => spelling.exec(text));
    if (lone) count(lone[1], "lone");
    else if (ungrouped) count(ungrouped[2], "decimal");
    else if (grouped) {
      count(grouped[2], "thousands");
      count(grouped[3], "decimal");
    }
  }

  const lean = seen[","].decimal + seen["."].thousands - seen["."].decimal - seen[","].thousands;
  const onlyLoneCommas = lean === 0 && seen[","].lone > seen["."].lone;
  const decimalMark = given ?? (lean > 0 || onlyLoneCommas ? "," : ".");
  const otherMark = decimalMark === "." ? "," : ".";
  const [own, other] = [seen[decimalMark], seen[otherMark]];

  const meanings: MarkMeanings = { ...EITHER_IS_DECIMAL, [otherMark]: "unclear" };
  if (other.decimal > 0 && other.thousands === 0) meanings[otherMark] = "decimal";
  else if (other.decimal === 0 && (other.thousands > 0 || (given && other.lone > 0 && own.decimal + own.lone === 0)))
    meanings[otherMark] = "thousands";
  return { decimalMark, meanings, doubtful: !given && onlyLoneCommas ? cells.find(hasAmbiguousMark) : undefined };
}
