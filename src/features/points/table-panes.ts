import { create } from "zustand";
import type { ColumnKey } from "#core/survey/query.ts";

export const BULK_EDITS = ["set", "add", "replace"] as const;
export type BulkEdit = (typeof BULK_EDITS)[number];

interface TablePanes {
  /** Beside the table. */
  pane: { kind: "values" | "statistics"; column: ColumnKey } | null;
  /** Over it. */
  bulk: { kind: BulkEdit; column?: ColumnKey } | null;
}

export const useTablePanes = create<TablePanes>(() => ({ pane: null, bulk: null }));

export const showPane = (pane: TablePanes["pane"]): void => useTablePanes.setState({ pane });
export const showBulkEdit = (bulk: TablePanes["bulk"]): void => useTablePanes.setState({ bulk });
