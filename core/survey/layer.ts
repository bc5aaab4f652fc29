import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { CodeSet } from "./codes/code-set.ts";
import type { Column } from "./columns.ts";
import type { Feature } from "./features.ts";

export const LAYER_KINDS = ["features", "road", "surface", "cloud", "raster", "mesh", "photos"] as const;
export type LayerKind = (typeof LAYER_KINDS)[number];

export const SYSTEM_ORIGINS = ["file", "project", "user", "assumed"] as const;

/** Where a layer's numbers lie. A layer with no placement is "not placed", which is a normal state. */
export interface Placement {
  system: CoordinateSystem;
  /** `assumed` is WGS 84 for latitudes and longitudes that name no datum. */
  origin: (typeof SYSTEM_ORIGINS)[number];
}

/** A newer state of the layer's own file, or further work that was merged into the layer. */
export const CHANGE_ORIGINS = ["file", "merge"] as const;
export type ChangeOrigin = (typeof CHANGE_ORIGINS)[number];

/** Stored in the coordinates before the correction steps. `feature: null` deletes. */
export interface Change {
  id: number;
  feature: Feature | null;
  /** Left out for a user's own edit. */
  origin?: ChangeOrigin;
}

export type { Step } from "./steps/step.ts";

export const VERSION_CAUSES = ["import", "placement", "edit", "steps", "restore", "create", "setup", "design"] as const;

/** Values are stored under `key`, which stays when the column is renamed. It is the first name, where that was free. */
export interface LayerColumn extends Column {
  key: string;
}

/** How a version's stored features are presented. Changing it rewrites none of them. */
export interface LayerSetup {
  /** Null: as the file and the edits have them. */
  columns: LayerColumn[] | null;
  /** The keys of columns that were taken away. Their values are still stored. */
  dropped?: string[];
  codeSet: CodeSet | null;
}

export const NO_SETUP: LayerSetup = { columns: null, codeSet: null };
