import type { Cell, Lettering } from "./road.ts";

export interface Station {
  value: number;
  /** Which of the stretches between equations is meant, counted from 1. Written `#2` after the station. */
  stretch?: number;
}

const PLUS = /^(-)?(?:(\p{L}[\p{L}\d]*?\p{L}|\p{L}) ?)?(-)?(\d{1,7})(?: ?\+ ?(\d{1,4})(?:[.,](\d*))?)?$/u;
const PICKET = /^ПК$/u;
/** K, DK, ZK and the like, also as a Russian keyboard types them. PK is a kilometre in French and a picket in Russian. */
const KILOMETRE = /^(?!PK$)(?:[A-Z\d]*[KК]|KM|КМ)$/u;

const tidy = (text: string): string =>
  text
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[−–—]/g, "-")
    .replace(/\s+/g, " ")
    .replace(/^STA\.? ?/, "")
    .trim();

/** What the number before the plus counts. With no prefix the digits after it tell, unless the road's own notation differs. */
function spanOf(prefix: string | undefined, digits: string | undefined, lettering?: Lettering): number {
  if (prefix && PICKET.test(prefix)) return 100;
  if (prefix && KILOMETRE.test(prefix)) return 1000;
  if (digits === undefined || (prefix && prefix !== "PK")) return NaN;
  const byDigits = [NaN, NaN, 100, 1000][digits.length] ?? NaN;
  const own = lettering && { kilometre: 1000, picket: 100, hundred: 100, plain: byDigits }[lettering.notation];
  return own === undefined || own === byDigits ? byDigits : NaN;
}

/** Reads any of the notations. `readNumber` is for a station without one, and gives NaN for what is no number. */
export function readStation(text: string, readNumber: (text: string) => number, lettering?: Lettering): Station | null {
  const [, written = "", stretch] = /^(.*?)(?: ?[#№] ?([1-9]\d{0,3}))?$/s.exec(tidy(text.replace("№", "#")))!;
  const [, minus, prefix, innerMinus, whole, digits, fraction = ""] = PLUS.exec(written) ?? [];
  let value = readNumber(written);
  if (whole !== undefined && (prefix ?? digits) !== undefined) {
    const span = spanOf(prefix, digits, lettering);
    const rest = Number(digits ?? 0);
    // As one decimal number, so that it is the very value that the plain spelling gives.
    value = rest < span ? Number(`${minus ?? innerMinus ?? ""}${Number(whole) * span + rest}.${fraction}`) : NaN;
  }
  return Number.isFinite(value) ? { value: value + 0, ...(stretch && { stretch: Number(stretch) }) } : null;
}

/** The notation that a written station is in, where it shows. */
export function letteringIn(text: string): Partial<Lettering> | undefined {
  const [, , prefix, , whole, digits] = PLUS.exec(tidy(text)) ?? [];
  const span = whole === undefined ? NaN : spanOf(prefix, digits);
  if (span === 100) return { notation: prefix ? "picket" : "hundred", prefix: "" };
  if (span !== 1000) return undefined;
  return { notation: "kilometre", prefix: /^(?:[A-Z][A-Z\d]{0,3})?K$/.test(prefix ?? "") ? prefix : "" };
}

export interface StationDigits {
  places?: number;
  /** Without the zeros at the end of the decimals. */
  trimmed?: boolean;
  /** For a point's name, in which a comma would divide a controller's columns. */
  decimalPoint?: boolean;
}

export function writeStation({ value, stretch }: Station, { notation, prefix }: Lettering, digits: StationDigits = {}) {
  const { places = notation === "hundred" ? 2 : 3, trimmed, decimalPoint } = digits;
  // Rounded before it is split, so that 999.9996 carries into the kilometre.
  const [whole = "", decimals = ""] = Math.abs(value).toFixed(places).split(".");
  const fraction = trimmed ? decimals.replace(/0+$/, "") : decimals;
  const width = notation === "kilometre" ? 3 : 2;
  const padded = whole.padStart(width + 1, "0");
  const lead = notation === "picket" ? "ПК" : notation === "kilometre" ? prefix : "";
  const body = notation === "plain" ? whole : `${lead}${padded.slice(0, -width)}+${padded.slice(-width)}`;
  const sign = value < 0 && /[1-9]/.test(whole + decimals) ? "-" : "";
  const mark = notation === "picket" && !decimalPoint ? "," : ".";
  return `${sign}${body}${fraction && mark}${fraction}${stretch ? `#${stretch}` : ""}`;
}

/** A station that names its stretch is stored as a text, such as `1200.5#2`. */
export const cellOfStation = ({ value, stretch }: Station): Cell => (stretch ? `${value}#${stretch}` : value);

export function stationInCell(cell: Cell | undefined): Station | null {
  if (typeof cell === "number") return { value: cell };
  const [, value, stretch] = /^(-?\d+(?:\.\d+)?(?:e-\d+)?)#([1-9]\d*)$/.exec(cell ?? "") ?? [];
  return value ? { value: Number(value), stretch: Number(stretch) } : null;
}
