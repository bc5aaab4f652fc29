import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import type { Bulk, Shelf } from "#core/survey/bulk/bulk.ts";
import type { Bounds, FeatureTable } from "#core/survey/features.ts";
import type { Placement } from "#core/survey/layer.ts";
import type { Model } from "#core/survey/model.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import type { Source, Sqlite } from "./io.ts";
import type { Batch } from "./reader.ts";

export interface ImportRequest {
  /** The first is the main file. */
  sources: Source[];
  settings: ReadSettings;
  /** Left out: the file's system, else the project's. Null: leave the layer unplaced. */
  system?: CoordinateSystem | null;
  /** `sites` are its layers' footprints. One box around them all would take in the country between two far apart. */
  project?: { system: CoordinateSystem | null; sites: Bounds[] };
  /** The unit that the points will be worked in. Left out: the project's. */
  workUnit?: LengthUnit;
  sqlite?: Sqlite;
  /** Where a large zip's files are set out. It must last until the layers are packed. */
  scratch?: Shelf;
  /** The name of the folder that the main file lies in. */
  folder?: string;
  onProgress?: (fraction: number) => void;
  /** Passes on the batches of a long table, which will be the one layer, and may start work on them meanwhile. */
  watch?: (batches: AsyncIterable<Batch>, system: CoordinateSystem | null) => AsyncIterable<Batch>;
}

export interface ImportedLayer {
  name: string;
  kind: "features" | Model["kind"] | Bulk["kind"];
  table: FeatureTable;
  /** What `table` is a picture of. */
  model?: Model;
  /** What `table` is the outline of. */
  bulk?: Bulk;
  placement: Placement | null;
  coordinates: "grid" | "geographic";
  hiddenGroups?: string[];
  /** What the file counts in, for a layer that has no system to say so. */
  unit?: LengthUnit;
}
