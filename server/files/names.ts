import { LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import { nameKeyOf, sortKeyOf } from "#server/platform/names.ts";
import { tables } from "./tables.ts";

/** `Cs` is half of a surrogate pair, which no encoding can hold. */
const UNFIT_NAME = /[\p{Cc}\p{Cs}]|^\.{0,2}$/u;
/** "site.survey.zip", "A1.road.json" and "scans.tar.gz" keep both parts. */
const EXTENSION = /(?<=.)(\.(survey|road|tar))?\.[^.\s]{1,16}$/i;

/** Returns the name as it will be stored. macOS hands over "й" as two characters. */
export function checkName(given: string): string {
  const name = given.normalize("NFC").trim();
  if (name.length > LIMITS.nameLength || UNFIT_NAME.test(name)) {
    throw new ApiError("nameInvalid", { limit: LIMITS.nameLength });
  }
  if (/[/\\]/.test(name)) throw new ApiError("nameHasPath", { name });
  return name;
}

/** A name that passes `checkName`, but for its length, from a text that need not. */
export function fitName(text: string): string {
  const name = text.normalize("NFC").trim();
  return name.replaceAll(/[/\\\p{Cc}\p{Cs}]|^\.{0,2}$|(?<=^[a-z]):/giu, "_");
}

export const namedAs = (name: string) => ({ name, nameKey: nameKeyOf(name), sortKey: sortKeyOf(name) });
export const remarkOf = (remark: string) => ({ remark, remarkKey: nameKeyOf(remark) });

/** The file or folder that has this name in a folder, in any letter case. */
export async function holderOf(db: Db, folderId: string, name: string) {
  const nameKey = nameKeyOf(name);
  const files = tables(db).selectFrom("files").select("id").where("folderId", "=", folderId);
  const file = await files.where("nameKey", "=", nameKey).where("trashedAt", "is", null).executeTakeFirst();
  if (file) return { kind: "file", id: file.id } as const;
  const folders = tables(db).selectFrom("folders").select("id").where("parentId", "=", folderId);
  const folder = await folders.where("nameKey", "=", nameKey).where("trashedAt", "is", null).executeTakeFirst();
  return folder && ({ kind: "folder", id: folder.id } as const);
}

/** The columns of a name that nothing in the folder has, unless it is `ownId`. */
export async function claimName(db: Db, folderId: string, name: string, ownId?: string) {
  const holder = await holderOf(db, folderId, name);
  if (holder && holder.id !== ownId) throw new ApiError("nameTaken", { name });
  return namedAs(name);
}

/** Within the length limit. A file's number goes before its extension, and the first has none. */
export function numbered(name: string, number: number, kind: string): string {
  const extension = (kind === "file" && EXTENSION.exec(name)?.[0]) || "";
  const ending = (number > 1 ? ` (${number})` : "") + extension;
  const stem = name.slice(0, Math.min(name.length - extension.length, LIMITS.nameLength - ending.length));
  return stem.replace(/\p{Cs}$/u, "") + ending;
}

/** `wanted`, or else with the first number that sets it apart. */
export async function freeName(db: Db, folderId: string, wanted: string, kind: string): Promise<string> {
  for (let number = 1; ; number++) {
    const name = numbered(wanted, number, kind);
    if (!(await holderOf(db, folderId, name))) return name;
  }
}
