import { found } from "#server/platform/api-error.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { mapPage, pageFrom, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder } from "#server/projects/public.ts";
import { expireExports, exportJob } from "./export-job.ts";
import { exportInfoOf, findExport, selectExports, startExport } from "./exports.ts";
import { exportsLetGo } from "./let-go.ts";
import { outdatedCopiesIn } from "./outdated.ts";
import { requestToRepeat } from "./repeat.ts";

export function exportsDomain(platform: Platform): Domain {
  const { db, transact, jobs } = platform;
  return {
    routes: [
      spaceRoute(
        "createExport",
        ({ body }) => findProjectFolder(db, body.projectId),
        ({ subject: { spaceId }, body, language, user }) =>
          transact((tx) => startExport(tx, jobs, body, { spaceId, language, createdBy: user.id })),
      ),
      spaceRoute(
        "getExport",
        ({ params }) => findExport(db, params.id),
        // Read in one transaction, or a job that ends meanwhile would show as done without its notes.
        ({ subject }) => transact(async (tx) => exportInfoOf(tx.db, found(await findExport(tx.db, subject.id)))),
      ),
      spaceRoute(
        "listExports",
        ({ query }) => findProjectFolder(db, query.projectId),
        ({ query }) =>
          transact(async (tx) => {
            const made = selectExports(tx.db).where("projectId", "=", query.projectId).orderBy("createdAt", "desc");
            return mapPage(await selectPage(made, query), (row) => exportInfoOf(tx.db, row));
          }),
      ),
      spaceRoute(
        "listOutdatedCopies",
        async ({ query }) => query,
        async ({ query }) => pageFrom(await transact((tx) => outdatedCopiesIn(tx.db, query.spaceId)), query),
      ),
      spaceRoute(
        "repeatExport",
        ({ params }) => findExport(db, params.id),
        ({ subject: { id, spaceId }, user }) =>
          transact(async (tx) => {
            const { request, language } = await requestToRepeat(tx.db, id);
            return startExport(tx, jobs, request, { spaceId, language, createdBy: user.id });
          }),
      ),
    ],
    jobs: [exportJob(platform)],
    letGo: exportsLetGo(jobs),
    contents: {
      async export(id) {
        const row = await findExport(db, id);
        if (!row?.sha256) return undefined;
        return { spaceId: row.spaceId, blob: { sha256: row.sha256, size: row.size! }, fileName: row.fileName };
      },
    },
    sweep: () => transact(expireExports),
  };
}
