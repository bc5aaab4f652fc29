import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import type { Bounds, FeatureTable } from "#core/survey/features.ts";
import type { Model } from "#core/survey/model.ts";
import type { Note } from "#core/survey/note.ts";
import type { TableLayout } from "#core/survey/read-settings.ts";
import type { Plot } from "#core/survey/plot.ts";
import type { Sink, Sqlite } from "./io.ts";

/** Streams every feature to the sink, and returns what the format could not hold. Throws a `Refusal`. */
export type Writer = (request: WriteRequest) => Promise<Note[]>;

export type ExportLanguage = "zh-CN" | "en-US" | "ru-RU";

/** A character that the encoding lacks becomes a question mark. */
export type EncodeText = (text: string, encoding: string) => Uint8Array;

export interface WriteRequest {
  layers: OutputLayer[];
  /** Of features, in all layers. */
  count: number;
  /** Those of all layers, in the order of `OutputFeature.attributes`. */
  attributeNames: string[];
  coordinates: "grid" | "geographic";
  /** What the features are now in. Null for layers that are not placed. */
  system: CoordinateSystem | null;
  /** The system's, or for layers that are not placed the one that their file states. */
  unit?: LengthUnit;
  bounds: Bounds | null;
  layout: Partial<TableLayout>;
  /** Of headings. */
  language: ExportLanguage;
  sink: Sink;
  encodeText: EncodeText;
  /** The file's name, without its extension. */
  name?: string;
  plot?: Plot;
  /** In ISO 8601, for a format that must state it. */
  madeAt?: string;
  /** For a Shapefile as loose parts: opens the file whose name is that of `sink`'s with this ending, such as `.dbf`. */
  sinkBeside?: (ending: string, write: (sink: Sink) => Promise<void>) => Promise<void>;
  sqlite?: Sqlite;
  /** Drives the progress, for a writer that reads the tables' columns instead of walking `features`. */
  onFeature: () => void;
}

export interface OutputLayer {
  name: string;
  /** `#rrggbb`. */
  colour?: string;
  /** A drawing has these groups' layers switched off. */
  hiddenGroups?: string[];
  /** What is to be written, in the export's coordinates. It has arcs only for a drawing. */
  table: FeatureTable;
  /** What `table` is a picture of, for a format that holds models. */
  model?: Model;
  digitsAt: (vertex: number) => Digits;
  /** The table's rows, to be walked once: it drives the progress. */
  features: Iterable<OutputFeature>;
}

/** The digits to write, with a decimal point. `height` is empty where there is none. */
export interface Digits {
  north: string;
  east: string;
  height: string;
}

/** Its position is that of its first vertex. */
export interface OutputFeature {
  row: number;
  name: string;
  code: string;
  north: number;
  east: number;
  digits: Digits;
  attributes: string[];
}
