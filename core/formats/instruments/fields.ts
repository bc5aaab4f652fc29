import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem, HeightKind } from "#core/geodesy/system.ts";

const DECIMAL = /^[+-]?(?:\d{1,12}(?:\.\d{0,30})?|\.\d{1,30})$/;

/** NaN for anything but plain digits, where `Number` would take an empty text as zero and 1E5 as a number. */
export const decimalOf = (text: string | undefined): number => (text && DECIMAL.test(text) ? Number(text) : NaN);

export function placesIn(text = ""): number {
  const point = text.indexOf(".");
  return point < 0 ? 0 : Math.min(text.length - point - 1, 30);
}

/** A number's cell. Empty for NaN. */
export function fixed(value: number, places: number): string {
  return Math.abs(value) < 1e15 ? value.toFixed(places).replace(/^-(?=[0.]+$)/, "") : "";
}

/** A written number's cell, with its decimal places and without its padding. */
export const tidy = (text: string | undefined): string => (text ? fixed(decimalOf(text), placesIn(text)) : "");

export const isOnGlobe = (latitude: number, longitude: number): boolean =>
  Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;

export const inDegrees = (kind: HeightKind, system = WGS84): CoordinateSystem => ({
  ...system,
  height: { kind, datum: null },
});

/** "GSV 541, VTG 30", the commonest first. */
export function listOfCounts(counts: Map<string, number>): string {
  const sorted = [...counts].toSorted((a, b) => b[1] - a[1]).map(([kind, count]) => `${kind} ${count}`);
  return sorted.slice(0, 12).join(", ") + (sorted.length > 12 ? ", …" : "");
}

export const countIn = (counts: Map<string, number>, kind: string): void =>
  void counts.set(kind, (counts.get(kind) ?? 0) + 1);
