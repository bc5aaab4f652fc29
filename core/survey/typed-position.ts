import { parseAngle } from "#core/geodesy/angles.ts";

/** The least ambiguous first: a comma may be a decimal mark, and a blank may lie within an angle. */
const SEPARATORS = [/[;；\t]/, /,\s+|，/, /\s+/, /(?<=\d\S*\s?[NSEW])\s+/i, /,/];
const NAMES_EAST = /^(?:[EWВЗ]|[东東西])|(?:[EW]|[ВЗ](?:\.? ?Д)?\.?|[东東西][经經]?)$/iu;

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
    return NAMES_EAST.test(parts[0]!) ? { north: second, east: first } : { north: first, east: second };
  }
  return null;
}
