import { randomUUID } from "node:crypto";
import type { Job, LiveEvent } from "#core/contract/schemas/files.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";

export interface NewJob {
  kind: string;
  spaceId: string;
  projectId: string | null;
  /** What it works on, and so what its live events name. */
  subject: LiveEvent["subject"];
  subjectId: string;
  /** Jobs that share a lane run one at a time, in order. */
  lane: string;
  createdBy: string;
}

export interface JobRow extends Job, NewJob {
  /** How often it has taken its process down. */
  kills: number;
  /** The process that runs it, or last did. */
  workerId: number | null;
  createdAt: string;
  finishedAt: string | null;
}

const tables = (db: Db) => db.withTables<{ jobs: JobRow }>();

export const jobInfoOf = ({ id, kind, status, progress }: Job): Job => ({ id, kind, status, progress });

export function findJob(db: Db, id: string): Promise<JobRow | undefined> {
  return tables(db).selectFrom("jobs").selectAll().where("id", "=", id).executeTakeFirst();
}

/** The oldest first. */
export function unfinishedJobs(db: Db): Promise<JobRow[]> {
  return tables(db)
    .selectFrom("jobs")
    .selectAll()
    .where("status", "in", ["queued", "running"])
    .orderBy("createdAt")
    .execute();
}

/** False if it is no longer waiting, or its lane is taken. */
export async function claimJob(tx: Tx, job: JobRow, workerId: number): Promise<boolean> {
  const inLane = tables(tx.db)
    .selectFrom("jobs")
    .select("id")
    .where("status", "=", "running")
    .where("lane", "=", job.lane);
  return !(await inLane.executeTakeFirst()) && updateJob(tx, job, ["queued"], { status: "running", workerId });
}

export async function insertJob(tx: Tx, job: NewJob): Promise<string> {
  const id = randomUUID();
  await tables(tx.db)
    .insertInto("jobs")
    .values({
      ...job,
      id,
      status: "queued",
      progress: 0,
      kills: 0,
      workerId: null,
      createdAt: timestamp(),
      finishedAt: null,
    })
    .execute();
  return id;
}

/** Changes a job only if it is in one of the states `from`, and says whether it was. `holder` must be the one who runs it. */
export async function updateJob(
  tx: Tx,
  job: JobRow,
  from: Job["status"][],
  change: Partial<JobRow>,
  holder?: number | null,
): Promise<boolean> {
  const { numUpdatedRows } = await tables(tx.db)
    .updateTable("jobs")
    .set(change)
    .where("id", "=", job.id)
    .where("status", "in", from)
    .$if(typeof holder === "number", (own) =>
      own.where((eb) => eb("status", "=", "queued").or("workerId", "=", holder!)),
    )
    .executeTakeFirst();
  if (numUpdatedRows === 0n) return false;
  tx.announce({ subject: job.subject, id: job.subjectId, spaceId: job.spaceId, projectId: job.projectId });
  return true;
}

/** One that is still running then finds no row to finish, and commits nothing. */
export function removeJobsOf({ db }: Tx, spaceId: string) {
  return tables(db).deleteFrom("jobs").where("spaceId", "=", spaceId).execute();
}
