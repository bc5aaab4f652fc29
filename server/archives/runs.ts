import { randomUUID } from "node:crypto";
import { reaches } from "#core/contract/roles.ts";
import type { Role } from "#core/contract/schemas/accounts.ts";
import type { ArchiveRun } from "#core/contract/schemas/archives.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson, type Json, toJson, type Tx } from "#server/platform/database/db.ts";
import type { JobKind, JobQueue } from "#server/platform/jobs/job-queue.ts";
import { jobInfoOf, type JobRow } from "#server/platform/jobs/job-rows.ts";
import { roleIn } from "#server/spaces/public.ts";

type Outcome = Partial<Pick<ArchiveRun, "failure" | "file" | "project">>;

/** `sourceId` is the project to back up, or the file version to restore. A run belongs to the space that it fills. */
type RunRow = { id: string; jobId: string; sourceId: string; outcome: Json<Outcome> };

const tables = (db: Db) => db.withTables<{ archiveRuns: RunRow; jobs: JobRow }>();

/** In one query, or a job that ends meanwhile would show as done without its outcome. */
export function findRun(db: Db, id: string) {
  return tables(db)
    .selectFrom("archiveRuns")
    .innerJoin("jobs", "jobs.id", "archiveRuns.jobId")
    .selectAll("archiveRuns")
    .select(["spaceId", "kind", "status", "progress"])
    .where("archiveRuns.id", "=", id)
    .executeTakeFirst();
}

export function runOf(row: NonNullable<Awaited<ReturnType<typeof findRun>>>): ArchiveRun {
  const job = jobInfoOf({ ...row, id: row.jobId });
  return { id: row.id, job, failure: null, file: null, project: null, ...fromJson(row.outcome) };
}

export async function startRun(
  tx: Tx,
  jobs: JobQueue,
  { sourceId, ...job }: { kind: string; sourceId: string; spaceId: string; createdBy: string },
): Promise<ArchiveRun> {
  // One at a time for each user, so that a row of large backups leaves room for other people's imports.
  const [id, lane] = [randomUUID(), `archive ${job.createdBy}`];
  const jobId = await jobs.enqueue(tx, { ...job, projectId: null, subject: "archive", subjectId: id, lane });
  await tables(tx.db)
    .insertInto("archiveRuns")
    .values({ id, jobId, sourceId, outcome: toJson({}) })
    .execute();
  return runOf(found(await findRun(tx.db, id)));
}

export async function sourceIdOf(db: Db, job: JobRow): Promise<string> {
  return found(await findRun(db, job.subjectId)).sourceId;
}

export async function endRun({ db }: Tx, job: JobRow, outcome: Outcome): Promise<void> {
  const run = tables(db).updateTable("archiveRuns").where("id", "=", job.subjectId);
  await run.set({ outcome: toJson(outcome) }).execute();
}

export const abandonRun: JobKind["abandon"] = (tx, job, failure) => endRun(tx, job, { failure });

/** A job may wait and run for long, and a removed member loses access at once. */
export async function stillAdmitted<Subject extends { spaceId: string }>(
  db: Db,
  job: JobRow,
  subject: Subject | undefined,
  least: Role,
): Promise<Subject> {
  const role = subject && (await roleIn(db, job.createdBy, subject.spaceId));
  if (!role || !reaches(role, least)) throw new Refusal("archiveSourceGone");
  return subject;
}
