import type { FeatureTable } from "#core/survey/features.ts";
import { attributeOf, type ColumnKey, columnsUsedBy, type FeatureQuery } from "#core/survey/query.ts";
import { columnKeysOf } from "./cells.ts";

type Values = ArrayLike<unknown> | undefined;

const GEOMETRY = "area";

/** All that a column's cells are made from. */
function sourcesOf(table: FeatureTable, key: ColumnKey): Values[] {
  if (key === "group") return [table.looks?.indexes, table.looks?.list.map(({ group }) => group)];
  if (key === "name" || key === "code") return Object.values(key === "name" ? table.names : table.codes);
  if (attributeOf(key) !== null) {
    const column = table.attributes.find(({ name }) => name === attributeOf(key));
    return [column?.values.offsets, column?.values.bytes, [column?.type]];
  }
  const { shapes, vertexStarts, north, east, height, decimals, joins } = table;
  if (key === "north" || key === "east" || key === "height")
    return [shapes, vertexStarts, { north, east, height }[key], decimals];
  return [shapes, vertexStarts, north, east, joins];
}

function isSame(a: Values = [], b: Values = []): boolean {
  if (a.length !== b.length) return false;
  if (a !== b) for (let at = 0; at < a.length; at++) if (!Object.is(a[at], b[at])) return false;
  return true;
}

/** Whether a query finds the same rows in both. Asking is many times quicker than sorting a large layer again. */
export function answersAlike(a: FeatureTable, b: FeatureTable, query: FeatureQuery): boolean {
  const searched = query.search
    ? ["name", "code", "group", ...[a, b].flatMap(columnKeysOf).filter((key) => attributeOf(key) !== null)]
    : [];
  const keys = new Set([...columnsUsedBy(query), ...searched, ...(query.within ? [GEOMETRY] : [])]);
  return (
    a.count === b.count &&
    [...keys].every((key) => {
      const others = sourcesOf(b, key);
      return sourcesOf(a, key).every((values, i) => isSame(values, others[i]));
    })
  );
}
