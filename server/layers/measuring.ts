import { isDeepStrictEqual } from "node:util";
import { fromJson, toJson } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findLayer, newestVersion, updateLayer } from "./layers.ts";
import { tables } from "./tables.ts";
import { contentOf, extentOf } from "./versions.ts";
import { log } from "#server/platform/log.ts";

/** A layer is measured once it has been left alone for this long. */
const REST_MS = 2000;

/** Draws the newest version's bounds and footprint in to its features. */
export async function measureLayer({ db, tasks, transact }: Platform, layerId: string): Promise<void> {
  const version = (await findLayer(db, layerId)) && (await newestVersion(db, layerId));
  if (!version || version.measured) return;
  const system = fromJson(version.placement)?.system ?? null;
  const extent = await tasks.runForRequest("measureExtent", { ...(await contentOf(db, version)), system });
  const measures = { count: extent.count, bounds: toJson(extent.bounds), footprint: toJson(extent.footprint) };
  await transact(async (tx) => {
    await tables(tx.db)
      .updateTable("layerVersions")
      .set({ ...measures, measured: 1 })
      .where("id", "=", version.id)
      .execute();
    if (isDeepStrictEqual(extent, extentOf(version))) return;
    const layer = await findLayer(tx.db, layerId);
    if (layer) await updateLayer(tx, layerId, { versionNumber: layer.versionNumber });
  });
}

/** Measures layers one at a time, after their edits. The sweep takes up those that a stop or a failure left. */
export function startMeasuring(platform: Platform): Required<Pick<Domain, "sweep" | "hangUp">> {
  const timers = new Map<string, NodeJS.Timeout>();
  let [turn, isStopped] = [Promise.resolve(), false];

  function measureSoon(layerId: string): void {
    const measure = () => {
      timers.delete(layerId);
      turn = turn
        .then(() => (isStopped ? undefined : measureLayer(platform, layerId)))
        .catch((error: unknown) => {
          if (!isStopped) log.error({ err: error }, "A layer could not be measured");
        });
    };
    clearTimeout(timers.get(layerId));
    timers.set(layerId, setTimeout(measure, REST_MS).unref());
  }
  const unsubscribe = platform.events.subscribe(({ subject, id }, isOwn) => {
    if (isOwn && subject === "layer") measureSoon(id);
  });

  return {
    async sweep() {
      const loose = tables(platform.db)
        .selectFrom("layers")
        .innerJoin("layerVersions", "layerVersions.layerId", "layers.id")
        .whereRef("number", "=", "versionNumber")
        .where("measured", "=", 0);
      for (const { layerId } of await loose.select("layerId").execute()) measureSoon(layerId);
    },
    hangUp() {
      isStopped = true;
      unsubscribe();
      for (const timer of timers.values()) clearTimeout(timer);
    },
  };
}
