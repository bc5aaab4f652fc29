import { purgeRoots, type Release } from "#server/files/public.ts";
import { layerIdsOf } from "#server/layers/public.ts";
import type { Tx } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";

export interface Purger {
  release: Release;
  /** Removes everything that a space holds, for good. Its members and its own row are the caller's to remove next. */
  purgeSpace: (tx: Tx, spaceId: string) => Promise<void>;
}

/** A domain builds on those before it in the list, so the last lets go first. */
export function createPurger(domains: () => Domain[]): Purger {
  const release: Release = async (tx, kind, id) => {
    if (kind === "project") for (const layerId of await layerIdsOf(tx.db, id)) await release(tx, "layer", layerId);
    for (const { letGo } of domains().toReversed()) await letGo?.[kind]?.(tx, id);
  };
  return {
    release,
    async purgeSpace(tx, spaceId) {
      await purgeRoots(tx, spaceId, release);
      await release(tx, "space", spaceId);
    },
  };
}
