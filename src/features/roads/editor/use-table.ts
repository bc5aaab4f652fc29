import { useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import { type AnyRow, type Cell, columnsOf, filled, ROAD_LIMITS, type TableName } from "#core/survey/road/road.ts";
import { type OpenRoad, spellingOf } from "#src/features/roads/use-road.ts";
import { useView } from "#src/features/roads/view.ts";
import { pasteInto } from "./paste.ts";
import { computedOf, RESULTS, rowsOf, withRows } from "./tables.ts";

export type Table = ReturnType<typeof useTable>;

export interface CellAddress {
  row: number;
  field: string;
}

/** One of a road's tables, and the ways to change it. `template` says whose parts are meant. */
export function useTable(open: OpenRoad, name: TableName, template: number | undefined) {
  const { t } = useTranslation();
  const { road, design, change } = open;
  const readOnly = open.readOnly !== null;
  const rows = rowsOf(road, name, template ?? 0);
  const most = name === "parts" || name === "templates" ? ROAD_LIMITS[name] : ROAD_LIMITS.rows;
  const angles = useView((view) => view.angles);
  const spelling = spellingOf(design, angles);
  /** What is typed in one visit to a cell is one step of undo. */
  const visits = useRef(0);
  const setRows = (changed: AnyRow[], key?: string) => change(withRows(road, name, template ?? 0, changed), key);

  return {
    name,
    template,
    rows,
    readOnly,
    spelling,
    mayGrow: !readOnly && rows.length < most,
    columns: columnsOf(name),
    results: RESULTS[name] ?? [],
    computed: useMemo(() => computedOf(design, name), [design, name]),
    findings: design.findings.filter((each) => each.table === name && each.template === template),
    titleOf: (field: string) => t(`roads.column.${name}.${field}`),
    insertRow: (row: number) => setRows(rows.toSpliced(row, 0, {})),
    deleteRow: (row: number) => setRows(rows.toSpliced(row, 1)),
    setCell: ({ row, field }: CellAddress, cell: Cell | undefined) =>
      setRows(
        rows.toSpliced(row, 1, filled({ ...rows[row], [field]: cell })),
        `${name} ${row} ${field} ${visits.current}`,
      ),
    paste: (at: CellAddress, text: string) =>
      pasteInto(open, { table: name, template: template ?? 0, ...at }, text, spelling, most),
    visit: (row: number) => {
      visits.current++;
      useView.setState({
        focus: { table: name, row, template },
        ...(name === "templates" && row < rows.length && { template: row }),
      });
    },
  };
}
