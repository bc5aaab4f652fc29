import type { FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { TextColumnBuilder } from "#core/survey/text-column.ts";
import { CAD_LIMITS } from "./limits.ts";
import { someOf } from "./report.ts";

const NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;

/** Few rows of a drawing have attributes, so the cells are kept apart until the number of rows is known. */
export class AttributeColumns {
  private readonly columns = new Map<string, { name: string; rows: number[]; values: string[] }>();

  /** Rows come in order. A block that has one tag twice gets a second column. */
  set(row: number, tag: string, value: string): void {
    if (value === "") return;
    for (let nth = 1; nth <= CAD_LIMITS.attributeColumns; nth++) {
      const name = nth === 1 ? tag || "_" : `${tag}_${nth}`;
      let column = this.columns.get(name.toUpperCase());
      if (!column) this.columns.set(name.toUpperCase(), (column = { name, rows: [], values: [] }));
      if (column.rows.at(-1) === row) continue;
      column.rows.push(row);
      column.values.push(value);
      return;
    }
  }

  /** Past the limits, the emptiest columns are left out. */
  addTo(table: FeatureTable): Note[] {
    const all = [...this.columns.values()];
    const room = Math.min(CAD_LIMITS.attributeColumns, Math.floor(CAD_LIMITS.attributeCells / table.count));
    const dropped = new Set(all.toSorted((a, b) => b.rows.length - a.rows.length).slice(room));
    for (const { name, rows, values } of all.filter((column) => !dropped.has(column))) {
      const cells = new TextColumnBuilder(table.count);
      for (let row = 0, next = 0; row < table.count; row++) cells.add(rows[next] === row ? values[next++]! : "");
      const isNumeric = values.every((value) => NUMBER.test(value));
      table.attributes.push({ name, values: cells.finish(), ...(isNumeric && { type: "number" }) });
    }
    const params = { count: dropped.size, list: someOf([...dropped].map(({ name }) => name)) };
    return dropped.size > 0 ? [{ code: "cadColumnsLeftOut", level: "warning", params }] : [];
  }
}
