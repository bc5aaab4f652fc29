import { parseAngle } from "#core/geodesy/angles.ts";

/** The least ambiguous first: a comma may be a decimal mark, and a blank may lie within an angle. */
const SEPARATORS = [/[;；\t]/, /,\s+|，/, /\s+/, /(?<=\d\S*\s?[NSEW])\s+(?=\d)/i, /\s+(?=[NSEW])/i, /,/];
const NAMES_EAST = /^(?:[EWВЗ]|[东東西])|(?:[EW]|[ВЗ](?:\.? ?Д)?\.?|[东東西][经經]?)$/iu;
const NAMES_NORTH = /^[NSСЮ北南]|(?:[NS]|[СЮ](?:\.? ?Ш)?\.?|[北南][纬緯]?)$/iu;

/** Two typed numbers or angles, north first unless their letters say otherwise. A third, the height, is passed over. */
export function readTypedPosition(text: string): { north: number; east: number } | null {
  for (const separator of SEPARATORS) {
    const parts = text
      .trim()
      .split(separator)
      .map((part) => part.trim());
    const values = parts.map((part) => parseAngle(part, "degrees"));
    if (parts.length < 2 || parts.length > 3 || values.some(Number.isNaN)) continue;
    const [first, second] = values as [number, number];
    if (
      parts.slice(0, 2).every((part) => NAMES_EAST.test(part)) ||
      parts.slice(0, 2).every((part) => NAMES_NORTH.test(part))
    )
      return null;
    return NAMES_EAST.test(parts[0]!) || NAMES_NORTH.test(parts[1]!)
      ? { north: second, east: first }
      : { north: first, east: second };
  }
  return null;
}
