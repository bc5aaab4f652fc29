import {
  type Folder,
  FOLDER_TYPES,
  listFolders,
  renameFolder,
  restoreFolder,
  trashFolder,
} from "#server/files/public.ts";
import { mapPage, type Tx } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import {
  announceProject,
  createProject,
  findProjectFolder,
  projectOf,
  readProject,
  readProjectFolder,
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
        async ({ query }) => mapPage(await listFolders(db, FOLDER_TYPES.project, query), (row) => projectOf(db, row)),
      ),
      spaceRoute(
        "createProject",
        async ({ body }) => body,
        async ({ body, user }) =>
          projectOf(db, await transact((tx) => createProject(tx, { ...body, synthetic: false }, user.id))),
      ),
      spaceRoute("getProject", named, ({ subject }) => projectOf(db, subject)),
      spaceRoute("updateProject", named, ({ subject, body: { name, system } }) =>
        change(subject, async (tx) => {
          if (name !== undefined) await renameFolder(tx, subject, name);
          if (system !== undefined) await setProjectSystem(tx, subject.id, system);
        }),
      ),
      spaceRoute("deleteProject", named, async ({ subject }) => {
        await change(subject, (tx) => trashFolder(tx, subject.id));
        return null;
      }),
      spaceRoute(
        "restoreProject",
        ({ params }) => readProjectFolder(db, params.id),
        ({ subject }) => change(subject, (tx) => restoreFolder(tx, subject)),
      ),
    ],
  };
}
