import { randomUUID } from "node:crypto";
import type { TerrainRequest, TerrainRun } from "#core/contract/schemas/terrain.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson, type Json, toJson, type Tx } from "#server/platform/database/db.ts";
import type { JobQueue } from "#server/platform/jobs/job-queue.ts";
import { jobInfoOf, type JobRow } from "#server/platform/jobs/job-rows.ts";

export const TERRAIN_JOB = "terrain";

type Outcome = Partial<Pick<TerrainRun, "failure" | "layerId" | "notes">>;
type RunRow = { id: string; jobId: string; request: Json<TerrainRequest>; outcome: Json<Outcome> };

const tables = (db: Db) => db.withTables<{ terrainRuns: RunRow; jobs: JobRow }>();

/** In one query, or a job that ends meanwhile would show as done without its outcome. */
export function findRun(db: Db, id: string) {
  const runs = tables(db).selectFrom("terrainRuns").innerJoin("jobs", "jobs.id", "terrainRuns.jobId");
  return runs
    .selectAll("terrainRuns")
    .select(["spaceId", "kind", "status", "progress"])
    .where("terrainRuns.id", "=", id)
    .executeTakeFirst();
}

export function runOf(row: NonNullable<Awaited<ReturnType<typeof findRun>>>): TerrainRun {
  return {
    id: row.id,
    job: jobInfoOf({ ...row, id: row.jobId }),
    failure: null,
    layerId: null,
    notes: [],
    ...fromJson(row.outcome),
  };
}

export async function startRun(
  tx: Tx,
  jobs: JobQueue,
  request: TerrainRequest,
  spaceId: string,
  createdBy: string,
): Promise<TerrainRun> {
  const [id, lane] = [randomUUID(), `terrain ${createdBy}`];
  const jobId = await jobs.enqueue(tx, {
    kind: TERRAIN_JOB,
    spaceId,
    projectId: null,
    subject: "terrain",
    subjectId: id,
    lane,
    createdBy,
  });
  await tables(tx.db)
    .insertInto("terrainRuns")
    .values({ id, jobId, request: toJson(request), outcome: toJson({}) })
    .execute();
  return runOf(found(await findRun(tx.db, id)));
}

export async function endRun({ db }: Tx, { subjectId }: JobRow, outcome: Outcome): Promise<void> {
  await tables(db)
    .updateTable("terrainRuns")
    .set({ outcome: toJson(outcome) })
    .where("id", "=", subjectId)
    .execute();
}
