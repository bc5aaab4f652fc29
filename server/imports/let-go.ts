import { versionIdsOfFile } from "#server/files/public.ts";
import { forgetImport } from "#server/layers/public.ts";
import type { Tx } from "#server/platform/database/db.ts";
import type { LetGo } from "#server/platform/domain.ts";
import type { JobQueue } from "#server/platform/jobs/job-queue.ts";
import { findJob } from "#server/platform/jobs/job-rows.ts";
import { type ImportRow, tables } from "./tables.ts";

export function importsLetGo(jobs: JobQueue): LetGo {
  const importsWith = ({ db }: Tx, column: "projectId" | "mainFileId" | "replaceLayerId", id: string) =>
    tables(db).selectFrom("imports").select(["id", "jobId"]).where(column, "=", id).execute();

  async function stop(tx: Tx, { jobId }: Pick<ImportRow, "jobId">): Promise<void> {
    const job = jobId && (await findJob(tx.db, jobId));
    if (job) await jobs.cancel(tx, job);
  }

  async function remove(tx: Tx, rows: Pick<ImportRow, "id" | "jobId">[]): Promise<void> {
    const db = tables(tx.db);
    for (const row of rows) {
      await stop(tx, row);
      await forgetImport(tx, row.id);
      await db.deleteFrom("importFiles").where("importId", "=", row.id).execute();
      await db.deleteFrom("importLayers").where("importId", "=", row.id).execute();
      await db.deleteFrom("imports").where("id", "=", row.id).execute();
    }
  }

  return {
    async file(tx, id) {
      await remove(tx, await importsWith(tx, "mainFileId", id));
      // It may also have been a sidecar, whose import outlives it.
      await tables(tx.db).deleteFrom("importFiles").where("fileVersionId", "in", versionIdsOfFile(tx.db, id)).execute();
    },
    project: async (tx, id) => remove(tx, await importsWith(tx, "projectId", id)),
    async layer(tx, id) {
      for (const row of await importsWith(tx, "replaceLayerId", id)) await stop(tx, row);
      await tables(tx.db)
        .updateTable("imports")
        .set({ replaceLayerId: null })
        .where("replaceLayerId", "=", id)
        .execute();
      await tables(tx.db).deleteFrom("importLayers").where("layerId", "=", id).execute();
    },
  };
}
