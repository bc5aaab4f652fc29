import type { Change } from "#core/survey/layer.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { readLayerRow } from "./layers.ts";
import { tables } from "./tables.ts";

/** Wide enough to pick ids at random in, and too narrow for one edit to use up the safe integers. */
const NEW_ID_WINDOW = 2 ** 32;

export async function nextFeatureIdOf(db: Db, layerId: string): Promise<number> {
  return (await readLayerRow(db, layerId))!.nextFeatureId;
}

/** Marks every id below `next` as used, for good. */
export async function reserveIdsBelow({ db }: Tx, layerId: string, next: number): Promise<void> {
  const layer = tables(db).updateTable("layers").where("id", "=", layerId);
  await layer.set({ nextFeatureId: next }).where("nextFeatureId", "<", next).execute();
}

/** An id from before the layer was last imported meant another feature, and is never taken again. */
export function checkFeatureIds(changes: Change[], firstFeatureId: number, nextFeatureId: number): void {
  const wrong = changes.findIndex(({ id }) => id < firstFeatureId || id >= nextFeatureId + NEW_ID_WINDOW);
  if (wrong >= 0) throw new ApiError("invalidRequest", { field: `changes.${wrong}.id` });
}
