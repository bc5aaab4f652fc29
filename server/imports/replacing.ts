import type { Note } from "#core/survey/note.ts";
import { findLayer, newestVersion, nextFeatureIdOf, partsOfBase, workOnLayer } from "#server/layers/public.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import { roadReplacementNotes } from "#server/roads/public.ts";
import { layersOfFile } from "./imports.ts";
import type { ImportRow } from "./tables.ts";
import type { Replaceable } from "./tasks.ts";

/**
 * What goes with `layerId` when it is replaced: every live layer of the same file, under the name that the file gave it.
 * A layer that is its file's only one has no name here, and takes the new file's whatever that is called.
 */
export async function replaceableWith(
  db: Db,
  row: ImportRow,
  layerId: string | null | undefined,
): Promise<Replaceable[]> {
  if (!layerId) return [];
  const earlier = await layersOfFile(db, row);
  const importId = earlier.find((each) => each.layerId === layerId)?.importId;
  const byName = new Map<string | null, string>();
  // Where the file was also added a second time, the chosen layer's own reading comes first.
  for (const each of earlier.toSorted((a, b) => Number(b.importId === importId) - Number(a.importId === importId))) {
    const name = fromJson(each.report)?.layers?.[each.position]?.name;
    const isFree = name !== undefined && !byName.has(name) && ![...byName.values()].includes(each.layerId);
    if (isFree && (await findLayer(db, each.layerId))) byName.set(name, each.layerId);
  }
  const layers = [...byName.values()].includes(layerId) ? [...byName] : [[null, layerId] as const];
  return Promise.all(
    layers.map(async ([name, id]) => ({
      name,
      layerId: id,
      kind: (await findLayer(db, id))?.kind ?? "features",
      firstFeatureId: await nextFeatureIdOf(db, id),
      placed: await placingOf(db, id),
    })),
  );
}

/** A note for each of these layers that has edits or steps, which a replacement does not carry over. */
export async function workNotes(db: Db, code: string, layers: { layerId: string }[]): Promise<Note[]> {
  const work = await Promise.all(layers.map(({ layerId }) => workOnLayer(db, layerId)));
  return work.flatMap((params) => (params ? [{ code, level: "warning", params }] : []));
}

/** For the user who has still to choose between replacing the layers and adding others. */
export async function replacementWarnings(db: Db, row: ImportRow, layerId: string | undefined): Promise<Note[]> {
  const layers = await replaceableWith(db, row, layerId);
  const ofRoads = await Promise.all(layers.map((layer) => roadReplacementNotes(db, layer.layerId)));
  return [...(await workNotes(db, "replacingLeavesEdits", layers)), ...ofRoads.flat()];
}

async function placingOf(db: Db, layerId: string): Promise<Replaceable["placed"]> {
  const version = (await findLayer(db, layerId))?.kind === "mesh" && (await newestVersion(db, layerId));
  const placement = version && fromJson(version.placement);
  return placement && placement.origin === "user"
    ? { parts: await partsOfBase(db, version.baseId), placement }
    : undefined;
}
