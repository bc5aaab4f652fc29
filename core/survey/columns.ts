/** Every cell is stored as text: a number with a decimal point, a date as ISO 8601, a photo as `photoCell` has it. */
export const COLUMN_TYPES = ["text", "number", "date", "choice", "photo"] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

export interface Column {
  name: string;
  type: ColumnType;
  choices?: string[];
}
