import { queryOptions } from "@tanstack/react-query";
import type { LayerContent, LayerVersion } from "#core/contract/schemas/layers.ts";
import { latestOf } from "#core/survey/editing/apply-changes.ts";
import { decodeFeatures } from "#core/survey/feature-store.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import type { PointIndex } from "#core/survey/point-index.ts";
import { fetchBytes } from "#src/api/download.ts";
import { isVisiting } from "#src/api/visit.ts";
import { queryClient, replyOptions } from "./server-data.ts";

/** A version but for its base. */
export interface Content extends Omit<LayerContent, "changes" | "since"> {
  latest: Map<number, Feature | null>;
  fetchedAt: number;
}

/** What the versions on one base share, so that an edit fetches nothing but itself. */
export interface Held {
  base?: FeatureTable;
  /** By version, the last fetched last. */
  contents: Map<string, Content>;
  /** The last table that was made, and what from. */
  resolved?: { table: FeatureTable; changes: Change[]; rest: string };
  /** The last that was drawn. With no `positions`, it is of the base. */
  drawn?: { index: PointIndex; system: string; positions?: Pick<FeatureTable, "north" | "east"> };
}

const CONTENTS_KEPT = 4;
/** A reply's signed addresses are used for no longer than this. */
const FRESH_MS = 5000;

const held = new Map<string, Held>();

/** A visitor is sent each version whole. */
export const baseKeyOf = ({ id, baseId }: LayerVersion): string => (isVisiting() ? id : baseId);

export const peekHeld = (version: LayerVersion): Held | undefined => held.get(baseKeyOf(version));

export function heldOf(version: LayerVersion): Held {
  return peekHeld(version) ?? held.set(baseKeyOf(version), { contents: new Map() }).get(baseKeyOf(version))!;
}

// A base can be a hundred megabytes, so it goes with the last query that names it.
queryClient.getQueryCache().subscribe(({ type }) => {
  if (type !== "removed") return;
  const named = new Set(
    queryClient
      .getQueryCache()
      .getAll()
      .map(({ meta }) => meta?.base),
  );
  for (const key of held.keys()) if (!named.has(key)) held.delete(key);
});

/** With `fresh`, its addresses can be used. */
export async function loadContent(version: LayerVersion, { fresh = false } = {}): Promise<Content> {
  const { contents } = heldOf(version);
  const known = contents.get(version.id);
  if (known && (!fresh || Date.now() - known.fetchedAt < FRESH_MS)) return known;

  const [since, earlier] = known ? [version.id, known] : ([...contents].at(-1) ?? []);
  const params = { id: version.id };
  const lifetime = { staleTime: 0, gcTime: 0, structuralSharing: false };
  const { changes, ...reply } = await (isVisiting()
    ? queryClient.fetchQuery({ ...replyOptions("getSharedLayerContent", { params }), ...lifetime })
    : queryClient.fetchQuery({
        ...replyOptions("getLayerContent", { params, query: { since, changes: "last" } }),
        ...lifetime,
      }));
  const latest = new Map([...(reply.since ? earlier!.latest : []), ...latestOf(changes)]);
  const content = { ...reply, latest, fetchedAt: Date.now() };
  contents.set(version.id, content);
  for (const id of [...contents.keys()].slice(0, -CONTENTS_KEPT)) contents.delete(id);
  return content;
}

export interface Loaded {
  base: FeatureTable;
  content: Content;
}

export function peekLoaded(version: LayerVersion): Loaded | undefined {
  const { base, contents } = peekHeld(version) ?? {};
  const content = contents?.get(version.id);
  return base && content && { base, content };
}

export async function load(version: LayerVersion): Promise<Loaded> {
  const content = await loadContent(version, { fresh: !peekHeld(version)?.base });
  // One download, whichever versions ask while it is under way.
  const download = queryOptions({
    queryKey: ["layerBase", baseKeyOf(version)],
    queryFn: async () => decodeFeatures(await fetchBytes(content.baseUrl)),
    structuralSharing: false,
    gcTime: 0,
  });
  const base: FeatureTable = peekHeld(version)?.base ?? (await queryClient.fetchQuery(download));
  heldOf(version).base = base;
  return { base, content };
}
