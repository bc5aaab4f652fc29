import { decimalOf, placesIn } from "#core/formats/instruments/fields.ts";

/** Two digits of index, four of information, a sign, and 8 or 16 characters. */
export interface Word {
  /** The last character of the information. */
  unit: string;
  sign: string;
  data: string;
}

export interface Length {
  value: number;
  places: number;
  inFeet: boolean;
}

/** By unit digit: the decimal places, and whether of feet. The others are for angles. */
const LENGTHS = new Map<string, [number, boolean]>([
  [".", [3, false]],
  ["0", [3, false]],
  ["1", [3, true]],
  ["6", [4, false]],
  ["7", [4, true]],
  ["8", [5, false]],
]);

/** By index. Null for a line that is not GSI, or has a word cut short, whose digits would mean another number. */
export function wordsOf(line: string): Map<number, Word> | null {
  const width = /^\*|^\d\d[\d.]{4}[+-]\S{16}/.test(line) ? 16 : 8;
  // A last remark may have lost the blanks that padded it.
  const text = /(?:^|[ *])[47]\d[\d.]{4}[+-]\S+$/.test(line.slice(-width - 8)) ? line + " ".repeat(width) : line;
  // A name may hold blanks, so a word is taken by its width.
  const pattern = new RegExp(String.raw`(\d\d)[\d.]{3}([\d.])([+-])(.{${width}})(?:\s+|$)`, "y");
  const words = new Map<number, Word>();
  for (let at = text.startsWith("*") ? 1 : 0; at < text.length; at = pattern.lastIndex) {
    pattern.lastIndex = at;
    const [, index, unit, sign, data] = pattern.exec(text) ?? [];
    if (!index) return null;
    words.set(Number(index), { unit: unit!, sign: sign!, data: data! });
  }
  return words;
}

/** Without the zeros that pad it. */
export const textOfWord = (word: Word | undefined): string => word?.data.trim().replace(/^0+(?=.)/, "") ?? "";

/** Dashes stand for a value that the point does not have. */
export const isBlank = (word: Word | undefined): boolean => !word || /^[0 ]*[-.]+$/.test(word.data);

/** Undefined for what is no length. */
export function lengthOf(word: Word | undefined): Length | undefined {
  const [implied, inFeet] = LENGTHS.get(word?.unit ?? "") ?? [];
  const digits = textOfWord(word);
  if (!word || implied === undefined || Number.isNaN(decimalOf(word.sign + digits))) return undefined;
  const hasPoint = digits.includes(".");
  const value = Number(`${word.sign}${digits}${hasPoint ? "" : `e-${implied}`}`) + 0;
  return { value, places: hasPoint ? placesIn(digits) : implied, inFeet: inFeet! };
}
