import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Bounds, Shape } from "./features.ts";
import type { LayerKind, Placement } from "./layer.ts";
import type { Note } from "./note.ts";
import type { ReadSettings } from "./read-settings.ts";

export interface ReadReport {
  /** Rows read = `kept` + `skipped`. */
  kept: number;
  skipped: number;
  /** Skipped rows are listed up to a limit, and a note counts the rest. */
  notes: Note[];
  /** Of a GIS or CAD file, in order. */
  layers?: LayerSummary[];
}

export interface LayerSummary {
  /** As the file has it, whatever the layer is called later. */
  name: string;
  shapes: Partial<Record<Shape, number>>;
  /** A drawing's layers, or a KML's folders. */
  groups: number;
  columns: string[];
  /** A few of its names and other texts. */
  examples: string[];
  /** The name of the system that it is placed in. */
  system: string | null;
  /** Of a layer that is more than features, with its number of elements, faces, points, pixels, or triangles or tiles. */
  model?: { kind: Exclude<LayerKind, "features">; size: number };
}

/** The first rows of a table, as the import dialog shows them. */
export interface TableHead {
  /** Null when the file has no header row. */
  header: string[] | null;
  rows: { line: number; cells: string[] }[];
  /** A workbook's sheets; empty for text. */
  sheets: string[];
}

/** Another reading under which badly landing points land well. */
export interface Fix {
  note: Note;
  settings: ReadSettings;
  system: CoordinateSystem;
}

/** What a file would become, and what only its user can decide. */
export interface ImportReview {
  /** Every setting that was used, the detected ones included. */
  settings: ReadSettings;
  head: TableHead | null;
  coordinates: "grid" | "geographic" | null;
  /** Where layers differ, this and `coordinates` are of those that a chosen system applies to. */
  placement: Placement | null;
  report: ReadReport;
  /** Whether `report` covers only the start of a long file. */
  partial: boolean;
  /** A file with none is certain, and goes straight onto the map. */
  questions: Note[];
  fixes: Fix[];
  /** Why nothing can be imported under these settings. */
  refusal: Note | null;
  bounds: Bounds | null;
  /** A thinned sample: `[longitude, latitude]` in WGS 84 where placed on Earth, else `[east, north]` as written. */
  sample: [number, number][];
}
