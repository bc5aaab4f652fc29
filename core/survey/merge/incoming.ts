import { Refusal } from "#core/geodesy/refusal.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { Reading } from "#core/survey/compare/gauge.ts";
import { fitsColumn } from "#core/survey/editing/checks.ts";
import { freeName } from "#core/survey/editing/setup.ts";
import { COMPUTED, type FeatureTable } from "#core/survey/features.ts";
import type { LayerColumn } from "#core/survey/layer.ts";
import type { Note } from "#core/survey/note.ts";
import { decisionColumnsOf } from "#core/survey/quality/decisions.ts";
import { bulkReader } from "#core/survey/text-column.ts";

export interface Named extends Reading {
  name: string;
}

/** The source's features in the system that the target's numbers are stored in. What stays the same keeps its digits. */
export function inSystemOf(target: Named, source: Named, table: FeatureTable): { table: FeatureTable; notes: Note[] } {
  if (!source.system || !target.system) {
    const [placed, unplaced] = source.system ? [source, target] : [target, source];
    if (placed.system) throw new Refusal("mergeNotPlaced", { placed: placed.name, unplaced: unplaced.name });
    if (source.geographic !== target.geographic) throw new Refusal("compareNotPlaced");
    return { table, notes: [] };
  }
  const transform = createTransform(source.system, target.system);
  if (transform.identity) return { table, notes: transform.remarks };

  const moved = transform.columns(table);
  if (moved.north.some(Number.isNaN)) throw new Refusal("mergeOutside", { system: target.system.name });
  const decimals = table.decimals.slice();
  (["north", "east", "height"] as const).forEach((axis, i) =>
    moved[axis].forEach((value, at) => value !== table[axis][at] && (decimals[at * 3 + i] = COMPUTED)),
  );
  const params = { from: source.system.name, to: target.system.name };
  const notes: Note[] = [{ code: "mergeConverted", level: "info", params }, ...transform.remarks];
  return { table: { ...table, ...moved, decimals }, notes };
}

export interface TargetColumns {
  columns: LayerColumn[];
  /** Keys of columns that were taken away. */
  dropped: string[];
  /** The keys of the columns that hold a decision on a point's quality, and its reason. */
  decision?: string;
  reason?: string;
}

export function newColumn(wanted: string, { columns, dropped }: TargetColumns): LayerColumn {
  const isTaken = (each: string) =>
    dropped.includes(each) || columns.some(({ key, name }) => [key, name].includes(each));
  const name = freeName(wanted, isTaken);
  return { key: name, name, type: "text" };
}

/**
 * The source's columns under the target's keys, and those that the target must gain. A key is the heading that the
 * first file had, so a column that the user has renamed or dropped is still recognised.
 */
export function underKeysOf(target: TargetColumns, table: FeatureTable): { table: FeatureTable; added: LayerColumn[] } {
  const { decision, reason } = decisionColumnsOf(table);
  const known = new Set([...target.columns.map(({ key }) => key), ...target.dropped]);
  const claimed = new Set(table.attributes.map(({ name }) => name).filter((name) => known.has(name)));
  const added: LayerColumn[] = [];

  const attributes = table.attributes.flatMap((column) => {
    const { name, values, type = "text" } = column;
    if (known.has(name)) return { name, values };
    const namesake = target.columns.find((each) => each.name === name)?.key;
    const key = namesake ?? (column === decision ? target.decision : column === reason ? target.reason : undefined);
    if (key !== undefined && !claimed.has(key)) return claimed.add(key) && { name: key, values };
    if (values.bytes.length === 0) return [];

    const fresh = newColumn(name, { ...target, columns: [...target.columns, ...added] });
    const valueAt = bulkReader(values);
    const keepsType = type !== "choice" && table.ids.every((_, row) => fitsColumn(valueAt(row), { name, type }));
    added.push(keepsType ? { ...fresh, type } : fresh);
    return { name: fresh.key, values };
  });
  return { table: { ...table, attributes }, added };
}
