import { forgetArchivedAuthors } from "#server/accounts/public.ts";
import { findFileVersion } from "#server/files/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder } from "#server/projects/public.ts";
import { personalSpacesOf, roleIn } from "#server/spaces/public.ts";
import { backupJob } from "./backup-job.ts";
import { restoreJob } from "./restore-job.ts";
import { findRun, runOf, startRun } from "./runs.ts";

export function archivesDomain(platform: Platform): Domain {
  const { db, transact, jobs } = platform;
  const [backup, restore] = [backupJob(platform), restoreJob(platform)];
  return {
    routes: [
      spaceRoute(
        "backUpProject",
        ({ body }) => findProjectFolder(db, body.projectId),
        async ({ subject, user }) => {
          const { id: spaceId } = found((await personalSpacesOf(db, [user.id])).get(user.id));
          const run = { kind: backup.name, sourceId: subject.id, spaceId, createdBy: user.id };
          return transact((tx) => startRun(tx, jobs, run));
        },
      ),
      spaceRoute(
        "restoreArchive",
        async ({ body }) => body,
        async ({ body: { fileVersionId, spaceId }, user }) => {
          const archive = found(await findFileVersion(db, fileVersionId));
          found(await roleIn(db, user.id, archive.spaceId));
          const run = { kind: restore.name, sourceId: fileVersionId, spaceId, createdBy: user.id };
          return transact((tx) => startRun(tx, jobs, run));
        },
      ),
      spaceRoute(
        "getArchiveRun",
        ({ params }) => findRun(db, params.id),
        ({ subject }) => runOf(subject),
      ),
    ],
    jobs: [backup, restore],
    letGo: { space: forgetArchivedAuthors },
  };
}
