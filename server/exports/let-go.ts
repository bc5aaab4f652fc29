import { versionIdsOf } from "#server/layers/public.ts";
import { releaseBlobs } from "#server/platform/blobs/references.ts";
import type { Tx } from "#server/platform/database/db.ts";
import type { LetGo } from "#server/platform/domain.ts";
import type { JobQueue } from "#server/platform/jobs/job-queue.ts";
import { findJob } from "#server/platform/jobs/job-rows.ts";
import { tables } from "./tables.ts";

/** The copies among the finished exports are ordinary files, and stay. */
export function exportsLetGo(jobs: JobQueue): LetGo {
  const exportRows = ({ db }: Tx) => tables(db).selectFrom("exports").select(["id", "jobId"]);

  async function remove(tx: Tx, rows: { id: string; jobId: string }[]): Promise<void> {
    for (const { id, jobId } of rows) {
      await jobs.cancel(tx, (await findJob(tx.db, jobId))!);
      await releaseBlobs(tx, id);
      await tables(tx.db).deleteFrom("exportVersions").where("exportId", "=", id).execute();
      await tables(tx.db).deleteFrom("exports").where("id", "=", id).execute();
    }
  }

  return {
    project: async (tx, id) => remove(tx, await exportRows(tx).where("projectId", "=", id).execute()),
    async layer(tx, id) {
      const naming = tables(tx.db).selectFrom("exportVersions").select("exportId");
      const ids = naming.where("versionId", "in", versionIdsOf(tx.db, id));
      await remove(tx, await exportRows(tx).where("id", "in", ids).execute());
    },
  };
}
