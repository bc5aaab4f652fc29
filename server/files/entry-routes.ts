import { namesOf } from "#server/accounts/public.ts";
import { recordActivity } from "#server/activity/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { Tx } from "#server/platform/database/db.ts";
import { type Route, spaceRoute } from "#server/platform/http/route.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { checkQuota, roleIn } from "#server/spaces/public.ts";
import { inBulk } from "./bulk.ts";
import { relabel } from "./changes.ts";
import { addFileVersion, type FileVersion, findFile, findFileVersion } from "./files.ts";
import { findFolder } from "./folders.ts";
import { findItems } from "./items.ts";
import { fileEntryOf } from "./listing.ts";
import { tables } from "./tables.ts";
import { copyEntries, moveEntries, type Transfer } from "./transfer.ts";
import { trashItems } from "./trash.ts";
import type { OnFileStored } from "./uploads.ts";
import { rememberZip, zipOf } from "./zip.ts";

export function entryRoutes({ db, transact, config, addresses }: Platform, onStored: OnFileStored): Route[] {
  const named = ({ params }: { params: { id: string } }) => findFile(db, params.id);
  const target = ({ body }: { body: { folderId: string } }) => findFolder(db, body.folderId);

  const discard = (ids: string[], userId: string) =>
    transact((tx) => trashItems(inBulk(tx), ids, userId)).then(() => null);

  /** The gate has checked the target. The originals may be in another space, of which the user must be a member. */
  function carry(transfer: Transfer, work: (tx: Tx, transfer: Transfer) => Promise<FileVersion[]>) {
    return transact(async (whole) => {
      const tx = inBulk(whole);
      found(await roleIn(tx.db, transfer.userId, found(await findItems(tx.db, transfer.ids)).spaceId));
      const importIds: (string | null)[] = [];
      for (const file of await work(tx, transfer)) importIds.push(await onStored(tx, file, transfer.userId));
      return { importIds: importIds.filter((id) => id !== null) };
    });
  }

  async function restoreVersion(tx: Tx, versionId: string, userId: string) {
    const { spaceId, folderId, projectId, name, sha256, size, versionNumber } = found(
      await findFileVersion(tx.db, versionId),
    );
    await checkQuota(tx, spaceId, size, config.defaultQuotaBytes);
    const folder = found(await findFolder(tx.db, folderId));
    const file = await addFileVersion(tx, folder, { name, blob: { sha256, size }, createdBy: userId });
    await recordActivity(tx, { projectId, userId, action: "restored", subject: name, detail: String(versionNumber) });
    return { importId: await onStored(tx, file, userId), file: await fileEntryOf(tx.db, file.id) };
  }

  return [
    spaceRoute("getFile", named, ({ subject }) => fileEntryOf(db, subject.id)),
    spaceRoute("updateFile", named, async ({ subject: { id }, body, user }) => {
      await transact((tx) => relabel(tx, id, body, user.id));
      return fileEntryOf(db, id);
    }),
    spaceRoute("deleteFile", named, ({ subject, user }) => discard([subject.id], user.id)),
    spaceRoute(
      "deleteEntries",
      ({ body }) => findItems(db, body.ids),
      ({ body, user }) => discard(body.ids, user.id),
    ),
    spaceRoute("moveEntries", target, ({ body, user }) => carry({ ...body, userId: user.id }, moveEntries)),
    spaceRoute("copyEntries", target, ({ body, user }) =>
      carry({ ...body, userId: user.id }, (tx, transfer) => copyEntries(tx, transfer, config.defaultQuotaBytes)),
    ),
    spaceRoute(
      "getZipUrl",
      ({ body }) => zipOf(db, body.ids),
      async ({ subject: { fileName }, body, user }) => {
        const id = await rememberZip(db, body.ids);
        return { ...addresses.sign({ kind: "zip", id, userId: user.id }), fileName };
      },
    ),
    spaceRoute("listFileVersions", named, async ({ subject, query }) => {
      const versions = tables(db).selectFrom("fileVersions").selectAll().where("fileId", "=", subject.id);
      const page = await selectPage(versions.orderBy("number", "desc"), query);
      const authors = await namesOf(
        db,
        page.items.map(({ createdBy }) => createdBy),
      );
      return mapPage(page, ({ id, number, size, sha256, createdBy, createdAt }) => {
        return { id, number, size, sha256, author: authors.get(createdBy)?.name ?? "", createdAt };
      });
    }),
    spaceRoute(
      "restoreFileVersion",
      ({ params }) => findFileVersion(db, params.id),
      ({ subject, user }) => transact((tx) => restoreVersion(tx, subject.versionId, user.id)),
    ),
  ];
}
