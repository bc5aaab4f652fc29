import { parseAngle } from "#core/geodesy/angles.ts";

/** The least ambiguous first: a comma may be a decimal mark, and a blank may lie within an angle. */
const SEPARATORS = [/[;；\t]/, /,\s+|，/, /\s+/, /(?<=\d\S*\s?[NSEW])\s+(?=\d)/i, /\s+(?=[NSEW])/i, /,/];
const NAMES_EAST = /^(?:[EWВЗ]|[东東西])|(?:[EW]|[ВЗ](?:\.? ?Д)?\.?|[东東西][经經]?)$/iu;
const NAMES_NORTH = /^[NSСЮ北南]|(?:[NS]|[СЮ](?:\.? ?Ш)?\.?|[北南][纬緯]?)$/iu;
const ANGLE_MARKS = /[°º˚度纬緯经經]/;

export interface TypedPosition {
  north: number;
  east: number;
  height: number | null;
  /** Letters say which is which. */
  ordered: boolean;
  /** Marks say that these are degrees. */
  angular: boolean;
}

/** Two typed numbers or angles, north first unless their letters say otherwise. A third is the height. */
export function readTypedPosition(text: string): TypedPosition | null {
  for (const separator of SEPARATORS) {
    const parts = text
      .trim()
      .split(separator)
      .map((part) => part.trim());
    const values = parts.map((part) => parseAngle(part, "degrees"));
    if (parts.length < 2 || parts.length > 3 || values.some(Number.isNaN)) continue;
    const [first, second] = values as [number, number];
    const [eastward, northward] = [NAMES_EAST, NAMES_NORTH].map((names) =>
      parts.slice(0, 2).map((part) => names.test(part)),
    );
    if (eastward!.every(Boolean) || northward!.every(Boolean)) return null;
    const [north, east] = eastward![0] || northward![1] ? [second, first] : [first, second];
    return {
      north,
      east,
      height: values[2] ?? null,
      ordered: [...eastward!, ...northward!].includes(true),
      angular: ANGLE_MARKS.test(text),
    };
  }
  return null;
}
