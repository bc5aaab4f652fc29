import { Thumbnail } from "#src/ui/cells/Thumbnail.tsx";
import type { Cursor, View } from "./use-cursor.ts";

/** What a column is wide enough for at most. */
const LONG_TEXT = 24;
const LONGEST_SHOWN = 1000;

export function GridRow({ view: { layer, rows, columns }, at, cursor }: { view: View; at: number; cursor: Cursor }) {
  const row = rows[at]!;
  const selected = cursor.isSelected(row);
  return (
    <div
      role="row"
      aria-rowindex={at + 2}
      aria-selected={selected}
      data-number={at + 1}
      data-current={(at === cursor.at && cursor.whole) || undefined}
    >
      {columns.map(({ key, type, numeric, editable, text, source }, i) => {
        const shown = text(row).slice(0, LONGEST_SHOWN);
        return (
          <div
            key={key}
            role="gridcell"
            aria-colindex={i + 1}
            aria-readonly={!editable || undefined}
            title={shown.length > LONG_TEXT ? shown : undefined}
            data-numeric={numeric || undefined}
            data-ranged={(selected && !cursor.whole && i >= cursor.span[0] && i < cursor.span[1]) || undefined}
            data-current={(at === cursor.at && i === cursor.column) || undefined}
          >
            {type === "photo" && shown ? <Thumbnail layer={layer} cell={source(row)} size={22} /> : shown}
          </div>
        );
      })}
    </div>
  );
}
