import { type FeatureTable, SHAPES } from "./features.ts";
import { qualityColumnsOf } from "./quality/headings.ts";
import { attributeKey } from "./query.ts";
import type { Colouring } from "./style/layer-style.ts";
import { bulkReader } from "./text-column.ts";

/** The column that says "yes" of a sounding whose position was computed from the fixes around it. */
export const INTERPOLATED = "Interpolated";

/** A survey boat runs some 10 m in this time, and nearly straight. */
const CLOSE_FIX_SECONDS = 5;

/** In milliseconds. False for a time that is NaN or runs backwards. */
export const areClose = (earlier: number, later: number): boolean =>
  later >= earlier && later - earlier <= CLOSE_FIX_SECONDS * 1000;

export const between = (from: number, to: number, fraction: number): number => from + (to - from) * fraction;

/** The short way round, also across the antimeridian. */
export function longitudeBetween(from: number, to: number, fraction: number): number {
  const longitude = between(from, to - 360 * Math.round((to - from) / 360), fraction);
  return Math.abs(longitude) > 180 ? longitude - 360 * Math.sign(longitude) : longitude;
}

const POINT = SHAPES.indexOf("point");

/** Undefined unless the layer is one of soundings. A site survey in which some manholes have a depth is not. */
export function depthColouringOf(table: FeatureTable): Colouring | undefined {
  const column = qualityColumnsOf(table).find(({ quantity }) => quantity === "depth")?.column;
  if (!column || table.shapes.some((shape) => shape !== POINT)) return undefined;
  const cellAt = bulkReader(column.values);
  let depths = 0;
  for (let row = 0; row < table.count; row++) if (/^-?[\d.,]+$/.test(cellAt(row))) depths++;
  // A log may have ten fixes to each depth.
  const isLog = table.names.bytes.length + table.codes.bytes.length === 0;
  if (depths === 0 || (!isLog && depths < table.count * 0.8)) return undefined;
  return { by: "range", column: attributeKey(column.name), classes: 7, breaks: "quantile", ramp: "water" };
}
