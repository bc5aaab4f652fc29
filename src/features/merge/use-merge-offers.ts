import { useEffect, useState } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { countShared, pointNamesOf } from "#core/survey/merge/shared-names.ts";
import { isAllPoints } from "#core/survey/shapes/counts.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { isOnEarth, useMapFocus } from "#src/state/map-focus.ts";
import { awaitedMerges } from "#src/state/merging.ts";
import { openDialog, usePanels } from "#src/state/panels.ts";
import { useLayers } from "#src/state/project.ts";
import { attempt } from "#src/state/server-data.ts";
import { showToast } from "#src/ui/toast.ts";

/** Larger layers are not fetched for the sake of an offer. */
const MOST_POINTS = 50_000;
const MOST_CANDIDATES = 5;

function offer(title: string, request: Parameters<typeof openDialog>[0]): void {
  const action = { label: i18n.t("merge.offer.action"), onClick: () => openDialog(request) };
  showToast({ type: "info", title, lasting: true, action });
}

async function namesOf({ version }: Layer): Promise<Set<string>> {
  const table = await loadTable(version);
  return isAllPoints(table) ? pointNamesOf(table) : new Set();
}

/** The likeliest first day is the layer of named points that shares the most names, or else the latest. */
async function offerEarlierLayer(source: Layer, earlier: Layer[]): Promise<void> {
  const fits = ({ kind, version }: Layer) =>
    kind === "features" && version.count <= MOST_POINTS && isOnEarth(version) === isOnEarth(source.version);
  const candidates = earlier.filter(fits).slice(-MOST_CANDIDATES);
  if (!fits(source) || candidates.length === 0) return;
  const names = await namesOf(source);
  if (names.size === 0) return;
  let best: { layer: Layer; count: number } | undefined;
  for (const layer of candidates) {
    const theirs = await namesOf(layer);
    const count = countShared(names, theirs);
    if (theirs.size > 0 && count >= (best?.count ?? 0)) best = { layer, count };
  }
  if (!best) return;
  const params = { source: source.name, target: best.layer.name };
  const title =
    best.count > 0
      ? i18n.t("merge.offer.shared", { ...params, count: best.count })
      : i18n.t("merge.offer.further", params);
  offer(title, { kind: "merge", sourceId: source.id, targetId: best.layer.id });
}

/** When a file from this tab has become a layer: goes on to the merge that was asked for, or offers one. */
export function useMergeOffers(): void {
  const layers = useLayers().data;
  const awaited = useMapFocus((focus) => focus.awaitedImports);
  const [handled] = useState(() => new Set<string>());

  useEffect(() => {
    for (const importId of awaited) {
      const [source, ...siblings] = layers?.filter(({ version }) => version.importId === importId) ?? [];
      if (!source || handled.has(importId)) continue;
      handled.add(importId);
      const asked = awaitedMerges.get(importId);
      if (asked) {
        const request = { kind: "merge", sourceId: source.id, ...asked } as const;
        if (usePanels.getState().dialog) offer(i18n.t("merge.offer.ready", { name: source.name }), request);
        else openDialog(request);
      } else if (asked === undefined && siblings.length === 0 && source.version.number === 1) {
        // Of files that were dropped together, none is another's first day.
        const earlier = layers!.filter(({ version }) => !awaited.includes(version.importId ?? ""));
        attempt(offerEarlierLayer(source, earlier));
      }
    }
  }, [layers, awaited, handled]);
}
