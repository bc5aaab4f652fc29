import { setImmediate as nextTurn } from "node:timers/promises";
import { LIMITS } from "#core/contract/limits.ts";
import type { TrashItem } from "#core/contract/schemas/folders.ts";
import { idsTrashedBefore, inBulk, purgeItem, readItems, restoreItems, trashedIn } from "#server/files/public.ts";
import { readLayerRows, restoreLayer, trashedLayers } from "#server/layers/public.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { pageFrom } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { DAY, timestampAgo } from "#server/platform/time.ts";
import type { Purger } from "./purge.ts";

const KEPT = LIMITS.trashDays * DAY;

async function listTrash(db: Db, spaceId: string): Promise<TrashItem[]> {
  const layers = await trashedLayers(db).where("spaceId", "=", spaceId).execute();
  const projects = await readItems(db, [...new Set(layers.map(({ projectId }) => projectId))]);
  const projectNames = new Map(projects.map(({ id, name }) => [id, name]));
  const layerItems = layers.map(({ id, name, projectId, trashedAt }) => {
    return {
      id,
      kind: "layer",
      name,
      parentName: projectNames.get(projectId)!,
      size: 0,
      trashedAt: trashedAt!,
    } as const;
  });
  return [...(await trashedIn(db, spaceId)), ...layerItems]
    .map((item) => ({ ...item, expiresAt: new Date(Date.parse(item.trashedAt) + KEPT).toISOString() }))
    .sort((a, b) => (a.trashedAt < b.trashedAt ? 1 : -1));
}

export function trashDomain({ db, transact }: Platform, { release }: Purger): Domain {
  /** In the trash or not, so that a call can be repeated. */
  async function named({ body: { ids } }: { body: { ids: string[] } }) {
    const things = [...(await readItems(db, ids)), ...(await readLayerRows(db, ids))];
    const spaceId = things[0]?.spaceId;
    const isWhole = things.length === new Set(ids).size && things.every((thing) => thing.spaceId === spaceId);
    return spaceId && isWhole ? { spaceId } : undefined;
  }

  async function purge(tx: Tx, ids: string[]): Promise<void> {
    for (const { id, trashedAt } of await readLayerRows(tx.db, ids)) if (trashedAt) await release(tx, "layer", id);
    for (const id of ids) await purgeItem(tx, id, release);
  }

  return {
    routes: [
      spaceRoute(
        "listTrash",
        async ({ query }) => query,
        async ({ query }) => pageFrom(await listTrash(db, query.spaceId), query),
      ),
      spaceRoute("restoreEntries", named, ({ body: { ids }, user }) =>
        transact(async (whole) => {
          const tx = inBulk(whole);
          // Layers go first, since they bring back the project that the files may belong in.
          for (const layer of await readLayerRows(tx.db, ids)) await restoreLayer(tx, layer, user.id);
          await restoreItems(tx, ids, user.id);
          return null;
        }),
      ),
      spaceRoute("purgeEntries", named, async ({ body }) => {
        await transact((tx) => purge(inBulk(tx), body.ids));
        return null;
      }),
    ],
    async sweep() {
      const cutoff = timestampAgo(KEPT);
      const layers = await trashedLayers(db).where("trashedAt", "<", cutoff).execute();
      for (const id of [...layers.map((layer) => layer.id), ...(await idsTrashedBefore(db, cutoff))]) {
        await transact(async (tx) => {
          // It may have been restored meanwhile, and even deleted again.
          const [thing] = [...(await readItems(tx.db, [id])), ...(await readLayerRows(tx.db, [id]))];
          if (thing?.trashedAt && thing.trashedAt < cutoff) await purge(inBulk(tx), [id]);
        });
        await nextTurn();
      }
    },
  };
}
