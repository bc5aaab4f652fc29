import { queryOptions, useQuery } from "@tanstack/react-query";
import type { LayerVersion } from "#core/contract/schemas/layers.ts";
import { changesOf, latestOf } from "#core/survey/editing/apply-changes.ts";
import { isSameFeature } from "#core/survey/editing/merge.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import { resolveVersion, type VersionContent } from "#core/survey/resolve.ts";
import { buildSpatialIndex } from "#core/survey/spatial-index.ts";
import { fetchBytes } from "#src/api/download.ts";
import { baseKeyOf, heldOf, load, loadContent, type Loaded, peekHeld, peekLoaded } from "./layer-contents.ts";
import { queryClient } from "./server-data.ts";

/** A version as `useLayers` gives it, with the user's edits that the server does not have yet. */
export type ShownVersion = LayerVersion & { pending?: { key: string; changes: Change[] } };

/** A version never changes. Its columns can be a hundred megabytes, so they go soon after their last reader. */
const bulkOf = (version: LayerVersion) => ({
  structuralSharing: false,
  gcTime: 5000,
  meta: { base: baseKeyOf(version) },
});

const keyOf = (kind: string, { id, pending }: ShownVersion) => (pending ? [kind, id, pending.key] : [kind, id]);

const isSameChange = (a: Change, b: Change) => a.id === b.id && isSameFeature(a.feature, b.feature);

export function contentShown({ pending }: ShownVersion, { base, content }: Loaded): VersionContent {
  const { latest, steps, setup } = content;
  return {
    base,
    changes: changesOf(pending ? new Map([...latest, ...latestOf(pending.changes)]) : latest),
    steps,
    setup,
  };
}

/**
 * An edit that has been saved gives the very table that showed it while it waited. Any other version gives a new
 * object, even for the same numbers in another system, since readers keep what they work out by the table.
 */
function tableOf(version: ShownVersion, loaded: Loaded): FeatureTable {
  const { base, changes, steps, setup } = contentShown(version, loaded);
  const [held, rest] = [heldOf(version), JSON.stringify([steps, setup, version.placement])];
  const last = held.resolved;
  const fits = last?.rest === rest && last.changes.length === changes.length;
  if (fits && last.changes.every((change, at) => isSameChange(change, changes[at]!))) return last.table;
  held.resolved = { changes, rest, table: { ...resolveVersion({ base, changes, steps, setup }) } };
  return held.resolved.table;
}

/** Where the base is at hand, the table is there from the first render, so nothing blinks after an edit. */
export function tableOptions(version: ShownVersion) {
  return queryOptions({
    ...bulkOf(version),
    queryKey: keyOf("featureTable", version),
    queryFn: async (): Promise<FeatureTable> => tableOf(version, await load(version)),
    initialData(): FeatureTable | undefined {
      const loaded = peekLoaded(version);
      return loaded && tableOf(version, loaded);
    },
  });
}

export const loadTable = (version: ShownVersion) => queryClient.fetchQuery(tableOptions(version));

type Positions = Pick<FeatureTable, "north" | "east">;

function isSame(a: Float64Array, b: Float64Array): boolean {
  if (a.length !== b.length) return false;
  if (a !== b) for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

const liesAt = (table: FeatureTable, other: Positions | undefined) =>
  other !== undefined && isSame(table.north, other.north) && isSame(table.east, other.east);

const systemKeyOf = ({ placement }: LayerVersion) => JSON.stringify(placement?.system ?? null);

/** The index is of positions alone, so the last one serves until a vertex moves, comes or goes. */
function indexOf(version: LayerVersion, table: FeatureTable): PointIndex {
  const [held, system] = [heldOf(version), systemKeyOf(version)];
  const { drawn } = held;
  const fits = drawn?.system === system && liesAt(table, drawn.positions ?? held.base);
  const index = fits ? drawn.index : new PointIndex(buildSpatialIndex(table, version.placement?.system ?? null).bytes);
  held.drawn = { index, system, positions: { north: table.north, east: table.east } };
  return index;
}

/** The index alone is enough to draw, and is a fraction of the table's size. */
export function indexOptions(version: ShownVersion) {
  return queryOptions({
    ...bulkOf(version),
    queryKey: keyOf("pointIndex", version),
    async queryFn({ signal }): Promise<PointIndex> {
      const { latest, steps } = await loadContent(version);
      const table = latest.size + steps.length > 0 || version.pending ? await loadTable(version) : null;
      const isBase = !table || liesAt(table, peekHeld(version)?.base);
      const indexUrl = isBase && (await loadContent(version, { fresh: true })).indexUrl;
      if (!indexUrl) return indexOf(version, table ?? (await loadTable(version)));
      const index = new PointIndex(await fetchBytes(indexUrl, signal));
      heldOf(version).drawn = { index, system: systemKeyOf(version) };
      return index;
    },
    initialData(): PointIndex | undefined {
      if (peekHeld(version)?.drawn?.system !== systemKeyOf(version) || !peekLoaded(version)) return undefined;
      const options = queryClient.defaultQueryOptions(tableOptions(version));
      const table = queryClient.getQueryCache().build(queryClient, options).state.data;
      return table && indexOf(version, table);
    },
  });
}

export const useFeatureTable = (version: ShownVersion) => useQuery(tableOptions(version));

/** What a version's table is made from. Not `enabled`, it is there only if something else has loaded it. */
export function useLoaded(version: LayerVersion, enabled = true) {
  return useQuery({
    ...bulkOf(version),
    enabled,
    queryKey: ["loadedVersion", version.id],
    queryFn: () => load(version),
    initialData: () => peekLoaded(version),
  });
}
