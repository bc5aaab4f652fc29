import type { LengthUnit } from "#core/geodesy/system.ts";

/** In geographic coordinates a column is `latitude` or `longitude`; on a grid, `north` or `east`. */
export const COLUMN_ROLES = [
  "name",
  "north",
  "east",
  "latitude",
  "longitude",
  "height",
  "code",
  "attribute",
  "ignore",
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** A space stands for any run of blanks. */
export const DELIMITERS = [",", ";", "\t", " ", "|"] as const;
export type Delimiter = (typeof DELIMITERS)[number];

/** `degrees` also reads angles with marks, such as 30°30′15.5″N. */
export const ANGLE_NOTATIONS = ["degrees", "dd.mmss"] as const;
export type AngleNotation = (typeof ANGLE_NOTATIONS)[number];

/** How a table is laid out. A custom format saves one, for both import and export. */
export interface TableLayout {
  columns: ColumnRole[];
  delimiter: Delimiter;
  decimalMark: "." | ",";
  header: boolean;
  angles: AngleNotation;
  /** A WHATWG label, such as `utf-8`, `gbk` or `windows-1251`. */
  encoding: string;
}

/** `system` is the coordinate system's own unit. */
export const DRAWING_UNITS = ["system", "millimetre", "centimetre", "inch"] as const;
type DrawingUnit = (typeof DRAWING_UNITS)[number];

/** What is left out is detected. */
export interface ReadSettings extends Partial<TableLayout> {
  /** An id in the format registry. */
  format?: string;
  /** A workbook's sheet, by name. */
  sheet?: string;
  /** A GIS or CAD file has north first, against its format. */
  swapAxes?: boolean;
  /** What a GIS or CAD file counts in. Its numbers are converted to the system's unit. */
  drawingUnit?: DrawingUnit;
  /** The attribute of a GIS or CAD file that gives each feature its height. */
  heightColumn?: string;
  /** What the heights of a GIS or CAD file count in. They are converted to the system's unit. */
  heightUnit?: LengthUnit;
  /** An NMEA log's heights are its altitudes plus its geoid separations. */
  ellipsoidalHeights?: boolean;
  /** A controller's GNSS points are read as latitude, longitude and ellipsoidal height, and not on the job's grid. */
  gnssPositions?: boolean;
}
