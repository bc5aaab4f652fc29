import { hexByte, MILLIMETRES_PER_PIXEL } from "#core/formats/vector/pens.ts";
import type { Look } from "#core/survey/look.ts";

/** What simplestyle 1.1 takes when a fill states none. */
const FILL_OPACITY = 0.6;

/** Removes the simplestyle members that it understands, and returns them as a look. */
export function takeStyle(properties: Record<string, unknown>): Look | undefined {
  if (!("stroke" in properties || "fill" in properties || "marker-color" in properties)) return undefined;
  function colour(key: string): string | undefined {
    const value = properties[key];
    const digits =
      typeof value === "string" ? /^#([\da-f]{3}|[\da-f]{6})$/i.exec(value)?.[1]?.toLowerCase() : undefined;
    if (!digits) return undefined;
    delete properties[key];
    return `#${digits.length === 3 ? digits.replaceAll(/./g, "$&$&") : digits}`;
  }
  function amount(key: string): number | undefined {
    const value = properties[key];
    if (typeof value !== "number" || !(value >= 0 && value < 1000)) return undefined;
    delete properties[key];
    return value;
  }

  const [stroke, marker, fill] = [colour("stroke"), colour("marker-color"), colour("fill")];
  if (!(stroke ?? marker ?? fill)) return undefined;
  const [width, opacity, fillOpacity = FILL_OPACITY] = [
    amount("stroke-width"),
    amount("stroke-opacity"),
    amount("fill-opacity"),
  ];
  return {
    colour: stroke ?? marker ?? fill,
    ...(width && { weight: Number((width * MILLIMETRES_PER_PIXEL).toFixed(2)) }),
    ...(fill && { fill: fillOpacity === 0 ? "none" : fill + hexByte(Math.min(fillOpacity, 1) * 255) }),
    ...(fill && (opacity === 0 || width === 0) && { unoutlined: true }),
  };
}
