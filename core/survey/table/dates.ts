export type DayOrder = "dayFirst" | "monthFirst";
export type DateProblem = "notDate" | "noSuchDay" | "dateUnclear" | "shortYear";

const MONTHS = [
  "jan(uary)?|янв(ар[ья])?",
  "feb(ruary)?|фев(р(ал[ья])?)?",
  "mar(ch)?|мар(та?)?",
  "apr(il)?|апр(ел[ья])?",
  "may|ма[йя]",
  "june?|июн[ья]?",
  "july?|июл[ья]?",
  "aug(ust)?|авг(уста?)?",
  "sep(t(ember)?)?|сен(т(ябр[ья])?)?",
  "oct(ober)?|окт(ябр[ья])?",
  "nov(ember)?|ноя(б(р[ья])?)?",
  "dec(ember)?|дек(абр[ья])?",
].map((names) => new RegExp(`^(${names})$`));

const TIME = /(?:t|,? |(?<=日))(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?([ap]m)? ?(z|[+-]\d\d:?\d\d)?$/;
const YEAR_FIRST = /^(\d{4}) ?[-/.年 ] ?(\d\d?) ?[-/.月 ] ?(\d\d?) ?[日号]?$|^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/., ]) ?(\d\d?)\2 ?(\d{4}|\d\d?)$/;
const DAY_MONTH = /^(?<day>\d\d?)(?:st|nd|rd|th)?[-/. ]*(?<month>\p{L}+)[-/., ]*(?<year>\d{4}|\d\d)$/u;
const MONTH_DAY = /^(?<month>\p{L}+)[-/. ]*(?<day>\d\d?)(?:st|nd|rd|th)?[-/., ]+(?<year>\d{4}|\d\d)$/u;

const plain = (typed: string): string =>
  typed.normalize("NFKC").toLowerCase().replace(/[−–—]/g, "-").replace(/。/g, ".").replace(/\s+/g, " ").trim();
const padded = (value: number | string) => String(value).padStart(2, "0");

function partsOf(text: string, order?: DayOrder): [year: string, month: number, day: number] | DateProblem {
  const [year, month, day] = YEAR_FIRST.exec(text)?.slice(1).filter(Boolean) ?? [];
  if (year) return [year, Number(month), Number(day)];

  const named = (DAY_MONTH.exec(text) ?? MONTH_DAY.exec(text))?.groups;
  if (named) {
    const number = MONTHS.findIndex((names) => names.test(named.month!)) + 1;
    return number === 0 ? "notDate" : [named.year!, number, Number(named.day)];
  }

  const [, first, mark, second, last] = YEAR_LAST.exec(text) ?? [];
  if (!last) return "notDate";
  const [a, b] = [Number(first), Number(second)];
  // Wherever dates are written with points, the day comes first.
  if (mark === "." || mark === "," || a > 12 || a === b) return [last, b, a];
  if (b > 12) return [last, a, b];
  if (!order) return last.length < 4 ? "shortYear" : "dateUnclear";
  return order === "dayFirst" ? [last, b, a] : [last, a, b];
}

function timeOf([, hour, minute, second, fraction = "", half, zone = ""]: RegExpExecArray): string | null {
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return null;
  const seconds = second ? `:${second}${fraction.replace(",", ".")}` : "";
  return `T${padded(hours)}:${minute}${seconds}${zone.toUpperCase().replace(/(\d\d)(\d\d)$/, "$1:$2")}`;
}

/** ISO 8601, with the time if one was typed. `order` settles 03/05/2024, which is otherwise refused. */
export function readDate(typed: string, order?: DayOrder): { value: string } | { problem: DateProblem } {
  const text = plain(typed);
  const clock = TIME.exec(text);
  const parts = partsOf(text.slice(0, clock?.index).replace(/ ?(г\.?|года)$/, ""), order);
  if (typeof parts === "string") return { problem: parts };
  const [year, month, day] = parts;
  // 24.05.03 is in 2024 in China, and in 2003 in Russia.
  if (year.length < 4) return { problem: "shortYear" };
  const date = `${year}-${padded(month)}-${padded(day)}`;
  const time = clock ? timeOf(clock) : "";
  const exists = new Date(date).getUTCDate() === day;
  return exists && time !== null ? { value: date + time } : { problem: "noSuchDay" };
}

/** The order that some dates of one source give away, as 25/12/2024 does, if they all agree. */
export function dayOrderOf(texts: Iterable<string>): DayOrder | undefined {
  const orders = new Set<DayOrder>();
  for (const text of texts) {
    const [, first, second] = /^\s*(\d\d?)[-/](\d\d?)[-/]\d{4}/.exec(text) ?? [];
    if (Number(first) > 12) orders.add("dayFirst");
    if (Number(second) > 12) orders.add("monthFirst");
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}
