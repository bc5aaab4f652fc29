import type { ImportChoices } from "#core/contract/schemas/imports.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import { fileIdsInProject, findFile, findFileVersion } from "#server/files/public.ts";
import { findLayer } from "#server/layers/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { toJson } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { findJob } from "#server/platform/jobs/job-rows.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { findProjectFolder } from "#server/projects/public.ts";
import { importJob, queueImport, readInputOf } from "./import-job.ts";
import {
  earlierLayerOf,
  filesOf,
  findImport,
  importInfoOf,
  insertImport,
  insertImportOfFile,
  readImportRow,
  updateImport,
} from "./imports.ts";
import { importsLetGo } from "./let-go.ts";
import { replacementWarnings } from "./replacing.ts";
import { tables } from "./tables.ts";

export function importsDomain({ db, transact, tasks, jobs }: Platform): Domain {
  const named = ({ params }: { params: { id: string } }) => findImport(db, params.id);
  /** For the calls that read the file, which may be in the trash. */
  async function readable(call: { params: { id: string } }) {
    const row = await named(call);
    return row && (await findFile(db, row.mainFileId)) && row;
  }
  return {
    routes: [
      spaceRoute(
        "listImports",
        ({ query }) => findProjectFolder(db, query.projectId),
        async ({ query }) => {
          const pending = tables(db)
            .selectFrom("imports")
            .selectAll()
            .where("projectId", "=", query.projectId)
            .where("status", "!=", "done")
            .where("dismissedAt", "is", null)
            .where("mainFileId", "in", fileIdsInProject(db, query.projectId))
            .orderBy("createdAt");
          return mapPage(await selectPage(pending, query), (row) => importInfoOf(db, row));
        },
      ),
      spaceRoute(
        "createImport",
        ({ body }) => findFileVersion(db, body.fileVersionId),
        async ({ subject }) => {
          return importInfoOf(db, await transact((tx) => insertImportOfFile(tx, subject)));
        },
      ),
      spaceRoute("getImport", named, ({ subject }) => importInfoOf(db, subject)),
      spaceRoute("reviewImport", readable, async ({ subject, body, http }) => {
        if (body.system) checkSystem(body.system);
        const review = await tasks.runForRequest(
          "reviewFiles",
          await readInputOf(db, subject, body),
          http.req.raw.signal,
        );
        const earlier = await earlierLayerOf(db, subject, { ownToo: true });
        review.report.notes.unshift(...(await replacementWarnings(db, subject, earlier?.id)));
        return review;
      }),
      spaceRoute("runImport", readable, ({ subject, user, body: { replaceLayerId = null, ...choices } }) =>
        transact(async (tx) => {
          if (choices.system) checkSystem(choices.system);
          const asked = await readImportRow(tx.db, subject.id);
          if (asked.status === "reading") throw new ApiError("importBusy");
          if (replaceLayerId && (await findLayer(tx.db, replaceLayerId))?.projectId !== asked.projectId) {
            throw new ApiError("notFound");
          }
          // A finished import is the record of how a layer version was made, so it is never rewritten.
          const { id } =
            asked.status === "done" ? await insertImport(tx, asked, await filesOf(tx.db, asked.id)) : asked;
          const row = await updateImport(tx, id, {
            decided: 1,
            choices: toJson<ImportChoices>(choices),
            replaceLayerId,
          });
          return importInfoOf(tx.db, await queueImport(tx, jobs, row, user.id));
        }),
      ),
      spaceRoute("dismissImport", named, ({ subject }) =>
        transact(async (tx) => {
          const { jobId } = await updateImport(tx, subject.id, { dismissedAt: timestamp() });
          if (jobId) await jobs.cancel(tx, found(await findJob(tx.db, jobId)));
          return null;
        }),
      ),
    ],
    jobs: [importJob(jobs)],
    letGo: importsLetGo(jobs),
  };
}
