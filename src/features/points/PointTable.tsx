import { Box } from "@chakra-ui/react";
import { type CSSProperties, type KeyboardEvent, useEffect, useEffectEvent, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { FeatureQuery } from "#core/survey/query.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useScreen } from "#src/state/preferences.ts";
import { currentSelection, type Selection, selectRows, useSelection } from "#src/state/selection.ts";
import { queryResult } from "#src/state/table-query.ts";
import { copyRows } from "#src/ui/copy-rows.ts";
import { pointColumns } from "#src/ui/point-columns.ts";
import { columnWidths, TABLE_LOOK } from "./table-look.ts";
import { TableHead } from "./TableHead.tsx";
import { useRowWindow } from "./use-row-window.ts";

interface Props {
  layer: Layer;
  table: FeatureTable;
  query: FeatureQuery;
  filtersShown: boolean;
}

type Modifiers = Pick<KeyboardEvent, "shiftKey" | "ctrlKey" | "metaKey">;

export function PointTable({ layer, table, query, filtersShown }: Props) {
  const { t } = useTranslation();
  const { rows } = queryResult(table, query);
  const selection = useSelection(table);
  const columns = useMemo(() => pointColumns(t, layer.version, table).all, [t, layer.version, table]);
  const widths = useMemo(() => columnWidths(columns, table.count), [columns, table]);
  const rowHeight = useScreen() === "phone" ? 44 : 28;
  const { scroller, outerHeight, scrollHeight, rowsPerPage, first, end, shift, reveal } = useRowWindow(
    rows.length,
    rowHeight,
    rowHeight * (filtersShown ? 2 : 1),
  );
  /** The rows where the keyboard is and where a range starts. They hold only for the selection that set them. */
  const [own, setOwn] = useState<{ row: number; anchor: number; selection: Selection }>();
  const isSelected = (row: number) => Boolean(selection.mask?.[table.vertexStarts[row]!]);
  const chosenHere = own?.selection === selection;
  const cursor = chosenHere ? own : { row: selection.rows[0] ?? -1, anchor: selection.rows[0] ?? -1 };

  const revealSelection = useEffectEvent(() => {
    const at = selection.mask && !chosenHere ? rows.findIndex(isSelected) : -1;
    if (at >= 0) reveal(at);
  });
  const measured = outerHeight > 0;
  useEffect(() => {
    scroller.current!.scrollTo({ top: 0 });
  }, [scroller, rows]);
  useEffect(() => {
    if (measured) revealSelection();
  }, [selection, measured]);

  function choose(at: number, { shiftKey, ctrlKey, metaKey }: Modifiers) {
    const from = shiftKey ? Math.max(0, rows.indexOf(cursor.anchor)) : at;
    const mode = !(ctrlKey || metaKey) ? "replace" : shiftKey ? "add" : "toggle";
    selectRows(layer.id, table, rows.subarray(Math.min(at, from), Math.max(at, from) + 1), mode);
    setOwn({ row: rows[at]!, anchor: rows[from]!, selection: currentSelection(table) });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || rows.length === 0) return;
    const step = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: rowsPerPage,
      PageUp: -rowsPerPage,
      End: Infinity,
      Home: -Infinity,
    }[event.key];
    if (step) {
      const at = Math.max(0, Math.min(rows.length - 1, rows.indexOf(cursor.row) + step));
      choose(at, { shiftKey: event.shiftKey, ctrlKey: false, metaKey: false });
      reveal(at);
    } else if (event.key === "Enter") zoomTo(layer, "selection");
    else if (event.code === "KeyC" && (event.ctrlKey || event.metaKey) && selection.mask)
      copyRows(columns, rows.filter(isSelected));
    else return;
    event.preventDefault();
  }

  const sizes = {
    "--columns": widths.map((width) => `${width}px`).join(" "),
    "--row": `${rowHeight}px`,
  } as CSSProperties;
  return (
    <Box
      ref={scroller}
      role="grid"
      aria-label={layer.name}
      aria-rowcount={rows.length + 1}
      aria-multiselectable
      tabIndex={0}
      position="absolute"
      inset="0"
      overflow="auto"
      outline="none"
      userSelect="none"
      fontVariantNumeric="tabular-nums"
      css={TABLE_LOOK}
      style={sizes}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: scrollHeight, minWidth: widths.reduce((sum, width) => sum + width) }}>
        <div style={{ position: "sticky", top: 0, maxHeight: outerHeight, overflowY: "clip" }}>
          <TableHead layerId={layer.id} columns={columns} query={query} filtersShown={filtersShown} />
          <div role="rowgroup" style={{ marginTop: -shift }}>
            {Array.from(rows.subarray(first, end), (row, i) => (
              <div
                key={row}
                role="row"
                aria-rowindex={first + i + 2}
                aria-selected={isSelected(row)}
                data-current={row === cursor.row || undefined}
                onClick={(event) => choose(first + i, event)}
                onDoubleClick={() => zoomTo(layer, "selection")}
              >
                {columns.map(({ key, numeric, text }) => (
                  <div key={key} role="gridcell" data-numeric={numeric || undefined}>
                    {text(row)}
                  </div>
                ))}
              </div>
            ))}
          </div>
        </div>
      </div>
    </Box>
  );
}
