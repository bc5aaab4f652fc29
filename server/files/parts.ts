import { partNamesOf, partsAmong } from "#core/formats/parts.ts";
import type { Db } from "#server/platform/database/db.ts";
import { filesNamed, type FileVersion } from "./files.ts";

/** A file with the newest versions of the other parts of its shapefile or MIF that its folder has, the main one first. */
export async function partsOf(db: Db, file: FileVersion): Promise<[FileVersion, ...FileVersion[]]> {
  const names = partNamesOf(file.name);
  return names.length > 1 ? partsAmong(file, await filesNamed(db, file.folderId, names)) : [file];
}
