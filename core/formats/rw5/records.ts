import { decimalOf, fixed, placesIn, tidy } from "#core/formats/instruments/fields.ts";
import type { Cells, LoggedPoint } from "#core/formats/instruments/point-log.ts";
import { parseAngle } from "#core/geodesy/angles.ts";
import { solutionOf } from "#core/survey/quality/solution.ts";

export interface Rw5Record {
  type: string;
  isComment: boolean;
  /** By their two letters. Northing and easting have one. */
  fields: Map<string, string>;
  /** What follows `,--`, commas and all. */
  description: string;
  /** It reaches the dashes of its description, so no number of it has been cut. */
  isClosed: boolean;
}

export function recordOf(text: string): Rw5Record | undefined {
  const [start, dashes, type] = /^(--)?([A-Z][A-Z\d]{1,2}),/.exec(text) ?? [];
  if (!start) return undefined;
  const end = text.indexOf(",--");
  const fields = new Map<string, string>();
  for (const field of text.slice(start.length, end < 0 ? undefined : end).split(",")) {
    const width = /^[NE][^A-Z]/.test(field) ? 1 : 2;
    fields.set(field.slice(0, width), field.slice(width).trim());
  }
  return {
    type: type!,
    isComment: dashes !== undefined,
    fields,
    isClosed: end >= 0,
    description: end < 0 ? "" : text.slice(end + 3).trim(),
  };
}

/** A line that ends before its height may have been cut in the midst of its easting. */
export function gridPointOf({ fields, description }: Rw5Record): LoggedPoint | undefined {
  const written = [fields.get("N"), fields.get("E"), fields.get("EL")];
  const [north = NaN, east = NaN, height = NaN] = written.map(decimalOf);
  if (Number.isNaN(north + east) || (written[2] === undefined ? !description : written[2] && Number.isNaN(height)))
    return undefined;
  const decimals: LoggedPoint["decimals"] = [placesIn(written[0]), placesIn(written[1]), placesIn(written[2])];
  return { north, east, height, decimals };
}

/** The angles are dd.mmss, and the height is the antenna's over the ellipsoid, in metres whatever the job's unit. */
export function degreesOf({ fields }: Rw5Record): { north: number; east: number; height: number } {
  const angle = (key: string) =>
    Number.isNaN(decimalOf(fields.get(key))) ? NaN : parseAngle(fields.get(key)!, "dd.mmss");
  return { north: angle("LA"), east: angle("LN"), height: decimalOf(fields.get("EL") ?? fields.get("HT")) };
}

/** From `--HSDV:0.011, VSDV:0.016, STATUS:FIXED, …`, or a line of an average such as `--HRMS Avg: 0.0054 SD: …`. */
export function qualityOf(comment: string, metresPerUnit: number): Cells {
  const cells: Cells = {};
  const length = (value: string) => fixed(decimalOf(value) * metresPerUnit, 4);
  const pairs = comment.matchAll(/\b([HV]SDV|[HV]RMS|STATUS|SATS|Satellites|AGE|[PH]DOP)(?: Avg)?: ?([^\s,]+)/g);
  for (const [, key = "", value = ""] of pairs) {
    if (key === "HSDV" || key === "HRMS") cells.hrms = length(value);
    else if (key === "VSDV" || key === "VRMS") cells.vrms = length(value);
    else if (key === "STATUS") cells.solution = solutionOf(value, false).replace("unknown", () => value);
    else cells[key === "AGE" ? "age" : key === "PDOP" ? "pdop" : key === "HDOP" ? "hdop" : "satellites"] = tidy(value);
  }
  // An average states no status, but how many of its readings were fixed.
  const [, fixedCount, all] = /^--Fixed Readings: (\d+) of (\d+)/.exec(comment) ?? [];
  if (all && Number(all) > 0 && fixedCount === all) cells.solution = "fixed";
  if (/^--Float Readings: [1-9]/.test(comment)) cells.solution = "float";
  return cells;
}
