import type { CoordinateSystem, HeightKind, LengthUnit } from "#core/geodesy/system.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { ImportReview, TableHead } from "#core/survey/import-review.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import type { Source } from "./io.ts";

/** Looks at the start of a file and says how it will be read. Throws a `Refusal` when there is nothing to show. */
export type Reader = (request: ReadRequest) => Promise<Reading>;

export interface ReadRequest {
  /** The first is the main file. */
  sources: [Source, ...Source[]];
  settings: ReadSettings;
  /** The kind of coordinates that the caller's system is for. It settles only what the file leaves open. */
  expected?: "grid" | "geographic";
}

export interface Reading {
  /** Every setting in use, the detected ones included. */
  settings: ReadSettings;
  head: TableHead | null;
  /** Null when none were found, in which case `batches` throws the reason. */
  coordinates: ImportReview["coordinates"];
  /** The system that the file names. */
  declaredSystem?: CoordinateSystem;
  /** The system or datum that the headings of the coordinates name. */
  namedSystem?: NamedSystem;
  /** The same for `alternatives.geographicTwin`. */
  twinSystem?: NamedSystem;
  /** The headings of the coordinates say something unknown, which may be a datum. */
  mayNameSystem?: boolean;
  /** The file states no unit for its heights, but has a grid in feet beside its degrees. */
  impliesFeet?: boolean;
  /** The kind of height that the height's heading names. */
  heightKind?: Exclude<HeightKind, "unknown">;
  /** The units that the file names. `feet` is either foot. */
  declaredUnits?: { grid?: DeclaredUnit; height?: DeclaredUnit };
  /** `customary` is an order that the trade's habits suggest, and `unknown` a mere default. */
  axisOrder: "stated" | "customary" | "unknown";
  /** Names the custom that was followed. It is reported unless the map overrules it. */
  axisNote?: Note;
  /** Asks whether the angles are dd.mmss, unless the map shows that they are not. */
  notationDoubt?: Note;
  /** Other ways to read the same file, to try against the map. */
  alternatives: Alternatives;
  notes: Note[];
  questions: Note[];
  /** Says which numbers `batches` converts for a layer in this unit. */
  conversions?(layerUnit?: LengthUnit): Note[];
  /**
   * Reads from the start on every call, under `settings` with one of `alternatives` laid over them.
   * Heights whose unit the file states are converted to `layerUnit`.
   */
  batches(alternative?: ReadSettings, layerUnit?: LengthUnit): AsyncIterable<Batch>;
}

export type DeclaredUnit = LengthUnit | "feet";
export type WrittenUnit = DeclaredUnit | "millimetre" | "centimetre" | "kilometre";

export interface NamedSystem {
  /** An EPSG code. GCJ-02 and BD-09 have none: they are degrees displaced on purpose. */
  code: number | "obfuscated";
  /** As the heading has it. */
  name: string;
}

export interface Alternatives {
  /** North and east change places. */
  swapped?: ReadSettings;
  /** The angles are dd.mmss. */
  packed?: ReadSettings;
  /** The grid numbers are really degrees. */
  degrees?: ReadSettings;
  /** The file gives the same points as latitude and longitude too. */
  geographicTwin?: ReadSettings;
}

/** A run of features with the numbers as written. Rows read = `table.count` + `skipped`. */
export interface Batch {
  table: FeatureTable;
  /** The line of each feature. */
  lines: Uint32Array;
  skipped: number;
  notes: Note[];
  /** How much of the file has been read, from 0 to 1. */
  progress: number;
}
