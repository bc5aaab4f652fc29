import { randomUUID } from "node:crypto";
import type { TerrainRun } from "#core/contract/schemas/terrain.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson, type Json, toJson, type Tx } from "#server/platform/database/db.ts";
import type { JobQueue } from "#server/platform/jobs/job-queue.ts";
import { jobInfoOf, type JobRow } from "#server/platform/jobs/job-rows.ts";

// A run is a job that makes a layer or a version of one, with what was asked and what came of it.

type Outcome = Partial<Pick<TerrainRun, "failure" | "layerId" | "notes">>;
type RunRow = { id: string; jobId: string; request: Json<unknown>; outcome: Json<Outcome> };

const tables = (db: Db) => db.withTables<{ layerRuns: RunRow; jobs: JobRow }>();

/** In one query, or a job that ends meanwhile would show as done without its outcome. */
const selectRuns = (db: Db) =>
  tables(db)
    .selectFrom("layerRuns")
    .innerJoin("jobs", "jobs.id", "layerRuns.jobId")
    .selectAll("layerRuns")
    .select(["spaceId", "kind", "status", "progress"]);

export const findRun = (db: Db, id: string) => selectRuns(db).where("layerRuns.id", "=", id).executeTakeFirst();

const runsOf = (db: Db, kind: string, spaceId: string) =>
  selectRuns(db).where("kind", "=", kind).where("spaceId", "=", spaceId);

const withRequest = <Request>(row: Parameters<typeof runOf>[0]) => ({
  run: runOf(row),
  request: fromJson(row.request) as Request,
});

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

/** A space's runs of one kind that are waiting or running, each with what it was asked for. */
export async function unendedRuns<Request>(db: Db, kind: string, spaceId: string) {
  return (await runsOf(db, kind, spaceId).where("status", "in", ["queued", "running"]).execute()).map(
    withRequest<Request>,
  );
}

/** The latest first. */
export async function runsSince<Request>(db: Db, kind: string, spaceId: string, since: string) {
  const rows = await runsOf(db, kind, spaceId).where("createdAt", ">", since).orderBy("createdAt", "desc").execute();
  return rows.map(withRequest<Request>);
}

/** What a job's run was asked for. */
export const requestOf = async <Request>(db: Db, { subjectId }: JobRow): Promise<Request> =>
  fromJson(found(await findRun(db, subjectId)).request) as Request;

interface Order {
  /** Of its job. */
  kind: string;
  request: unknown;
  spaceId: string;
  createdBy: string;
  /** Jobs in one lane take turns. */
  lane?: string;
}

export async function startRun(
  tx: Tx,
  jobs: JobQueue,
  { kind, request, spaceId, createdBy, lane = `${kind} ${createdBy}` }: Order,
): Promise<TerrainRun> {
  const id = randomUUID();
  const jobId = await jobs.enqueue(tx, {
    kind,
    spaceId,
    projectId: null,
    subject: "terrain",
    subjectId: id,
    lane,
    createdBy,
  });
  await tables(tx.db)
    .insertInto("layerRuns")
    .values({ id, jobId, request: toJson(request), outcome: toJson({}) })
    .execute();
  return runOf(found(await findRun(tx.db, id)));
}

export async function endRun({ db }: Tx, { subjectId }: JobRow, outcome: Outcome): Promise<void> {
  await tables(db)
    .updateTable("layerRuns")
    .set({ outcome: toJson(outcome) })
    .where("id", "=", subjectId)
    .execute();
}
