import { parseAngle } from "#core/geodesy/angles.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { COMPUTED } from "#core/survey/features.ts";
import type { Written } from "./move.ts";

export type Notation = "degrees" | "dd.mmss";

export interface Habits {
  /** What a bare number means as an angle. */
  notation: Notation;
  /** The user's language writes decimals with a comma, so that 12,345 is never twelve thousand. */
  decimalComma: boolean;
}

export type Misread =
  | "notNumber"
  | "commaUnclear"
  | "otherUnit"
  | "notAngle"
  | "notPacked"
  | "otherAxis"
  | "beyondGlobe"
  | "bearingRange"
  | "quadrantRange"
  | "notPositive";

const LARGEST = 1e9;
const MOST_PLACES = 12;

/** Full-width forms, typographic minus signs, and the marks that come along with a paste. */
const plain = (text: string): string =>
  text
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g, "")
    .replace(/[−–—]/g, "-")
    .replace(/。/g, ".")
    .replace(/\s+/g, " ")
    .trim();

const METRES = /\s?(m|м|米|met(?:re|er)s?)\.?$/iu;
const FEET = /\s?(ft|ftus|usft|feet|foot|фт|英尺|['′’])\.?$/iu;
const GROUPED = /^[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*(?=(?:[.,]\d*)?$)/;

/** A length or a grid coordinate, with the decimal places that it was typed with. `unit` is null where none is known. */
export function readLength(typed: string, unit: LengthUnit | null, { decimalComma }: Habits): Written | Misread {
  const text = plain(typed);
  const suffix = METRES.exec(text) ?? FEET.exec(text);
  const [, sign = "", body = ""] = /^([+-]?) ?(.*)$/s.exec(suffix ? text.slice(0, suffix.index) : text)!;

  const [grouped = "", mark = ""] = GROUPED.exec(body) ?? [];
  const rest = body.slice(grouped.length);
  // One point or comma alone, as in 12.345, is the decimal mark.
  const lone = rest === "" && /^\d+[.,]\d+$/.test(grouped);
  if (lone && mark === "," && !decimalComma) return "commaUnclear";
  const digits = lone || !grouped || rest.startsWith(mark) ? body : grouped.replaceAll(mark, "") + rest;
  if (!/^(\d+([.,]\d*)?|[.,]\d+)$/.test(digits)) return "notNumber";
  if (suffix && unit && METRES.test(text) !== (unit === "metre")) return "otherUnit";

  const [whole, fraction = ""] = digits.split(/[.,]/);
  const value = Number(`${sign}${whole || 0}.${fraction}`) + 0;
  return Math.abs(value) < LARGEST ? [value, Math.min(fraction.length, MOST_PLACES)] : "notNumber";
}

function readAngle(text: string, notation: Notation): number | Misread {
  // A point stands for both marks in 45.30.15.
  const angle = parseAngle(text.replace(/^(\d+)\.(\d\d)\.(\d\d)$/, "$1 $2 $3"), notation);
  if (Number.isFinite(angle) && !/\de[+-]?\d/i.test(text)) return angle;
  return notation === "dd.mmss" && /^[+-]?\d+[.,]\d+$/.test(text) ? "notPacked" : "notAngle";
}

const OTHER_AXIS = { north: /[EWВЗ东東西]/iu, east: /^[NS]|N$|(?<!\d ?m ?[\d.,]+ ?)S$|[СЮ北南]/iu };

/** A latitude or a longitude. Decimal degrees keep their places. */
export function readDegrees(typed: string, axis: "north" | "east", { notation }: Habits): Written | Misread {
  const text = plain(typed);
  const angle = readAngle(text, notation);
  if (typeof angle === "string") return angle;
  if (OTHER_AXIS[axis].test(text)) return "otherAxis";
  if (axis === "north" ? Math.abs(angle) > 90 : angle < -180 || angle > 360) return "beyondGlobe";
  const decimal = notation === "degrees" ? /^\D*\d+(?:[.,](\d*))?\D*$/.exec(text) : null;
  return [angle + 0, decimal ? Math.min(decimal[1]?.length ?? 0, MOST_PLACES) : COMPUTED];
}

const [NORTH, SOUTH, EAST, WEST] = ["[NС北]", "[SЮ南]", "[EВ东東]", "[WЗ西]"];
const [MERIDIAN, SIDE] = [`(?:${NORTH}|(?<south>${SOUTH}))`, `(?:${EAST}|(?<west>${WEST}))`];
const QUADRANTS = [
  // N 45°30′ E
  new RegExp(`^${MERIDIAN} ?(?<angle>\\d.*?) ?${SIDE}$`, "iu"),
  // СВ: 45°30′, NE 45°30′ and 北偏东45°30′
  new RegExp(`^${MERIDIAN}偏?${SIDE} ?:? ?(?<angle>\\d.*)$`, "iu"),
  // 45°30′ СВ
  new RegExp(`^(?<angle>\\d.*?) ?${MERIDIAN}${SIDE}$`, "iu"),
];
const CARDINALS = [NORTH, EAST, SOUTH, WEST].map((letters) => new RegExp(`^正?${letters}$`, "iu"));
/** Digits and the marks of an angle, but no sign and no hemisphere. */
const BARE_ANGLE = /^\+?[\d.,]+(?:[^\p{L}]|[度分秒ºʹʺ]|d)*$|^\d+ ?d ?\d+ ?m(?: ?[\d.,]+ ?s)?$/iu;

/** Degrees clockwise from north, of a whole-circle or a quadrant bearing. */
export function readBearing(typed: string, { notation }: Habits): number | Misread {
  // A Latin C looks just like the Cyrillic С of север.
  const text = plain(typed).replace(/^C(?=[ВЗ])/iu, "С");
  const cardinal = CARDINALS.findIndex((letter) => letter.test(text));
  if (cardinal >= 0) return cardinal * 90;
  if (/^-\d/.test(text)) return "bearingRange";

  const quadrant = QUADRANTS.map((form) => form.exec(text)?.groups).find(Boolean);
  const digits = quadrant?.angle ?? text;
  const angle = BARE_ANGLE.test(digits) ? readAngle(digits, notation) : "notAngle";
  if (typeof angle === "string") return angle;
  if (!quadrant) return angle <= 360 ? angle % 360 : "bearingRange";
  if (angle > 90) return "quadrantRange";
  const eastward = quadrant.south ? 180 - angle : angle;
  return quadrant.west ? (360 - eastward) % 360 : eastward;
}

/** The two or three values of a pasted position, or null for a paste that may be one value. */
export function splitPasted(pasted: string): string[] | null {
  const text = pasted.trim();
  // A lone blank or comma parts only numbers that already have their decimal mark.
  const tries: [RegExp, RegExp][] = [
    [/\s*[;；\t\n]\s*/, /\d/],
    [/,\s+|，\s*/, /\d[.,]\d|\d{4}/],
    [/\s+/, /^\S*\d[.,]\d\S*$/],
    [/,/, /\d\.\d/],
  ];
  for (const [separator, each] of tries) {
    const parts = text.split(separator);
    if (parts.length >= 2 && parts.length <= 3 && parts.slice(0, 2).every((part) => each.test(part))) return parts;
  }
  return null;
}
