import { useMemo, useState } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { placeOf, usePlace } from "#src/state/address.ts";
import { selectRows, useSelection } from "#src/state/selection.ts";
import type { TableColumn } from "#src/ui/cells/table-columns.ts";

/** What a table has on show. */
export interface View {
  layer: Layer;
  table: FeatureTable;
  /** In display order. A place in it is called `at`. */
  rows: Uint32Array;
  columns: TableColumn[];
}

export const WHOLE_ROW = -1;

/** By feature id, so that it stays with its feature through an edit that sorts it elsewhere. */
interface Spot {
  id: number;
  column: number;
}

/** Where the keyboard is. The rows of its range are the workspace's selection, and the columns are its own. */
export function useCursor({ layer, table, rows, columns }: View) {
  const selection = useSelection(table);
  const selected = usePlace("selected");
  /** It holds only for the selection that it made. */
  const [kept, setKept] = useState<{ spot: Spot; anchor: Spot; selected: string | null }>();
  const own = kept?.selected === selected && selection.mask ? kept : undefined;
  const isSelected = (row: number) => Boolean(selection.mask?.[table.vertexStarts[row]!]);

  const [id, first] = [own?.spot.id, selection.rows[0]];
  const at = useMemo(
    () => rows.indexOf(id === undefined ? (first ?? -1) : table.ids.indexOf(id)),
    [rows, table, id, first],
  );
  const [column, anchorColumn] = [own?.spot, own?.anchor].map((spot) =>
    Math.min(spot?.column ?? WHOLE_ROW, columns.length - 1),
  ) as [number, number];
  const whole = column === WHOLE_ROW || anchorColumn === WHOLE_ROW;
  const span: [number, number] = whole
    ? [0, columns.length]
    : [Math.min(column, anchorColumn), Math.max(column, anchorColumn) + 1];

  function choose(to: number, toColumn: number, { extend = false, add = false } = {}) {
    const anchorAt = own ? rows.indexOf(table.ids.indexOf(own.anchor.id)) : at;
    const from = extend && anchorAt >= 0 ? anchorAt : to;
    const mode = !add ? "replace" : extend ? "add" : "toggle";
    selectRows(layer.id, table, rows.subarray(Math.min(to, from), Math.max(to, from) + 1), mode);
    setKept({
      spot: { id: table.ids[rows[to]!]!, column: toColumn },
      anchor: { id: table.ids[rows[from]!]!, column: extend && own ? anchorColumn : toColumn },
      selected: placeOf("selected"),
    });
  }
  return {
    selection,
    isSelected,
    chosenHere: own !== undefined,
    /** -1 when no row on show is selected. */
    at,
    column,
    whole,
    /** The range's first column, and the one after its last. */
    span,
    choose,
  };
}

export type Cursor = ReturnType<typeof useCursor>;
