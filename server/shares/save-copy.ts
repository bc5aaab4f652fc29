import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import type { Language } from "#core/contract/languages.ts";
import { addFileVersion, copyEntries, createFolder, fitName, freeName, rootFolderOf } from "#server/files/public.ts";
import { found } from "#server/platform/api-error.ts";
import { type BlobRef, writeChunks } from "#server/platform/blobs/blob-store.ts";
import type { Platform } from "#server/platform/platform.ts";
import { checkQuota, personalSpacesOf } from "#server/spaces/public.ts";
import { checkMayDownload } from "./admission.ts";
import { downloadOf, stemOf } from "./renditions.ts";
import { sharedLayers, sharedProject } from "./scope.ts";
import type { ShareRow } from "./tables.ts";

/** Each layer's features, and beside them its whole system in the form that the system picker reads. */
async function filesOfProject(platform: Platform, share: ShareRow, language: Language) {
  const files: { name: string; blob: BlobRef }[] = [];
  for (const layer of await sharedLayers(platform.db, share)) {
    files.push(await downloadOf(platform, layer, language));
    const system = layer.version.placement?.system;
    if (!system) continue;
    const blob = await writeChunks(platform.blobs, [Buffer.from(JSON.stringify(system, null, 2))]);
    files.push({ name: `${stemOf(layer)}.json`, blob });
  }
  return files;
}

/** Returns the folder to look in. The copy is the user's own, and counts against their quota. */
export async function saveCopy(
  platform: Platform,
  share: ShareRow,
  userId: string,
  language: Language,
): Promise<string> {
  const { db, transact, config } = platform;
  checkMayDownload(share);
  const spaceId = found((await personalSpacesOf(db, [userId])).get(userId)).id;
  const root = await rootFolderOf({ db }, spaceId, FOLDER_TYPES.shared);
  if (share.kind !== "project") {
    const transfer = { ids: [share.subjectId], folderId: root.id, onClash: "keepBoth" as const, userId };
    await transact((tx) => copyEntries(tx, transfer, config.defaultQuotaBytes));
    return root.id;
  }

  const [project, files] = [await sharedProject(db, share), await filesOfProject(platform, share, language)];
  const bytes = files.reduce((sum, { blob }) => sum + blob.size, 0);
  return transact(async (tx) => {
    await checkQuota(tx, spaceId, bytes, config.defaultQuotaBytes);
    const folder = await createFolder(
      tx,
      root,
      await freeName(tx.db, root.id, fitName(project.name), "folder"),
      userId,
    );
    for (const { name, blob } of files) {
      await addFileVersion(tx, folder, {
        name: await freeName(tx.db, folder.id, name, "file"),
        blob,
        createdBy: userId,
      });
    }
    return folder.id;
  });
}
