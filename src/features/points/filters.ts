import type { ColumnKey, FeatureQuery, ValueFilter } from "#core/survey/query.ts";
import { changeTableQuery } from "#src/state/table-query.ts";

const others = <Use extends { column: ColumnKey }>(uses: Use[] = [], key: ColumnKey) =>
  uses.filter(({ column }) => column !== key);

export const conditionOf = ({ filters }: FeatureQuery, key: ColumnKey): string =>
  filters?.find(({ column }) => column === key)?.condition ?? "";

export function setCondition(layerId: string, column: ColumnKey, condition: string): void {
  changeTableQuery(layerId, (before) => ({
    ...before,
    filters: [...others(before.filters, column), ...(condition ? [{ column, condition }] : [])],
  }));
}

/** With no filter on a column, all but none of its values are ticked. */
export const valueFilterOf = ({ values }: FeatureQuery, key: ColumnKey): ValueFilter =>
  values?.find(({ column }) => column === key) ?? { column: key, values: [], except: true };

export const takesAll = ({ values, except }: ValueFilter): boolean => Boolean(except) && values.length === 0;

export function setValueFilter(layerId: string, filter: ValueFilter): void {
  changeTableQuery(layerId, (before) => ({
    ...before,
    values: [...others(before.values, filter.column), ...(takesAll(filter) ? [] : [filter])],
  }));
}
