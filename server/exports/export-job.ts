import { recordActivity } from "#server/activity/public.ts";
import { contentOf, readVersion, versionOf } from "#server/layers/public.ts";
import { releaseBlobs, retainBlob } from "#server/platform/blobs/references.ts";
import { fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { JobKind } from "#server/platform/jobs/job-queue.ts";
import type { Platform } from "#server/platform/platform.ts";
import { DAY, timestampAgo } from "#server/platform/time.ts";
import { keepCopy } from "./keep-copy.ts";
import { type ExportRow, tables } from "./tables.ts";

/** An export's file counts against no quota, and can be made again from its versions. */
const FILE_LIFETIME = 7 * DAY;

async function updateExport({ db }: Tx, id: string, change: Partial<ExportRow>): Promise<void> {
  await tables(db).updateTable("exports").set(change).where("id", "=", id).execute();
}

export const EXPORT_JOB = "export";

export const exportJob = (platform: Platform): JobKind => ({
  name: EXPORT_JOB,

  async run({ subjectId: id, createdBy: userId }, { db, runTask }) {
    const row = await tables(db).selectFrom("exports").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
    const plan = fromJson(row.request);
    const layers = await Promise.all(
      plan.layers.map(async (layer) => {
        const version = (await readVersion(db, layer.versionId))!;
        const { coordinates, placement } = versionOf(version);
        return { ...layer, coordinates, system: placement?.system ?? null, content: await contentOf(db, version) };
      }),
    );
    const { blob, count, notes } = await runTask("writeExport", { ...plan, layers, language: row.language });
    return async (tx) => {
      await retainBlob(tx, blob, id);
      await updateExport(tx, id, { ...blob, count, notes: toJson(notes) });
      await recordActivity(tx, { projectId: row.projectId, userId, action: "exported", subject: row.fileName });
      await keepCopy(tx, platform, row, blob, userId);
    };
  },

  abandon: (tx, job, failure) => updateExport(tx, job.subjectId, { notes: toJson(failure ? [failure] : []) }),
});

export async function expireExports(tx: Tx): Promise<void> {
  const expired = await tables(tx.db)
    .updateTable("exports")
    .set({ sha256: null })
    .where("sha256", "is not", null)
    .where("createdAt", "<", timestampAgo(FILE_LIFETIME))
    .returning("id")
    .execute();
  for (const { id } of expired) await releaseBlobs(tx, id);
}
