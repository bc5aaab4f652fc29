import { found } from "#server/platform/api-error.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { findJob, jobInfoOf, removeJobsOf } from "#server/platform/jobs/job-rows.ts";
import type { Platform } from "#server/platform/platform.ts";

export function jobsDomain({ db, transact, jobs }: Platform): Domain {
  const named = ({ params }: { params: { id: string } }) => findJob(db, params.id);
  return {
    routes: [
      spaceRoute("getJob", named, ({ subject }) => jobInfoOf(subject)),
      spaceRoute("cancelJob", named, async ({ subject }) => {
        await transact((tx) => jobs.cancel(tx, subject));
        return jobInfoOf(found(await findJob(db, subject.id)));
      }),
    ],
    letGo: { space: removeJobsOf },
  };
}
