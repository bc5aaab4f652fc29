export const FIXED_COLUMNS = ["name", "code", "north", "east", "height"] as const;

/** One of `FIXED_COLUMNS`, or `attribute:<name>`. */
export type ColumnKey = string;

/** What the point table shows, and so what "export the filtered points" writes. */
export interface FeatureQuery {
  /** Sought in names, codes and attributes, whatever the letter case. */
  search?: string;
  /** All must hold. A text is sought anywhere in the cell; `=12`, `>12.5`, `<=3` and `10..20` compare. */
  filters?: { column: ColumnKey; condition: string }[];
  sort?: { column: ColumnKey; descending: boolean };
}
