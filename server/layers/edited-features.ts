import { type Db, fromJson, type Tx } from "#server/platform/database/db.ts";
import { editsOf } from "./edit-chain.ts";
import { type EditedFeature, tables, type VersionRecord } from "./tables.ts";

/** Keeps a statement's parameters within what both databases take. */
const ROWS_AT_ONCE = 4000;

function batchesOf<Item>(items: Item[]): Item[][] {
  const length = Math.ceil(items.length / ROWS_AT_ONCE);
  return Array.from({ length }, (_, at) => items.slice(at * ROWS_AT_ONCE, (at + 1) * ROWS_AT_ONCE));
}

const ofBase = (db: Db, baseId: string) =>
  tables(db).selectFrom("editedFeatures").selectAll().where("baseId", "=", baseId);

export async function readEditedFeatures(db: Db, baseId: string, ids: number[]): Promise<Map<number, EditedFeature>> {
  const edited = new Map<number, EditedFeature>();
  for (const batch of batchesOf(ids)) {
    for (const row of await ofBase(db, baseId).where("featureId", "in", batch).execute())
      edited.set(row.featureId, row);
  }
  return edited;
}

/** With these rows, the base's edited features are as of `editId`. */
export async function writeEditedFeatures({ db }: Tx, baseId: string, editId: string | null, rows: EditedFeature[]) {
  for (const batch of batchesOf(rows)) {
    await tables(db)
      .insertInto("editedFeatures")
      .values(batch)
      .onConflict((conflict) =>
        conflict.columns(["baseId", "featureId"]).doUpdateSet((eb) => ({
          editId: eb.ref("excluded.editId"),
          present: eb.ref("excluded.present"),
          versionNumber: eb.ref("excluded.versionNumber"),
        })),
      )
      .execute();
  }
  await tables(db).updateTable("layerBases").set({ followedEditId: editId }).where("id", "=", baseId).execute();
}

/** A base's ids count up from its first, so its first version's count says which it holds. */
async function idsOfBase(db: Db, baseId: string) {
  const { firstFeatureId, count, followedEditId } = await tables(db)
    .selectFrom("layerBases")
    .innerJoin("layerVersions", "layerVersions.baseId", "layerBases.id")
    .select(["firstFeatureId", "count", "followedEditId"])
    .where("baseId", "=", baseId)
    .orderBy("number")
    .limit(1)
    .executeTakeFirstOrThrow();
  return { followedEditId, firstFeatureId, holds: (id: number) => id >= firstFeatureId && id < firstFeatureId + count };
}

/**
 * Brings the edited features up to `version`, where a restore, an archive or an older data format has left them
 * behind. Each that differs counts as changed by that version.
 */
export async function followEdits(tx: Tx, version: VersionRecord) {
  const { baseId, number: versionNumber } = version;
  const base = await idsOfBase(tx.db, baseId);
  if (base.followedEditId === version.editId) return base;

  const stored = new Map((await ofBase(tx.db, baseId).execute()).map(({ featureId, editId }) => [featureId, editId]));
  const wanted = new Map<number, EditedFeature>();
  const want = (featureId: number, editId: string | null, present: boolean) =>
    wanted.set(featureId, { baseId, featureId, editId, present: Number(present), versionNumber });
  for (const id of stored.keys()) want(id, null, base.holds(id));
  for (const edit of await editsOf(tx.db, version)) {
    for (const { id, feature } of fromJson(edit.changes)) want(id, edit.id, feature !== null);
  }
  const differing = [...wanted.values()].filter(({ featureId, editId }) => stored.get(featureId) !== editId);
  await writeEditedFeatures(tx, baseId, version.editId, differing);
  return base;
}
