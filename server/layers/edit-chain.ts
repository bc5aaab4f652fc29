import { changesOf, latestOf } from "#core/survey/editing/apply-changes.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import { type EditRow, tables, type VersionRecord } from "./tables.ts";

/** Past this many, one query for all of a layer's edits is quicker than one for each. */
const LONGEST_WALK = 100;

/** Since its base, oldest first. */
export async function editsOf(db: Db, { layerId, editId }: VersionRecord): Promise<EditRow[]> {
  if (editId === null) return [];
  const rows = await tables(db).selectFrom("layerEdits").selectAll().where("layerId", "=", layerId).execute();
  const byId = new Map<string | null, EditRow>(rows.map((edit) => [edit.id, edit]));
  const chain: EditRow[] = [];
  for (let edit = byId.get(editId); edit; edit = byId.get(edit.previousId)) chain.push(edit);
  return chain.reverse();
}

export function readEdit(db: Db, id: string): Promise<EditRow> {
  return tables(db).selectFrom("layerEdits").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
}

/** Oldest first. Null unless `version` is `held` and a few more edits. */
async function editsSince(db: Db, version: VersionRecord, held: VersionRecord): Promise<EditRow[] | null> {
  if (held.baseId !== version.baseId) return null;
  const chain: EditRow[] = [];
  for (let id = version.editId; id !== held.editId; id = chain[0]!.previousId) {
    if (id === null || chain.length === LONGEST_WALK) return null;
    chain.unshift(await readEdit(db, id));
  }
  return chain;
}

/** What a reader that has `held` still needs for `version`. */
export async function changesFor(
  db: Db,
  version: VersionRecord,
  held: VersionRecord | undefined,
  wanted: "all" | "last",
) {
  const later = held && (await editsSince(db, version, held));
  const all = (later ?? (await editsOf(db, version))).flatMap(({ changes }) => fromJson(changes));
  return { changes: wanted === "all" ? all : changesOf(latestOf(all)), ...(later && { since: held.id }) };
}
