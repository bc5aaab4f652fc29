import { type Folder, listProjectFolders, relabel, restoreItems, trashItems } from "#server/files/public.ts";
import type { Tx } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { mapPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import {
  announceProject,
  createProject,
  findProjectFolder,
  projectOf,
  readProject,
  readProjectFolder,
  removeProject,
  setProjectSystem,
} from "./projects.ts";

export function projectsDomain({ db, transact }: Platform): Domain {
  const named = ({ params }: { params: { id: string } }) => findProjectFolder(db, params.id);
  const change = (folder: Folder, work: (tx: Tx) => Promise<void>) =>
    transact(async (tx) => {
      await work(tx);
      announceProject(tx, folder);
      return readProject(tx.db, folder.id);
    });

  return {
    routes: [
      spaceRoute(
        "listProjects",
        async ({ query }) => query,
        async ({ query }) => mapPage(await listProjectFolders(db, query), (row) => projectOf(db, row)),
      ),
      spaceRoute(
        "createProject",
        async ({ body }) => body,
        async ({ body, user }) =>
          projectOf(db, await transact((tx) => createProject(tx, { ...body, synthetic: false }, user.id))),
      ),
      spaceRoute("getProject", named, ({ subject }) => projectOf(db, subject)),
      spaceRoute("updateProject", named, ({ subject, user, body: { name, system } }) =>
        change(subject, async (tx) => {
          if (name !== undefined) await relabel(tx, subject.id, { name }, user.id);
          if (system !== undefined) await setProjectSystem(tx, subject.id, system, user.id);
        }),
      ),
      spaceRoute("deleteProject", named, async ({ subject, user }) => {
        await change(subject, (tx) => trashItems(tx, [subject.id], user.id));
        return null;
      }),
      spaceRoute(
        "restoreProject",
        ({ params }) => readProjectFolder(db, params.id),
        ({ subject, user }) => change(subject, (tx) => restoreItems(tx, [subject.id], user.id)),
      ),
    ],
    letGo: { project: removeProject },
  };
}
