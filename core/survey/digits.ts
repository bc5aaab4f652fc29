import { COMPUTED, EXACT } from "./features.ts";

/** A double holds no more places than this for any surveyed quantity, and `toFixed` refuses past 100. */
const MOST_PLACES = 20;

/** A number with the decimal places that it was written with, or `computedDecimals` if it never was. Empty for NaN. */
export function writtenDigits(value: number, decimals: number, computedDecimals: number): string {
  if (Number.isNaN(value)) return "";
  if (decimals === EXACT) return writtenDigits(value, COMPUTED, computedDecimals);
  const places = Math.min(decimals === COMPUTED ? computedDecimals : decimals, MOST_PLACES);
  const fixed = value.toFixed(places);

  // Past 15 digits `toFixed` shows the binary noise, so pad the shortest spelling instead.
  if (fixed.length > 16 && decimals !== COMPUTED) {
    const [whole, fraction = ""] = String(value).split(".");
    if (places > 0 && fraction.length <= places && !String(value).includes("e"))
      return `${whole}.${fraction.padEnd(places, "0")}`;
  }
  // A computed value that rounds to zero has no sign, while a written "-0.000" keeps its own.
  if (decimals === COMPUTED) return value < 0 && Number(fixed) === 0 ? fixed.slice(1) : fixed;
  return Object.is(value, -0) ? `-${fixed}` : fixed;
}

/** The largest of 1, 2 or 5 times a power of ten that does not exceed `most`. */
export function roundStep(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return Number((power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1)).toPrecision(1));
}
