import { Refusal } from "#core/geodesy/refusal.ts";
import type { Column } from "#core/survey/columns.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { LayerColumn, LayerSetup } from "#core/survey/layer.ts";
import { bulkReader, textAt } from "#core/survey/text-column.ts";
import { fitsColumn, quoted } from "./checks.ts";

export type AskedColumn = Column & { key?: string };
type Columns = Pick<LayerSetup, "columns" | "dropped">;

/** The columns of a version whose resolved features are `table`. */
export function columnsOf({ columns }: Columns, table: FeatureTable): LayerColumn[] {
  return columns ?? table.attributes.map(({ name, type = "text" }) => ({ key: name, name, type }));
}

/** The stored columns under their names, in their order. No value is copied. */
export function withColumns(table: FeatureTable, columns: LayerColumn[]): FeatureTable {
  const stored = new Map(table.attributes.map(({ name, values }) => [name, values]));
  const blank = { offsets: new Int32Array(table.count + 1), bytes: new Uint8Array() };
  return {
    ...table,
    attributes: columns.map(({ key, name, type }) => ({ name, type, values: stored.get(key) ?? blank })),
  };
}

export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name} (${number})`;
  return free;
}

/**
 * Gives each column its key. One that comes without is the present column of that name, or else a new and empty one,
 * whatever was stored under that name before. `stored` is the layer before any setup.
 */
export function settleColumns(asked: AskedColumn[], was: Columns, stored: FeatureTable): Required<Columns> {
  const present = columnsOf(was, stored);
  const used = new Set([...stored.attributes.map(({ name }) => name), ...present.map(({ key }) => key)]);
  for (const key of was.dropped ?? []) used.add(key);
  const claimed = new Set(asked.flatMap(({ key }) => key ?? []));

  const [names, keys] = [new Set<string>(), new Set<string>()];
  const columns = asked.map(({ key, name, type, choices = [] }): LayerColumn => {
    key ??= present.find((column) => column.name === name && !claimed.has(column.key))?.key;
    key ??= freeName(name, (each) => used.has(each) || claimed.has(each));
    if (names.has(name) || keys.has(key)) throw new Refusal("columnNamedTwice", { column: name });
    for (const set of [claimed, keys]) set.add(key);
    names.add(name);
    return { key, name, type, ...(type === "choice" && { choices: [...new Set(choices)] }) };
  });

  for (const column of columns) {
    const before = present.find(({ key }) => key === column.key);
    const keepsChoices = (before?.choices ?? []).every((choice) => column.choices?.includes(choice));
    if (column.type !== "text" && !(before?.type === column.type && keepsChoices)) checkValues(stored, column);
  }
  return { columns, dropped: [...used].filter((key) => !keys.has(key)) };
}

function checkValues(stored: FeatureTable, column: LayerColumn): void {
  const values = stored.attributes.find(({ name }) => name === column.key)?.values;
  if (!values) return;
  const valueAt = bulkReader(values);
  let [first, unfit] = [0, 0];
  for (let row = 0; row < stored.count; row++) if (!fitsColumn(valueAt(row), column) && unfit++ === 0) first = row;
  if (unfit === 0) return;
  const feature = quoted(textAt(stored.names, first)) || `#${stored.ids[first]}`;
  throw new Refusal("columnValuesUnfit", { column: column.name, unfit, value: quoted(valueAt(first)), feature });
}

/** For a layer whose features now come from a file with these columns. What the file adds is appended. */
export function setupForFile(was: LayerSetup, ofFile: Column[]): LayerSetup {
  if (!was.columns && ofFile.every(({ type }) => type === "text")) return was;
  const columns = [...(was.columns ?? [])];
  for (const { name: key, type } of ofFile) {
    if (columns.some((column) => column.key === key) || was.dropped?.includes(key)) continue;
    columns.push({ key, name: freeName(key, (each) => columns.some(({ name }) => name === each)), type });
  }
  return { ...was, columns };
}
