import { randomUUID } from "node:crypto";
import { keyOfFolderType } from "#core/contract/folder-types.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson, toJson } from "#server/platform/database/db.ts";
import type { ZipContent, ZipItem } from "#server/platform/domain.ts";
import { nameKeyOf } from "#server/platform/names.ts";
import { HOUR, timestamp, timestampAgo } from "#server/platform/time.ts";
import { readFile } from "./files.ts";
import { readFolder } from "./folders.ts";
import { findItems, type Item, outermost, walkFolder } from "./items.ts";
import { fitName, numbered } from "./names.ts";
import { type Folder, tables } from "./tables.ts";

/** A root has no name of its own, and a project's may be from before names were checked. */
const titleOf = ({ name, type }: Folder) => fitName(name || keyOfFolderType(type));

async function zipItemsOf(db: Db, { id, kind }: Item, top: (wanted: string) => string): Promise<ZipItem[]> {
  if (kind === "file") {
    const file = found(await readFile(db, id));
    return [{ path: top(fitName(file.name)), blob: file, modifiedAt: file.updatedAt }];
  }
  const folder = found(await readFolder(db, id));
  const name = top(titleOf(folder));
  const contents = (await walkFolder(db, id)).map(({ path, version, updatedAt }) => ({
    path: [name, ...path].join("/"),
    blob: version,
    modifiedAt: updatedAt,
  }));
  return [{ path: name, blob: null, modifiedAt: folder.updatedAt }, ...contents];
}

async function listZipItems(db: Db, items: Item[]): Promise<ZipItem[]> {
  // The results of a search may have one name in several folders.
  const taken = new Set<string>();
  const lists: ZipItem[][] = [];
  for (const item of await outermost(db, items)) {
    const unique = (wanted: string) => {
      let name = wanted;
      for (let number = 2; taken.has(nameKeyOf(name)); number++) name = numbered(wanted, number, item.kind);
      taken.add(nameKeyOf(name));
      return name;
    };
    lists.push(await zipItemsOf(db, item, unique));
  }
  return lists.flat();
}

/** Files and folders of one space as a zip, named for the one folder or else for the folder of the first. */
export async function zipOf(db: Db, ids: string[]): Promise<ZipContent | undefined> {
  const chosen = await findItems(db, ids);
  if (!chosen) return undefined;
  const { spaceId, items } = chosen;
  const { id, kind, parentId } = items[0]!;
  const folder = found(await readFolder(db, items.length === 1 && kind !== "file" ? id : (parentId ?? id)));
  return { spaceId, fileName: `${titleOf(folder)}.zip`, listItems: () => listZipItems(db, items) };
}

export async function rememberZip(db: Db, ids: string[]): Promise<string> {
  const id = randomUUID();
  await tables(db)
    .insertInto("zipRequests")
    .values({ id, itemIds: toJson(ids), createdAt: timestamp() })
    .execute();
  return id;
}

export async function findZip(db: Db, id: string): Promise<ZipContent | undefined> {
  const request = await tables(db).selectFrom("zipRequests").select("itemIds").where("id", "=", id).executeTakeFirst();
  return request && zipOf(db, fromJson(request.itemIds));
}

/** Their addresses have long expired. */
export async function forgetOldZips(db: Db): Promise<void> {
  await tables(db).deleteFrom("zipRequests").where("createdAt", "<", timestampAgo(HOUR)).execute();
}
