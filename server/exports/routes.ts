import { found } from "#server/platform/api-error.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder } from "#server/projects/public.ts";
import { expireExports, exportJob } from "./export-job.ts";
import { exportInfoOf, findExport, startExport } from "./exports.ts";
import { exportsLetGo } from "./let-go.ts";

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
