import { isArchiveName } from "#core/contract/archive-name.ts";
import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { isTileset } from "#core/formats/companions.ts";
import { call } from "#src/api/client.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { showToast } from "#src/ui/toast.ts";
import { placeOf } from "./address.ts";
import { TRASH } from "./folder.ts";
import type { Incoming } from "./incoming.ts";
import { openDialog, usePanels } from "./panels.ts";
import { attempt, refresh } from "./server-data.ts";
import { uploads } from "./uploads.ts";

const MOST_AT_ONCE = 5000;
/** What file managers leave in every folder. */
const LITTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

export async function uploadInto(parentId: string, incoming: Incoming[]): Promise<void> {
  const byFolder = new Map<string, File[]>();
  // A tileset goes first, so that the server knows its tiles for tiles as they arrive.
  const rankOf = ({ folders, file }: Incoming) =>
    isTileset(file?.name ?? "") ? folders.length : Number.MAX_SAFE_INTEGER;
  for (const { folders, file } of incoming.toSorted((a, b) => rankOf(a) - rankOf(b))) {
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

/** A backup is stored with the others, unless a folder is on show, and then offered for restoring. */
async function restoreDropped(file: File, shownFolderId: string | null): Promise<void> {
  const spaceId = (await call("listSpaces", { query: {} })).items[0]!.id;
  const roots = await call("listFolderTypes", { query: { spaceId } });
  const folderId = shownFolderId ?? roots.items.find(({ type }) => type === FOLDER_TYPES.backup)!.id;
  const stop = uploads.onCommitted(({ file: stored }) => {
    if (stored.folderId !== folderId || stored.size !== file.size) return;
    stop();
    if (!usePanels.getState().dialog) openDialog({ kind: "restoreBackup", file: stored });
  });
  uploads.add([file], folderId);
}

/** Uploads into the folder that was dropped on or is on show, else into the open project, or offers to create one. */
export function addFiles(picked: Incoming[], ontoFolderId?: string): void {
  const incoming = picked.filter(({ folders, file }) => !(folders.length > 0 && LITTER.test(file?.name ?? "")));
  if (incoming.length === 0) return;
  if (incoming.length > MOST_AT_ONCE)
    return showToast({ type: "error", title: i18n.t("uploads.tooMany", { limit: MOST_AT_ONCE }) });
  const listed =
    ontoFolderId ?? (location.pathname.startsWith("/file") && placeOf("folder") !== TRASH ? placeOf("folder") : null);
  const folderId = listed ?? placeOf("project");
  if (incoming.length === 1 && isArchiveName(incoming[0]!.file?.name ?? ""))
    attempt(restoreDropped(incoming[0]!.file!, listed));
  else if (folderId) attempt(uploadInto(folderId, incoming));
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
