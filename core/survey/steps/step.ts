import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { DayOrder } from "#core/survey/table/dates.ts";

/** First and last id, both included. */
export type IdRange = [first: number, last: number];

/** With neither ids nor ranges, a step reaches every feature, those added later too. */
export interface Reach {
  featureIds: number[] | null;
  /** Ascending, and apart from each other. */
  ranges?: IdRange[];
  /** The times that the ranges were chosen by, in milliseconds. They decide nothing afterwards. */
  during?: [from: number, to: number];
}

/** Lengths are in the unit that the layer has at that point of its steps, and so are degrees. */
interface InOwnUnit extends Reach {
  /** The system that an earlier step had converted the layer to. Without that step the numbers would mean something else. */
  after?: string;
}

export interface Shift extends InOwnUnit {
  kind: "shift";
  north: number;
  east: number;
  height: number;
  /** The shot, and the known point that it was moved to. */
  tie?: { shot: string; known: string };
}

export interface Pole extends InOwnUnit {
  kind: "pole";
  recorded: number;
  actual: number;
}

export type WaterLevel =
  /** The height of each position, less `antenna`, its height above the water. */
  | { from: "rtk"; antenna: number }
  /** `timeColumns` are stored keys, whose cells make a time when joined. Readings ascend by time, in milliseconds. */
  | { from: "tide"; timeColumns: string[]; order?: DayOrder; readings: [time: number, level: number][] };

/** Makes each sounding's height that of the bed. */
export interface Bed extends InOwnUnit {
  kind: "bed";
  /** A stored key, and what its cells are multiplied by to be in the layer's unit. */
  depthColumn: string;
  depthFactor: number;
  /** Of the transducer, below the water. */
  draft: number;
  level: WaterLevel;
}

export const CONVERSIONS = ["geoid", "calibration", "system"] as const;

export interface Conversion extends Reach {
  kind: (typeof CONVERSIONS)[number];
  from: CoordinateSystem;
  to: CoordinateSystem;
  /**
   * Set where the whole layer is thereby placed in `to`: where its placement in `from` had come from. Otherwise `to` is
   * the layer's own system, and the features in reach were recorded in `from` by mistake.
   */
  replaces?: "file" | "project" | "user" | "assumed";
  /** The heights are over the ellipsoid, although `from` does not say so. */
  ellipsoidal?: true;
}

/** A reversible correction. The observations under it are never overwritten. */
export type Step = Shift | Pole | Bed | Conversion;

export const isConversion = (step: Step): step is Conversion => "to" in step;
