import type { Layer } from "#core/contract/schemas/layers.ts";
import { rowsOfIds, vertexMask } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { sessionStore } from "#src/api/storage.ts";
import { go, placeOf, usePlace } from "./address.ts";
import { readIdRanges, writeIdRanges } from "./id-ranges.ts";
import { loadTable } from "./layer-data.ts";
import type { Presence } from "./presence.ts";
import { queryResult, tableQueryOf } from "./table-query.ts";

/** The one selection of map and table. It lies within the active layer, and lives in the address. */
export interface Selection {
  /** In table order. */
  rows: Uint32Array;
  /** A byte per vertex; null when nothing is selected. */
  mask: Uint8Array | null;
}

const NOTHING: Selection = { rows: new Uint32Array(), mask: null };
const LONGEST_IN_ADDRESS = 1500;

/** A selection too scattered for an address stays with this tab, and the address holds its ticket. */
let scattered = sessionStore.selection.get();
const resolved = new WeakMap<FeatureTable, { text: string; selection: Selection }>();

function selectionIn(table: FeatureTable | undefined, text: string | null): Selection {
  if (!table || !text) return NOTHING;
  const last = resolved.get(table);
  if (last?.text === text) return last.selection;
  const rows = rowsOfIds(table, readIdRanges(text === scattered?.ticket ? scattered.ranges : text));
  const selection = rows.length === 0 ? NOTHING : { rows, mask: vertexMask(table, rows) };
  resolved.set(table, { text, selection });
  return selection;
}

/** `table` is the active layer's. */
export function useSelection(table: FeatureTable | undefined): Selection {
  return selectionIn(table, usePlace("selected"));
}

export const currentSelection = (table: FeatureTable): Selection => selectionIn(table, placeOf("selected"));

export function selectRows(
  layerId: string,
  table: FeatureTable,
  rows: ArrayLike<number>,
  mode: "replace" | "add" | "toggle" = "replace",
): void {
  const kept = mode !== "replace" && placeOf("layer") === layerId ? currentSelection(table).rows : [];
  let chosen = Array.from(rows);
  if (kept.length > 0) {
    const union = new Set(kept);
    for (const row of chosen) if (mode === "add" || !union.delete(row)) union.add(row);
    chosen = [...union];
  }

  const ids = Float64Array.from(chosen, (row) => table.ids[row]!).sort();
  let selected = writeIdRanges(ids);
  if (selected.length > LONGEST_IN_ADDRESS) {
    scattered = { ticket: `~${Date.now().toString(36)}`, ranges: selected };
    sessionStore.selection.set(scattered);
    selected = scattered.ticket;
  }
  // Back undoes starting a selection, not each click of it.
  go({ layer: layerId, selected: selected || null }, { replace: placeOf("selected") !== null });
}

export function clearSelection(): void {
  go({ selected: null }, { replace: true });
}

/** Every feature that passes the layer's filters and is on the map. Resolves with how many were hidden. */
export async function selectAllShown(layer: Layer, presence: Presence): Promise<number> {
  const { id, version } = layer;
  const table = await loadTable(version);
  const passing = queryResult(table, tableQueryOf(id), version).rows;
  const rows = passing.filter(presence(layer, table));
  selectRows(id, table, rows);
  return passing.length - rows.length;
}
