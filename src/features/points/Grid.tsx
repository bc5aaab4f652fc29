import { Box } from "@chakra-ui/react";
import { type CSSProperties, type MouseEvent, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { FeatureQuery } from "#core/survey/query.ts";
import { usePlace } from "#src/state/address.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useMedia, useScreen } from "#src/state/preferences.ts";
import { clearSelection } from "#src/state/selection.ts";
import { PhotoDialog } from "#src/ui/cells/PhotoDialog.tsx";
import { CellEditor } from "./CellEditor.tsx";
import { useDraggedWidths } from "./ColumnGrip.tsx";
import { GridRow } from "./GridRow.tsx";
import type { Place } from "./moves.ts";
import { columnWidths, gutterWidth, TABLE_LOOK } from "./table-look.ts";
import { TableHead } from "./TableHead.tsx";
import { useCursor, type View, WHOLE_ROW } from "./use-cursor.ts";
import { useDraft } from "./use-draft.ts";
import { useGridInput } from "./use-grid-input.ts";
import { useRowWindow } from "./use-row-window.ts";

/** The row and the column under the pointer. Beside the cells, it is the whole row. */
function placeOf({ target }: MouseEvent): Place | null {
  const index = (name: string) => Number((target as Element).closest(`[${name}]`)?.getAttribute(name) ?? 0);
  return index("aria-rowindex") > 1 ? [index("aria-rowindex") - 2, index("aria-colindex") - 1] : null;
}

/** Only the rows on the screen exist. */
export function Grid({ view, query, filtersShown }: { view: View; query: FeatureQuery; filtersShown: boolean }) {
  const { t } = useTranslation();
  const { layer, table, rows, columns } = view;
  const fitted = useMemo(() => columnWidths(columns, table.count), [columns, table]);
  const dragged = useDraggedWidths((all) => all[layer.id]);
  const widths = [gutterWidth(table.count), ...columns.map(({ key }, i) => dragged?.[key] ?? fitted[i]!)];
  const startOf = (column: number) => widths.slice(0, column + 1).reduce((sum, width) => sum + width, 0);
  const rowHeight = useScreen() === "phone" ? 44 : 28;
  const touch = useMedia("(pointer: coarse)");
  const headHeight = rowHeight * (filtersShown ? 2 : 1);
  const { scroller, outerHeight, scrollHeight, rowsPerPage, first, end, shift, reveal } = useRowWindow(
    rows.length,
    rowHeight,
    headHeight,
  );
  const editor = useRef<HTMLTextAreaElement>(null);
  const dragging = useRef(false);
  const cursor = useCursor(view);
  const drafting = useDraft(view);
  const { draft } = drafting;

  function revealCell([at, column]: Place) {
    reveal(at);
    if (column === WHOLE_ROW) return;
    const element = scroller.current!;
    const scrolled = Math.max(Math.abs(element.scrollLeft), startOf(column + 1) - element.clientWidth);
    const sense = element.matches(":dir(rtl)") ? -1 : 1;
    element.scrollTo({ left: sense * Math.min(scrolled, startOf(column) - widths[0]!) });
  }
  const input = useGridInput(view, cursor, drafting, rowsPerPage, revealCell);

  const revealSelection = useEffectEvent(() => {
    const at = cursor.selection.mask && !cursor.chosenHere ? rows.findIndex(cursor.isSelected) : -1;
    if (at >= 0) reveal(at);
  });
  const [measured, selected] = [outerHeight > 0, usePlace("selected")];
  useEffect(() => {
    scroller.current!.scrollTo({ top: 0 });
  }, [scroller, query]);
  useEffect(() => {
    if (measured) revealSelection();
  }, [selected, measured]);

  function press(event: MouseEvent) {
    const target = event.target as Element;
    // React also bubbles from the menus, which lie elsewhere. The table itself is pressed on its scroll bars.
    if (!scroller.current!.firstChild!.contains(target) || target.closest("[data-head], [data-editor]")) return;
    event.preventDefault();
    editor.current!.focus({ preventScroll: true });
    const place = placeOf(event);
    if (event.button !== 0 || !drafting.save()) return;
    if (!place) return clearSelection();
    input.endRun();
    if (touch && place[0] === cursor.at && place[1] === cursor.column && input.open()) return;
    cursor.choose(...place, { extend: event.shiftKey, add: event.ctrlKey || event.metaKey });
    dragging.current = !(event.ctrlKey || event.metaKey);
  }
  function drag(event: MouseEvent) {
    dragging.current &&= event.buttons === 1;
    const place = dragging.current && placeOf(event);
    if (place && (place[0] !== cursor.at || place[1] !== cursor.column)) cursor.choose(...place, { extend: true });
  }

  const [at, column] = draft
    ? [rows.indexOf(draft.row), columns.indexOf(draft.column)]
    : [cursor.at, Math.max(cursor.column, 0)];
  const top = Math.max(headHeight, Math.min(headHeight + (at - first) * rowHeight - shift, outerHeight - rowHeight));
  const photoRow = input.photo ? table.ids.indexOf(input.photo.id) : -1;
  const photoColumn = columns.find(({ key }) => key === input.photo?.key);
  const sizes = {
    "--columns": widths.map((width) => `${width}px`).join(" "),
    "--row": `${rowHeight}px`,
  } as CSSProperties;
  return (
    <>
      <Box
        ref={scroller}
        role="grid"
        aria-label={layer.name}
        aria-rowcount={rows.length + 1}
        aria-multiselectable
        tabIndex={-1}
        css={TABLE_LOOK}
        style={sizes}
        onFocus={(event) => event.target === event.currentTarget && editor.current!.focus({ preventScroll: true })}
        onMouseDown={press}
        onMouseMove={drag}
        onClick={(event) => (event.target as Element).matches("img") && !event.shiftKey && !touch && input.open()}
        onDoubleClick={(event) => placeOf(event) && !draft && !input.open() && zoomTo(layer, "selection")}
      >
        <div style={{ height: scrollHeight, minHeight: "100%", minWidth: startOf(columns.length) }}>
          <div style={{ position: "sticky", top: 0, height: outerHeight, overflowY: "clip" }}>
            <TableHead layerId={layer.id} columns={columns} query={query} filtersShown={filtersShown} />
            <div role="rowgroup" style={{ marginTop: -shift }}>
              {Array.from(rows.subarray(first, end), (row, i) => (
                <GridRow key={table.ids[row]} view={view} at={first + i} cursor={cursor} />
              ))}
            </div>
            <CellEditor
              {...input.field}
              ref={editor}
              aria-label={t("table.cell", {
                row: at + 1,
                column: columns[column]?.title,
                value: (rows[at] !== undefined && columns[column]?.text(rows[at])) || "",
              })}
              inputMode={touch && !draft ? "none" : "text"}
              drafting={drafting}
              box={{ top, height: rowHeight, insetInlineStart: startOf(column), width: widths[column + 1] }}
              room={outerHeight}
            />
          </div>
        </div>
      </Box>
      {photoRow >= 0 && photoColumn && (
        <PhotoDialog layer={layer} table={table} row={photoRow} column={photoColumn} onClose={input.closePhoto} />
      )}
    </>
  );
}
