import { COMPANIED, isCompanion, isGeoreference } from "#core/formats/companions.ts";
import type { FileVersion } from "#server/files/public.ts";
import { findFile, pathOf, readFolder, walkFolder } from "#server/files/public.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import { type ImportRow, tables } from "./tables.ts";

/** A model's textures and tiles, or a picture's world file, as its folder has them now. A layer needs none of them later. */
export async function companionsOf(
  db: Db,
  { mainFileId }: ImportRow,
  main: string,
): Promise<{ path: string; sha256: string }[]> {
  const file = COMPANIED.some((ending) => main.toLowerCase().endsWith(ending)) && (await findFile(db, mainFileId));
  return (file ? await walkFolder(db, file.folderId) : []).flatMap(({ path, version }) =>
    version && isCompanion(main, path.join("/")) ? { path: path.join("/"), sha256: version.sha256 } : [],
  );
}

/** The latest import of each file in the project that this one goes with. */
export async function importsAccompaniedBy(db: Db, file: FileVersion): Promise<ImportRow[]> {
  const rows = await tables(db)
    .selectFrom("imports")
    .innerJoin("importFiles", "importFiles.importId", "imports.id")
    .selectAll("imports")
    .select("path")
    .where("projectId", "=", file.projectId)
    .where("position", "=", 0)
    .where((eb) => eb.or(COMPANIED.map((ending) => eb(eb.fn("lower", ["path"]), "like", `%${ending}`))))
    .orderBy("createdAt")
    .execute();
  const folders = rows.length > 0 ? await pathOf(db, found(await readFolder(db, file.folderId))) : [];
  const accompanied: ImportRow[] = [];
  for (const { path, ...row } of new Map(rows.map((each) => [each.mainFileId, each])).values()) {
    // A flight may be thousands of TIFFs, and one goes only with a file of its own name.
    if (/\.tiff?$/i.test(path) && !isCompanion(path, file.name)) continue;
    const main = await findFile(db, row.mainFileId);
    const depth = main && main.id !== file.id ? folders.findIndex(({ id }) => id === main.folderId) : -1;
    if (depth >= 0 && isCompanion(path, [...folders.slice(depth + 1).map(({ name }) => name), file.name].join("/")))
      accompanied.push(row);
  }
  return accompanied;
}

/** Whether a finished import would have been different with this file. */
export function lacked({ report }: ImportRow, { name }: FileVersion): boolean {
  const names = String(
    fromJson(report)?.notes.find(({ code }) => code === "terrain.filesMissing")?.params?.names ?? "",
  );
  return isGeoreference(name) || names.endsWith("…") || names.toLowerCase().includes(name.toLowerCase());
}
