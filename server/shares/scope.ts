import type { Project } from "#core/contract/schemas/files.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import { findItems, type Item, pathOf, readFolder } from "#server/files/public.ts";
import { findLayer, layerOf, readVersion, versionOf } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import { readProject } from "#server/projects/public.ts";
import type { ShareRow } from "./tables.ts";

// All that a link reaches. Whatever a visitor names is looked up here, and nowhere else.

const NOBODY = "00000000-0000-0000-0000-000000000000";

/** A layer in the trash drops out, frozen or not. */
export async function sharedLayers(db: Db, share: ShareRow): Promise<Layer[]> {
  const { layerIds, frozen } = found(fromJson(share.selection));
  const layers: Layer[] = [];
  for (const id of layerIds) {
    const row = await findLayer(db, id);
    if (!row) continue;
    const layer = frozen ? found(frozen.layers.find((each) => each.id === id)) : await layerOf(db, row);
    // A link's own copy of the version has the shape of the release that made it.
    const version = versionOf(found(await readVersion(db, layer.version.id)));
    const style = { ...layer.style, visible: true };
    layers.push({ ...layer, style, version: { ...version, importId: null, createdBy: NOBODY } });
  }
  return layers;
}

export async function sharedLayerAt(db: Db, share: ShareRow, versionId: string): Promise<Layer> {
  return found((await sharedLayers(db, share)).find(({ version }) => version.id === versionId));
}

/** Its count, footprint and dates say nothing of the layers that were left out. */
export async function sharedProject(db: Db, share: ShareRow): Promise<Project> {
  const layers = await sharedLayers(db, share);
  const { id, name, system, synthetic } = await readProject(db, share.subjectId);
  const frozen = fromJson(share.selection)?.frozen;
  return {
    id,
    spaceId: NOBODY,
    name,
    system: frozen ? frozen.system : system,
    footprint: unionOf(layers.map(({ version }) => version.footprint)),
    synthetic,
    layerCount: layers.length,
    createdAt: share.createdAt,
    updatedAt: share.createdAt,
  };
}

/** The shared file or folder itself, or something below that folder. A project's link reaches none this way. */
export async function sharedItem(db: Db, share: ShareRow, id: string, kind: "file" | "folder"): Promise<Item> {
  const item = found((await findItems(db, [id]))?.items.find((each) => each.kind === kind));
  const above = share.kind === "folder" ? await pathOf(db, found(await readFolder(db, item.parentId!))) : [];
  return found([item, ...above].some((each) => each.id === share.subjectId) ? item : undefined);
}
