import { BetweenHorizontalStart, CircleAlert, Trash2, TriangleAlert } from "lucide-react";
import type { CSSProperties } from "react";
import { useTranslation } from "react-i18next";
import { noteText } from "#src/i18n/notes.ts";
import { GridCell } from "./GridCell.tsx";
import type { Table } from "./use-table.ts";

/** What an empty choice means. */
const USUAL: Record<string, string> = { curve: "parabola", side: "both", role: "lane" };

interface Props {
  table: Table;
  /** One past the last is the empty row. */
  row: number;
  isCurrent: boolean;
  style: CSSProperties;
}

export function GridRow({ table, row, isCurrent, style }: Props) {
  const { t } = useTranslation();
  const [isStored, computed] = [row < table.rows.length, table.computed.get(row)];
  const findings = table.findings.filter((finding) => finding.row === row);
  const worst = findings.find(({ level }) => level === "error") ?? findings[0];
  const Icon = worst?.level === "error" ? CircleAlert : TriangleAlert;
  // A vertex without a curve has no kind of curve.
  const usual = isStored && (table.name !== "profile" || computed?.length) ? USUAL : {};
  return (
    <div
      role="row"
      aria-rowindex={row + 2}
      data-current={isCurrent || undefined}
      style={style}
      onFocus={() => table.visit(row)}
    >
      <div
        role="rowheader"
        data-fault={worst?.level}
        title={findings.map((finding) => noteText(t, finding)).join("\n") || undefined}
      >
        {worst && <Icon size={13} />} {isStored ? row + 1 : "+"}
      </div>
      {table.columns.map(([field, kind]) => {
        const fault = findings.find((finding) => finding.field === field);
        return (
          <div key={field} role="gridcell">
            <GridCell
              kind={kind}
              cell={table.rows[row]?.[field]}
              address={`${row} ${field}`}
              label={`${table.titleOf(field)}, ${t("roads.row", { number: row + 1 })}`}
              placeholder={typeof kind === "string" ? computed?.[field] : usual[field]}
              fault={fault && { level: fault.level, text: noteText(t, fault) }}
              spelling={table.spelling}
              readOnly={table.readOnly}
              onChange={(cell) => table.setCell({ row, field }, cell)}
            />
          </div>
        );
      })}
      {table.results.map((field) => (
        <div key={field} role="gridcell" data-result dir="ltr">
          {computed?.[field]}
        </div>
      ))}
      {!table.readOnly && isStored && <RowActions table={table} row={row} />}
    </div>
  );
}

function RowActions({ table, row }: Pick<Props, "table" | "row">) {
  const { t } = useTranslation();
  return (
    <div role="gridcell" data-actions>
      {table.mayGrow && (
        <button type="button" title={t("roads.insertRow", { number: row + 1 })} onClick={() => table.insertRow(row)}>
          <BetweenHorizontalStart size={14} />
        </button>
      )}
      <button type="button" title={t("roads.deleteRow", { number: row + 1 })} onClick={() => table.deleteRow(row)}>
        <Trash2 size={14} />
      </button>
    </div>
  );
}
