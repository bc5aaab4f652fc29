import { call } from "#src/api/client.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { showToast } from "#src/ui/toast.ts";
import { placeOf } from "./address.ts";
import { TRASH } from "./folder.ts";
import type { Incoming } from "./incoming.ts";
import { openDialog } from "./panels.ts";
import { attempt, refresh } from "./server-data.ts";
import { uploads } from "./uploads.ts";

const MOST_AT_ONCE = 5000;
/** What file managers leave in every folder. */
const LITTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

export async function uploadInto(parentId: string, incoming: Incoming[]): Promise<void> {
  const byFolder = new Map<string, File[]>();
  for (const { folders, file } of incoming) {
    const path = folders.join("/");
    if (!byFolder.has(path)) byFolder.set(path, []);
    if (file) byFolder.get(path)!.push(file);
  }
  const paths = [...byFolder.keys()].filter(Boolean);
  const { ids } =
    paths.length > 0
      ? await call("ensureFolders", { body: { parentId, paths: paths.map((path) => path.split("/")) } })
      : { ids: [] };
  for (const [path, files] of byFolder)
    if (files.length > 0) uploads.add(files, path ? ids[paths.indexOf(path)]! : parentId);
  if (paths.length > 0) await refresh("folder");
}

/** Uploads into the folder on show, else into the open project, or offers to create one. */
export function addFiles(picked: Incoming[]): void {
  const incoming = picked.filter(({ folders, file }) => !(folders.length > 0 && LITTER.test(file?.name ?? "")));
  if (incoming.length === 0) return;
  if (incoming.length > MOST_AT_ONCE)
    return showToast({ type: "error", title: i18n.t("uploads.tooMany", { limit: MOST_AT_ONCE }) });
  const listed = location.pathname.startsWith("/file") && placeOf("folder") !== TRASH ? placeOf("folder") : null;
  const folderId = listed ?? placeOf("project");
  if (folderId) attempt(uploadInto(folderId, incoming));
  else openDialog({ kind: "newProject", incoming });
}

function choose(webkitdirectory: boolean): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, webkitdirectory });
  input.addEventListener("change", () =>
    addFiles(
      [...(input.files ?? [])].map((file) => ({ folders: file.webkitRelativePath.split("/").slice(0, -1), file })),
    ),
  );
  input.click();
}

export const chooseFiles = (): void => choose(false);
export const chooseFolder = (): void => choose(true);
