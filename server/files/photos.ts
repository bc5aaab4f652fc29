import { previewKindOf } from "#core/contract/previews.ts";
import { photoDigestOf, photoNameOf } from "#core/survey/photos.ts";
import type { Db } from "#server/platform/database/db.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { nameKeyOf } from "#server/platform/names.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findFolder } from "./folders.ts";
import { tables } from "./tables.ts";

/** The picture among a project's files that a photo cell names, or why there is none. */
export async function photoIn(db: Db, projectId: string, cell: string) {
  const digest = photoDigestOf(cell);
  // A field controller may write the path that the picture had on it.
  const name = photoNameOf(cell).split(/[/\\]/).at(-1)!.normalize("NFC").trim();
  const versions = tables(db)
    .selectFrom("folders")
    .innerJoin("files", "files.folderId", "folders.id")
    .innerJoin("fileVersions", "fileVersions.fileId", "files.id")
    .select(["fileVersions.id", "files.name", "size", "sha256", "files.trashedAt", "folders.trashId"])
    .where("projectId", "=", projectId)
    .orderBy("fileVersions.createdAt");
  const matching = digest
    ? versions.where("sha256", "like", `${digest}%`)
    : versions.where("files.nameKey", "=", nameKeyOf(name)).whereRef("number", "=", "files.versionNumber");
  const pictures = (await matching.execute()).filter((file) => previewKindOf(file.name) === "image");
  const live = pictures.filter(({ trashedAt, trashId }) => !trashedAt && !trashId);
  if (live.length === 0) return pictures.length > 0 ? "trashed" : "missing";
  if (live.some(({ sha256 }) => sha256 !== live[0]!.sha256)) return "several";
  return live.find((file) => file.name === name) ?? live[0]!;
}

export const photoRoute = ({ db, addresses }: Platform) =>
  spaceRoute(
    "findPhoto",
    ({ params }) => findFolder(db, params.id),
    async ({ params, query, user }) => {
      const photo = await photoIn(db, params.id, query.cell);
      if (typeof photo === "string") return { state: photo };
      const { url } = addresses.sign({ kind: "preview", id: photo.id, userId: user.id });
      return { state: "found" as const, name: photo.name, size: photo.size, url };
    },
  );
