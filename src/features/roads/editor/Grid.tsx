import { Box } from "@chakra-ui/react";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { TableName } from "#core/survey/road/road.ts";
import type { OpenRoad } from "#src/features/roads/use-road.ts";
import { moveCursor, useView } from "#src/features/roads/view.ts";
import { moveByKey, pasteBlock } from "./grid-input.ts";
import { GRID_LOOK } from "./grid-look.ts";
import { widthsOf } from "./grid-widths.ts";
import { GridRow } from "./GridRow.tsx";
import { alongOfRow } from "./tables.ts";
import { useRowsInView } from "./use-rows-in-view.ts";
import { useTable } from "./use-table.ts";

export function Grid({ open, table: name, template }: { open: OpenRoad; table: TableName; template?: number }) {
  const { t } = useTranslation();
  const table = useTable(open, name, template);
  const { rows, columns, results, titleOf } = table;
  // One more row is always there to be typed in.
  const count = rows.length + Number(table.mayGrow);
  const scroller = useRef<HTMLDivElement>(null);
  const { items, height, totalHeight } = useRowsInView(scroller, table, count);
  const { gridTemplateColumns, minWidth } = widthsOf(table);

  const current = useView(({ focus, template: shown }) =>
    name === "templates" ? shown : focus?.table === name ? focus.row : -1,
  );
  const along =
    current >= 0 && name !== "parts" ? alongOfRow(open.design, name, current, rows[current] ?? {}) : undefined;
  useEffect(() => {
    if (along !== undefined && scroller.current!.contains(document.activeElement)) moveCursor(along);
  }, [along, current]);

  return (
    <Box ref={scroller} flex="1" minW="0" overflow="auto" css={GRID_LOOK}>
      <div
        role="grid"
        tabIndex={-1}
        aria-label={t(`roads.table.${name}`)}
        aria-rowcount={count + 1}
        style={{ height: totalHeight, minWidth }}
        onKeyDown={(event) => moveByKey(table, event)}
        onPaste={(event) => pasteBlock(table, event)}
      >
        <div role="row" style={{ gridTemplateColumns }}>
          <div role="columnheader">{t(`units.symbol.${open.design.unit}`)}</div>
          {[...columns, ...results.map((field) => [field, "length"] as const)].map(([field, kind]) => (
            <div
              key={field}
              role="columnheader"
              title={titleOf(field)}
              data-text={kind === "text" || typeof kind !== "string" || undefined}
            >
              {titleOf(field)}
            </div>
          ))}
        </div>
        {items.map(({ index: row, start }) => (
          <GridRow
            key={row}
            table={table}
            row={row}
            isCurrent={row === current}
            style={{ gridTemplateColumns, top: start, height }}
          />
        ))}
      </div>
    </Box>
  );
}
