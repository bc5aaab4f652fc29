import type { Column } from "#core/survey/columns.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { fitsColumn } from "#core/survey/editing/checks.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { attributeKey } from "#core/survey/query.ts";
import { cellsOf } from "./cells.ts";
import { type Plan, planRows } from "./plan.ts";
import { readCell, spellingOf } from "./read-cell.ts";

/**
 * Respells the cells of text columns as their new types store them: 9,5 as 9.5, 31.05.2024 as 2024-05-31. Each of
 * `columns` has its present name and its new type.
 */
export function planRetype(table: FeatureTable, columns: Column[], space: Space, decimalComma: boolean): Plan {
  const rows = Array.from(table.ids.keys());
  const retyped = columns.map((column) => {
    const field = { ...column, key: attributeKey(column.name), title: column.name };
    const texts = rows.map(cellsOf(table, field.key, space).text);
    return { field, texts, spelling: spellingOf(texts, decimalComma) };
  });
  const unfit = rows.filter((row) => retyped.some(({ field, texts }) => !fitsColumn(texts[row]!, field)));
  return planRows(table, unfit, (write, _, nth) => {
    for (const { field, texts, spelling } of retyped) {
      const typed = texts[unfit[nth]!]!;
      if (fitsColumn(typed, field)) continue;
      const read = readCell(typed, field, spelling);
      write(field, typed, (feature) =>
        "problem" in read
          ? read.problem
          : { ...feature, attributes: { ...feature.attributes, [field.name]: read.value } },
      );
    }
  });
}
