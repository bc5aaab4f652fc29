import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import type { Bulk } from "#core/survey/bulk/bulk.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Model } from "#core/survey/model.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import type { Finding } from "#core/survey/road/audit.ts";
import type { ImportRequest } from "./import-request.ts";
import type { Source, Sqlite } from "./io.ts";
import type { DeclaredUnit, WrittenUnit } from "./reader.ts";

/** Reads a GIS or CAD file whole. Such a file states its own layout, and is east first. Throws a `Refusal`. */
export type VectorReader = (request: VectorRequest) => Promise<VectorFile>;

export interface VectorRequest extends Pick<ImportRequest, "system" | "project" | "scratch"> {
  /** The first is the main file, and the rest lie beside it. */
  sources: [Source, ...Source[]];
  /** All the files of the zip that it lies in. */
  packed?: Source[];
  settings: ReadSettings;
  sqlite?: Sqlite;
  onProgress?: (fraction: number) => void;
}

export interface VectorFile {
  /** The settings in use, such as the encoding, which the user may overrule. */
  settings: ReadSettings;
  /** A drawing is one layer, whose own layers are the groups of its looks. */
  layers: VectorLayer[];
  /** Features and entities that were left out. The notes say which and why. */
  skipped: number;
  notes: Note[];
  /** What the user must see before the rest is imported. */
  questions?: Note[];
}

export interface VectorLayer {
  /** Left out: the file's name. */
  name?: string;
  table: FeatureTable;
  /** The system that the file states. */
  system?: CoordinateSystem;
  /** The file names no datum for its degrees, and `system` is the usual one. */
  isAssumed?: boolean;
  /** Why the system that the file states cannot be used. */
  systemRefusal?: Note;
  /** The file that would have stated the system. */
  missingSystemFile?: string;
  /** The unit that the file states for its grid, apart from any system. */
  gridUnit?: DeclaredUnit;
  /** The unit that the file states for its heights, which need not be its grid's. */
  heightUnit?: WrittenUnit;
  /** What a drawing says of its unit, which is often wrong. */
  unitHint?: LengthUnit | "millimetre" | "centimetre" | "inch";
  /** Its columns give the same points in WGS 84 too, against which a system can be checked. */
  hasDegrees?: boolean;
  /** Groups that the file has switched off. */
  hiddenGroups?: string[];
  /** What `table` is a picture of. */
  model?: Model;
  /** What `table` is the outline of. */
  bulk?: Bulk;
  /** Finds a row of a road's tables in the file. */
  lineOf?: (finding: Finding) => number | undefined;
  /** A road's azimuths and hands were written down, and not worked out from coordinates that may be swapped. */
  headingsAreTrue?: boolean;
  /** It shares its grid with the file's other layers, whatever the size of their numbers. */
  isOneGrid?: boolean;
}
