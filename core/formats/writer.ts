import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import type { TableLayout } from "#core/survey/read-settings.ts";
import type { Sink } from "./io.ts";

/** Streams every point to the sink, and returns what the format could not hold. Throws a `Refusal`. */
export type Writer = (request: WriteRequest) => Promise<Note[]>;

export type ExportLanguage = "zh-CN" | "en-US" | "ru-RU";

/** A character that the encoding lacks becomes a question mark. */
export type EncodeText = (text: string, encoding: string) => Uint8Array;

export interface WriteRequest {
  layers: OutputLayer[];
  /** Of points, in all layers. */
  count: number;
  /** Those of all layers, in the order of `OutputPoint.attributes`. */
  attributeNames: string[];
  coordinates: "grid" | "geographic";
  /** What the points are now in. Null for layers that are not placed. */
  system: CoordinateSystem | null;
  bounds: Bounds | null;
  layout: Partial<TableLayout>;
  /** Of headings. */
  language: ExportLanguage;
  sink: Sink;
  encodeText: EncodeText;
}

export interface OutputLayer {
  name: string;
  /** `#rrggbb`. */
  colour?: string;
  /** To be walked once: it drives the progress. */
  points: Iterable<OutputPoint>;
  /** The points' names and codes alone, for a format that must know them first. */
  names(): Iterable<string>;
  codes(): Iterable<string>;
}

export interface OutputPoint {
  name: string;
  code: string;
  north: number;
  east: number;
  /** The digits to write, with a decimal point. `height` is empty where there is none. */
  digits: { north: string; east: string; height: string };
  attributes: string[];
}
