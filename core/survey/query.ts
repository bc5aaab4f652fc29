import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Join } from "./features.ts";

export const FIXED_COLUMNS = ["name", "code", "north", "east", "height", "shape", "group", "length", "area"] as const;

/** One of `FIXED_COLUMNS`, or `attribute:<name>`. */
export type ColumnKey = string;

export const attributeKey = (name: string): ColumnKey => `attribute:${name}`;

/** Null for a fixed column. */
export const attributeOf = (key: ColumnKey): string | null =>
  key.startsWith("attribute:") ? key.slice("attribute:".length) : null;

/** `touching` takes a feature with any part in the area or on its outline, `inside` one with no part beyond it. */
export const RELATIONS = ["touching", "inside"] as const;

export interface AreaFilter {
  /** Rings, holes and arcs, as an area feature has them. */
  vertices: { north: number; east: number; join?: Join }[];
  /** Null: the layer's own numbers. */
  system: CoordinateSystem | null;
  relation: (typeof RELATIONS)[number];
  /** What the user knows it by. */
  name?: string;
}

/** The rows whose cell is one of `values`, or with `except` none of them. */
export interface ValueFilter {
  column: ColumnKey;
  values: string[];
  except?: boolean;
}

/** What the table and the map show, and so what "export the filtered features" writes. All of its parts must hold. */
export interface FeatureQuery {
  /** Sought in names, codes, groups and attributes, whatever the letter case. */
  search?: string;
  /** A text is sought anywhere in the cell; `=12`, `>12.5`, `<=3` and `10..20` compare, and so do dates. */
  filters?: { column: ColumnKey; condition: string }[];
  values?: ValueFilter[];
  within?: AreaFilter;
  sort?: { column: ColumnKey; descending: boolean };
}

export function columnsUsedBy({ filters = [], values = [], sort }: FeatureQuery): ColumnKey[] {
  return [...filters, ...values, ...(sort ? [sort] : [])].map(({ column }) => column);
}
