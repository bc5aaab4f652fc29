import { setTimeout as delay } from "node:timers/promises";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type Note, noteOf } from "#core/survey/note.ts";
import type { Db, Transact, Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { insertJob, type JobRow, type NewJob, queuedJobs, requeueInterruptedJobs, updateJob } from "./job-rows.ts";
import type { TaskInput, TaskName, TaskOutput } from "./task.ts";
import type { TaskPool } from "./task-pool.ts";
import { ProcessKilled } from "./task-process.ts";

const MOST_KILLS = 2;
const RETRY_AFTER_FAULT_MS = 5000;

/** Thrown by a job's commit when what the job started from has changed. Nothing is committed, and it runs again. */
export class Outdated extends Error {
  override readonly name = "Outdated";
}

export interface JobContext {
  db: Db;
  /** Aborts when the job is cancelled, or the server stops. */
  signal: AbortSignal;
  runTask: <Name extends TaskName>(name: Name, input: TaskInput<Name>) => Promise<TaskOutput<Name>>;
}

export interface JobKind {
  name: string;
  /** For each of its tasks, where that is not the usual limit. */
  timeoutSeconds?: number;
  /** Writes blobs only, so it is safe to repeat. What it returns commits, once, together with the job's end. */
  run(job: JobRow, context: JobContext): Promise<(tx: Tx) => Promise<void>>;
  /** Records that the job failed or, with no `failure`, was cancelled. */
  abandon(tx: Tx, job: JobRow, failure: Note | null): Promise<void>;
}

/** Dispatches job rows within this server. */
export class JobQueue {
  readonly #kinds = new Map<string, JobKind>();
  /** By lane. */
  readonly #running = new Map<string, { jobId: string; stop: AbortController; ended: Promise<void> }>();
  #dispatching = Promise.resolve();
  #open = false;

  constructor(
    private readonly parts: { db: Db; transact: Transact; tasks: TaskPool },
    private readonly concurrency: number,
  ) {}

  async start(kinds: JobKind[]): Promise<void> {
    for (const kind of kinds) this.#kinds.set(kind.name, kind);
    await requeueInterruptedJobs(this.parts.db);
    this.#open = true;
    this.#wake();
  }

  /** Running jobs stay as they are in the database, and the next start runs them again. */
  async stop(): Promise<void> {
    this.#open = false;
    await this.#dispatching;
    const running = [...this.#running.values()];
    for (const { stop } of running) stop.abort();
    await Promise.all(running.map(({ ended }) => ended));
  }

  enqueue(tx: Tx, job: NewJob): Promise<string> {
    tx.afterCommit(() => this.#wake());
    return insertJob(tx, job);
  }

  /** Does nothing to a job that has already ended. */
  async cancel(tx: Tx, job: JobRow): Promise<void> {
    if (!(await updateJob(tx, job, ["queued", "running"], { status: "cancelled", finishedAt: timestamp() }))) return;
    await this.#kinds.get(job.kind)!.abandon(tx, job, null);
    tx.afterCommit(() => {
      const running = this.#running.get(job.lane);
      if (running?.jobId === job.id) running.stop.abort();
    });
  }

  #wake(): void {
    this.#dispatching = this.#dispatching.then(() => this.#dispatch()).catch(reportFault);
  }

  async #dispatch(): Promise<void> {
    if (!this.#open) return;
    for (const job of await queuedJobs(this.parts.db)) {
      if (this.#running.size >= this.concurrency) return;
      if (this.#running.has(job.lane)) continue;
      const stop = new AbortController();
      const ended = this.#attempt(job, stop.signal).finally(() => {
        this.#running.delete(job.lane);
        this.#wake();
      });
      this.#running.set(job.lane, { jobId: job.id, stop, ended });
    }
  }

  async #attempt(job: JobRow, signal: AbortSignal): Promise<void> {
    const { db, transact, tasks } = this.parts;
    const onProgress = (progress: number) =>
      void transact((tx) => updateJob(tx, job, ["running"], { progress })).catch(reportFault);
    try {
      if (!(await transact((tx) => updateJob(tx, job, ["queued"], { status: "running" })))) return;
      const kind = this.#kinds.get(job.kind)!;
      const commit = await kind.run(job, {
        db,
        signal,
        runTask: (name, input) => tasks.runForJob(name, input, { signal, onProgress }, kind.timeoutSeconds),
      });
      await transact(async (tx) => {
        const done = { status: "done", progress: 1, finishedAt: timestamp() } as const;
        if (await updateJob(tx, job, ["running"], done)) await commit(tx);
      });
    } catch (error) {
      if (!signal.aborted && !(error instanceof Refusal || error instanceof Outdated)) reportFault(error);
      // On a full disk even the failure cannot be recorded, and the job must not be left running for ever.
      while (!signal.aborted && !(await this.#recordFailure(job, error))) {
        await delay(RETRY_AFTER_FAULT_MS, undefined, { signal }).catch(() => {});
      }
    }
  }

  /** False if the database would not take it. */
  async #recordFailure(job: JobRow, error: unknown): Promise<boolean> {
    const kills = job.kills + Number(error instanceof ProcessKilled);
    const again = error instanceof Outdated || (error instanceof ProcessKilled && kills < MOST_KILLS);
    const failure = noteOf(error instanceof Refusal ? error : new Refusal("jobFailed"));
    try {
      await this.parts.transact(async (tx) => {
        if (again) await updateJob(tx, job, ["running"], { status: "queued", progress: 0, kills });
        else if (await updateJob(tx, job, ["queued", "running"], { status: "failed", kills, finishedAt: timestamp() }))
          await this.#kinds.get(job.kind)!.abandon(tx, job, failure);
      });
      return true;
    } catch (fault) {
      reportFault(fault);
      return false;
    }
  }
}

function reportFault(error: unknown): void {
  console.error("Job:", error);
}
