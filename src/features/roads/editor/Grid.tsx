import { Box } from "@chakra-ui/react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { BetweenHorizontalStart, CircleAlert, Trash2, TriangleAlert } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useEffect, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import {
  type AnyRow,
  type Cell,
  type ColumnKind,
  columnsOf,
  filled,
  ROAD_LIMITS,
  type TableName,
} from "#core/survey/road/road.ts";
import { type OpenRoad, spellingOf } from "#src/features/roads/use-road.ts";
import { moveCursor, useView } from "#src/features/roads/view.ts";
import { noteText } from "#src/i18n/notes.ts";
import { useScreen } from "#src/state/preferences.ts";
import { GridCell } from "./GridCell.tsx";
import { GRID_LOOK } from "./grid-look.ts";
import { pasteInto } from "./paste.ts";
import { alongOfRow, computedOf, RESULTS, rowsOf, withRows } from "./tables.ts";

/** What an empty choice means. */
const USUAL: Record<string, string> = { curve: "parabola", side: "both", role: "lane" };

function widthOf(table: TableName, field: string, kind: ColumnKind): number {
  // Room for an easting with its zone, to four places.
  if (/north|east/i.test(field)) return 128;
  if (kind === "station" || kind === "azimuth") return 116;
  if (typeof kind !== "string") return field === "side" || field === "turn" ? 84 : 112;
  return table === "parts" || table === "templates" ? 72 : 82;
}

export function Grid({ open, table, template }: { open: OpenRoad; table: TableName; template?: number }) {
  const { t } = useTranslation();
  const { road, design, change, readOnly } = open;
  const rows = rowsOf(road, table, template ?? 0);
  const [columns, results] = [columnsOf(table), RESULTS[table] ?? []];
  const computed = useMemo(() => computedOf(design, table), [design, table]);
  const findings = design.findings.filter((each) => each.table === table && each.template === template);
  const [angles, wanted] = [useView((view) => view.angles), useView((view) => view.wanted)];
  const current = useView(({ focus, template: shown }) =>
    table === "templates" ? shown : focus?.table === table ? focus.row : -1,
  );
  const spelling = spellingOf(design, angles);
  const most = table === "parts" ? ROAD_LIMITS.parts : table === "templates" ? ROAD_LIMITS.templates : ROAD_LIMITS.rows;
  // One more row is always there to be typed in.
  const count = rows.length + Number(!readOnly && rows.length < most);

  const scroller = useRef<HTMLDivElement>(null);
  const visits = useRef(0);
  const height = useScreen() === "phone" ? 44 : 28;
  // oxlint-disable-next-line react/incompatible-library -- No compiler memoises this component.
  const virtual = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    paddingStart: 28,
    scrollPaddingStart: 28,
    overscan: 6,
  });
  const items = virtual.getVirtualItems();

  const isWanted = wanted?.table === table && wanted.template === template;
  useEffect(() => {
    if (!isWanted) return;
    const row = Math.min(wanted.row, count - 1);
    const cell = scroller.current!.querySelector<HTMLElement>(`[data-cell^="${row} ${wanted.field ?? ""}"]`);
    virtual.scrollToIndex(row);
    if (!cell) return;
    useView.setState({ wanted: null });
    cell.focus();
    if (cell instanceof HTMLInputElement) cell.select();
  }, [isWanted, wanted, count, virtual, items]);

  const along = current >= 0 && table !== "parts" ? alongOfRow(design, table, current, rows[current] ?? {}) : undefined;
  useEffect(() => {
    if (along !== undefined && scroller.current!.contains(document.activeElement)) moveCursor(along);
  }, [along, current]);

  const setRows = (changed: AnyRow[], key?: string) => change(withRows(road, table, template ?? 0, changed), key);
  const setCell = (row: number, field: string, cell: Cell | undefined) =>
    setRows(
      rows.toSpliced(row, 1, filled({ ...rows[row], [field]: cell })),
      `${table} ${row} ${field} ${visits.current}`,
    );
  const addressOf = ({ target }: { target: EventTarget }) => {
    const [row, field] = (target as HTMLElement).dataset?.cell?.split(" ") ?? [];
    return field ? { row: Number(row), field } : null;
  };

  function onKeyDown(event: KeyboardEvent) {
    const at = addressOf(event);
    const arrows: Record<string, number> =
      event.target instanceof HTMLInputElement ? { ArrowDown: 1, ArrowUp: -1 } : {};
    const step = event.key === "Enter" ? (event.shiftKey ? -1 : 1) : arrows[event.key];
    if (event.key === "Escape") (event.target as HTMLElement).blur();
    if (!at || !step || event.nativeEvent.isComposing) return;
    event.preventDefault();
    useView.setState({ wanted: { table, template, row: Math.max(at.row + step, 0), field: at.field } });
  }
  function onPaste(event: ClipboardEvent) {
    const [at, text] = [addressOf(event), event.clipboardData.getData("text/plain")];
    if (!at || readOnly || !/[\t\n\r]/.test(text.trim())) return;
    event.preventDefault();
    pasteInto(open, { table, template: template ?? 0, ...at }, text, spelling, most);
  }
  function onFocus(row: number) {
    visits.current++;
    useView.setState({
      focus: { table, row, template },
      ...(table === "templates" && row < rows.length && { template: row }),
    });
  }

  const titleOf = (field: string) => t(`roads.column.${table}.${field}`);
  const roomFor = (field: string) => 16 + 7 * titleOf(field).replaceAll(/\p{Script=Han}/gu, "..").length;
  const widths = [
    ...columns.map(([field, kind]) => Math.max(widthOf(table, field, kind), roomFor(field))),
    ...results.map((field) => Math.max(field === "deflection" ? 100 : 80, roomFor(field))),
  ];
  const line = {
    gridTemplateColumns: `44px ${widths.map((width) => `minmax(${width}px, ${width * 1.6}px)`).join(" ")} 56px`,
  };
  return (
    <Box ref={scroller} flex="1" minW="0" overflow="auto" css={GRID_LOOK}>
      <div
        role="grid"
        aria-label={t(`roads.table.${table}`)}
        aria-rowcount={count + 1}
        style={{ height: virtual.getTotalSize(), minWidth: widths.reduce((sum, width) => sum + width, 100) }}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      >
        <div role="row" style={line}>
          <div role="columnheader">{t(`units.symbol.${design.unit}`)}</div>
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
        {items.map(({ index: row, start }) => {
          const own = findings.filter((finding) => finding.row === row);
          const worst = own.find(({ level }) => level === "error") ?? own[0];
          const Icon = worst?.level === "error" ? CircleAlert : TriangleAlert;
          return (
            <div
              key={row}
              role="row"
              aria-rowindex={row + 2}
              data-current={row === current || undefined}
              style={{ ...line, top: start, height }}
              onFocus={() => onFocus(row)}
            >
              <div
                role="rowheader"
                data-fault={worst?.level}
                title={own.map((finding) => noteText(t, finding)).join("\n") || undefined}
              >
                {worst && <Icon size={13} />} {row < rows.length ? row + 1 : "+"}
              </div>
              {columns.map(([field, kind]) => {
                const fault = own.find((finding) => finding.field === field);
                return (
                  <div key={field} role="gridcell">
                    <GridCell
                      kind={kind}
                      cell={rows[row]?.[field]}
                      address={`${row} ${field}`}
                      label={`${titleOf(field)}, ${t("roads.row", { number: row + 1 })}`}
                      placeholder={
                        typeof kind === "string"
                          ? computed.get(row)?.[field]
                          : row < rows.length && (table !== "profile" || computed.get(row)?.length)
                            ? USUAL[field]
                            : undefined
                      }
                      fault={fault && { level: fault.level, text: noteText(t, fault) }}
                      spelling={spelling}
                      readOnly={readOnly !== null}
                      onChange={(cell) => setCell(row, field, cell)}
                    />
                  </div>
                );
              })}
              {results.map((field) => (
                <div key={field} role="gridcell" data-result dir="ltr">
                  {computed.get(row)?.[field]}
                </div>
              ))}
              {!readOnly && row < rows.length && (
                <div role="gridcell" data-actions>
                  {rows.length < most && (
                    <button
                      type="button"
                      title={t("roads.insertRow", { number: row + 1 })}
                      onClick={() => setRows(rows.toSpliced(row, 0, {}))}
                    >
                      <BetweenHorizontalStart size={14} />
                    </button>
                  )}
                  <button
                    type="button"
                    title={t("roads.deleteRow", { number: row + 1 })}
                    onClick={() => setRows(rows.toSpliced(row, 1))}
                  >
                    <Trash2 size={14} />
                  </button>
                </div>
              )}
            </div>
          );
        })}
      </div>
    </Box>
  );
}
