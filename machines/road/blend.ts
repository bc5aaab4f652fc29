const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const holdsTable = (value: unknown): value is object => Object.values(value ?? {}).some(Array.isArray);

/**
 * Joins two people's changes to a table, row by row. Where both changed one row, or either added or removed rows,
 * `settle` chooses.
 */
export function blend<Value>(
  base: Value,
  mine: Value,
  theirs: Value,
  settle: <Own>(mine: Own, theirs: Own) => Own,
): Value {
  if (isSame(base, mine)) return theirs;
  if (isSame(base, theirs) || isSame(mine, theirs)) return mine;
  const all = [base, mine, theirs] as Record<string, unknown>[];
  const blendAt = (key: string | number) => blend(all[0]![key], all[1]![key], all[2]![key], settle);
  if (Array.isArray(base))
    return all.every(({ length }) => length === base.length)
      ? (base.map((_, at) => blendAt(at)) as Value)
      : settle(mine, theirs);
  // Rows mean something else under the plan's other method.
  if (!all.every(holdsTable) || all.some(({ method }) => method !== all[0]!.method)) return settle(mine, theirs);
  return Object.fromEntries([...new Set(all.flatMap(Object.keys))].map((key) => [key, blendAt(key)])) as Value;
}
