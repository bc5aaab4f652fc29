import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { NO_SETUP } from "#core/survey/layer.ts";
import { rivalPlacement } from "#core/survey/merge/entry.ts";
import { type MergeMode, type MergeSide, prepareMerge } from "#core/survey/merge/prepare.ts";
import { call } from "#src/api/client.ts";
import { baseKeyOf, load } from "#src/state/layer-contents.ts";

/** With every change, since a merge tells the users' edits from the files' by their history. */
function useMergeSide({ name, version }: Layer) {
  return useQuery({
    queryKey: ["mergeSide", version.id, name],
    structuralSharing: false,
    gcTime: 0,
    meta: { base: baseKeyOf(version) },
    async queryFn({ signal }): Promise<MergeSide> {
      const { base } = await load(version);
      const asked = { params: { id: version.id }, query: { changes: "all" } } as const;
      const { changes, steps, setup = NO_SETUP } = await call("getLayerContent", asked, { signal, quiet: true });
      return { name, placement: version.placement, coordinates: version.coordinates, base, changes, steps, setup };
    },
  });
}

/** Whether the source's numbers are as the target's file had them, or in the system that the source is placed in. */
export type RecordedIn = "rival" | "own" | "unsaid";

/** `merging` is null while the layers load, and until the user has answered a `rival`. */
export function useMerging(targetLayer: Layer, sourceLayer: Layer, recordedIn: RecordedIn, mode: MergeMode) {
  const queries = [useMergeSide(targetLayer), useMergeSide(sourceLayer)];
  const [target, source] = queries.map(({ data }) => data);
  const prepared = useMemo(() => {
    const rival = target && source ? rivalPlacement(target, source) : null;
    const waiting = { rival, merging: null, refusal: null };
    if (!target || !source || (rival && recordedIn === "unsaid")) return waiting;
    const placement = rival && recordedIn === "rival" ? rival : source.placement;
    const outcome = orRefusal(() => prepareMerge(target, { ...source, placement }, mode));
    return outcome instanceof Refusal ? { ...waiting, refusal: outcome } : { ...waiting, merging: outcome };
  }, [target, source, recordedIn, mode]);
  return { ...prepared, loading: queries.find(({ data }) => !data) };
}
