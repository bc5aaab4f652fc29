import { useQuery } from "@tanstack/react-query";
import { previewKindOf } from "#core/contract/previews.ts";
import type { Entry } from "#core/contract/schemas/folders.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { photoCell } from "#core/survey/photos.ts";
import { call } from "#src/api/client.ts";
import { isVisiting } from "#src/api/visit.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { refresh, replyOptions } from "./server-data.ts";
import { uploads } from "./uploads.ts";

/** Well within the life of a signed address. */
const FRESH_MS = 5 * 60_000;
const FOLDER = "Photos";

/** With an empty cell it waits. */
export function usePhoto({ projectId, version }: Layer, cell: string) {
  const [key, id] = isVisiting() ? (["findSharedPhoto", version.id] as const) : (["findPhoto", projectId] as const);
  const options = replyOptions(key, { params: { id }, query: { cell: cell.slice(-1000) } });
  return useQuery({ ...options, enabled: cell !== "", staleTime: FRESH_MS, gcTime: FRESH_MS });
}

export async function cellOfFile({ id, name }: Entry): Promise<string> {
  const { items } = await call("listFileVersions", { params: { id }, query: { pageSize: 1 } }, { quiet: true });
  return photoCell(name, items[0]!.sha256);
}

/** Phones call every picture image.jpg, and an export must tell them apart by name. */
async function freeName(folderId: string, name: string): Promise<string> {
  for (let number = 1; ; number++) {
    const free = number === 1 ? name : name.replace(/\.\w+$/, ` (${number})$&`);
    const { items } = await call("listEntries", { query: { folderId, search: free } }, { quiet: true });
    if (!items.some((entry) => entry.name.toLowerCase() === free.toLowerCase())) return free;
  }
}

/** Into the project's folder of photos, through the upload centre. Resolves with the cell. */
export async function uploadPhoto(projectId: string, picture: File): Promise<string> {
  if (previewKindOf(picture.name) !== "image") throw new Error(i18n.t("table.photo.notImage", { name: picture.name }));
  const { ids } = await call("ensureFolders", { body: { parentId: projectId, paths: [[FOLDER]] } }, { quiet: true });
  const name = await freeName(ids[0]!, picture.name.normalize("NFC").trim());
  const stored = await uploads.store(new File([picture], name, { lastModified: picture.lastModified }), ids[0]!);
  await refresh("file");
  return photoCell(stored.name, stored.sha256);
}
