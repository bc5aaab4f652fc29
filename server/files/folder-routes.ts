import { found } from "#server/platform/api-error.ts";
import { type Route, spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { readGroupSpace } from "#server/spaces/public.ts";
import { inBulk } from "./bulk.ts";
import { addFolder, ensureFolders, relabel } from "./changes.ts";
import { findFolder } from "./folders.ts";
import { folderInfoOf, listEntries, listRoots, listTree, type ProjectFootprints } from "./listing.ts";
import { trashItems } from "./trash.ts";
import { usageOf } from "./usage.ts";

export function folderRoutes({ db, transact }: Platform, projectFootprints: ProjectFootprints): Route[] {
  const named = ({ params }: { params: { id: string } }) => findFolder(db, params.id);
  const parent = ({ body }: { body: { parentId: string } }) => findFolder(db, body.parentId);
  return [
    spaceRoute(
      "listFolderTypes",
      async ({ query }) => query,
      async ({ query }) => listRoots(db, query, Boolean(await readGroupSpace(db, query.spaceId))),
    ),
    spaceRoute(
      "getFolderTree",
      async ({ query }) => query,
      ({ query }) => listTree(db, query),
    ),
    spaceRoute("createFolder", parent, ({ body, user }) =>
      transact(async (tx) => {
        const within = found(await findFolder(tx.db, body.parentId));
        return folderInfoOf(tx.db, await addFolder(tx, within, body.name, user.id));
      }),
    ),
    spaceRoute("ensureFolders", parent, ({ body, user }) =>
      transact(async (tx) => {
        const within = found(await findFolder(tx.db, body.parentId));
        return { ids: (await ensureFolders(inBulk(tx), within, body.paths, user.id)).map(({ id }) => id) };
      }),
    ),
    spaceRoute("getFolder", named, ({ subject }) => folderInfoOf(db, subject)),
    spaceRoute("updateFolder", named, ({ subject: { id }, body, user }) =>
      transact(async (tx) => {
        await relabel(tx, id, body, user.id);
        return folderInfoOf(tx.db, found(await findFolder(tx.db, id)));
      }),
    ),
    spaceRoute("deleteFolder", named, async ({ subject, user }) => {
      await transact((tx) => trashItems(tx, [subject.id], user.id));
      return null;
    }),
    spaceRoute(
      "listEntries",
      ({ query }) => findFolder(db, query.folderId),
      ({ query }) => listEntries(db, query, projectFootprints),
    ),
    spaceRoute(
      "getSpaceUsage",
      async ({ params }) => ({ spaceId: params.id }),
      ({ params }) => usageOf(db, params.id),
    ),
  ];
}
