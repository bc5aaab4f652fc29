import { Box } from "@chakra-ui/react";
import { type CSSProperties, type KeyboardEvent, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { FeatureQuery } from "#core/survey/query.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useScreen } from "#src/state/preferences.ts";
import { selectRows, useSelection } from "#src/state/selection.ts";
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
  /** Positions in `rows`: where the keyboard is, and where a range starts. */
  const [cursor, setCursor] = useState({ at: -1, anchor: 0 });
  const chosenHere = useRef(false);
  const isSelected = (row: number) => Boolean(selection.mask?.[table.vertexStarts[row]!]);

  const findSelection = useEffectEvent((scrolling: boolean) => {
    const at = selection.mask ? rows.findIndex(isSelected) : -1;
    setCursor({ at, anchor: Math.max(0, at) });
    if (at >= 0 && scrolling) reveal(at);
  });
  const measured = outerHeight > 0;
  useEffect(() => {
    scroller.current!.scrollTo({ top: 0 });
    findSelection(false);
  }, [scroller, rows]);
  useEffect(() => {
    if (measured && !chosenHere.current) findSelection(true);
    chosenHere.current = false;
  }, [selection, measured]);

  function choose(at: number, { shiftKey, ctrlKey, metaKey }: Modifiers) {
    const anchor = shiftKey ? cursor.anchor : at;
    const adding = ctrlKey || metaKey;
    chosenHere.current = true;
    setCursor({ at, anchor });
    selectRows(
      layer.id,
      table,
      rows.subarray(Math.min(at, anchor), Math.max(at, anchor) + 1),
      !adding ? "replace" : shiftKey ? "add" : "toggle",
    );
    // A choice that changes nothing causes no effect to clear this.
    setTimeout(() => (chosenHere.current = false));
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
      const at = Math.max(0, Math.min(rows.length - 1, cursor.at + step));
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
                data-current={first + i === cursor.at || undefined}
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
