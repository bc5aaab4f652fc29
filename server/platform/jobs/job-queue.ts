import { setTimeout as delay } from "node:timers/promises";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type Note, noteOf } from "#core/survey/note.ts";
import type { Db, Transact, Tx } from "#server/platform/database/db.ts";
import { isDiskFull } from "#server/platform/disk-full.ts";
import type { EventBus } from "#server/platform/events.ts";
import { timestamp } from "#server/platform/time.ts";
import type { Dispatch } from "./dispatch.ts";
import { claimJob, findJob, insertJob, type JobRow, type NewJob, unfinishedJobs, updateJob } from "./job-rows.ts";
import type { TaskInput, TaskName, TaskOutput } from "./task.ts";
import type { TaskPool } from "./task-pool.ts";
import { ProcessKilled } from "./task-process.ts";
import { log } from "#server/platform/log.ts";

const MOST_KILLS = 2;
const RETRY_AFTER_FAULT_MS = 5000;

/** Thrown by a job's commit when what the job started from has changed. Nothing is committed, and it runs again. */
export class Outdated extends Error {
  override readonly name = "Outdated";
}

interface JobContext {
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

/** Runs this process's share of the job rows. */
export class JobQueue {
  readonly #kinds = new Map<string, JobKind>();
  /** By lane. */
  readonly #running = new Map<string, { jobId: string; stop: AbortController; ended: Promise<void> }>();
  #dispatching = Promise.resolve();
  #open = false;
  #isWoken = false;
  #patrol: NodeJS.Timeout | undefined;

  constructor(
    private readonly parts: { db: Db; transact: Transact; tasks: TaskPool; events: EventBus; dispatch: Dispatch },
    private readonly concurrency: number,
  ) {}

  async start(kinds: JobKind[]): Promise<void> {
    for (const kind of kinds) this.#kinds.set(kind.name, kind);
    const { events, dispatch } = this.parts;
    await this.#requeueOrphans();
    this.#open = true;
    events.jobs.subscribe(({ cancelledId }) => {
      for (const { jobId, stop } of this.#running.values()) if (jobId === cancelledId) stop.abort();
      this.#wake();
    });
    if (dispatch.patrolMs) {
      this.#patrol = setInterval(() => {
        this.#dispatching = this.#dispatching.then(() => this.#requeueOrphans()).catch(reportFault);
        this.#wake();
      }, dispatch.patrolMs);
    }
    this.#wake();
  }

  /** Running jobs stay as they are in the database, and another worker or the next start runs them again. */
  async stop(): Promise<void> {
    this.#open = false;
    clearInterval(this.#patrol);
    await this.#dispatching;
    const running = [...this.#running.values()];
    for (const { stop } of running) stop.abort();
    await Promise.all(running.map(({ ended }) => ended));
  }

  enqueue(tx: Tx, job: NewJob): Promise<string> {
    tx.afterCommit(() => this.parts.events.jobs.publish({}));
    return insertJob(tx, job);
  }

  /** Does nothing to a job that has already ended. */
  async cancel(tx: Tx, job: JobRow): Promise<void> {
    if (!(await updateJob(tx, job, ["queued", "running"], { status: "cancelled", finishedAt: timestamp() }))) return;
    await this.#kinds.get(job.kind)!.abandon(tx, job, null);
    tx.afterCommit(() => this.parts.events.jobs.publish({ cancelledId: job.id }));
  }

  #wake(): void {
    if (this.#isWoken) return;
    this.#isWoken = true;
    this.#dispatching = this.#dispatching.then(() => this.#dispatch()).catch(reportFault);
  }

  async #requeueOrphans(): Promise<void> {
    const { db, transact, dispatch } = this.parts;
    const running = (await unfinishedJobs(db)).filter(({ status }) => status === "running");
    const alive = running.length > 0 ? await dispatch.workerIds() : [];
    for (const job of running.filter(({ workerId }) => !alive.includes(workerId!)))
      await transact((tx) => updateJob(tx, job, ["running"], { status: "queued", progress: 0 }, job.workerId));
  }

  async #dispatch(): Promise<void> {
    const { db, events, dispatch } = this.parts;
    this.#isWoken = false;
    if (!this.#open) return;
    const unfinished = await unfinishedJobs(db);
    const taken = new Set([
      ...this.#running.keys(),
      ...unfinished.flatMap(({ status, lane }) => (status === "running" ? lane : [])),
    ]);
    const ready = unfinished.filter(({ lane }) => taken.size < taken.add(lane).size).map(({ id }) => id);

    for (const id of await dispatch.deal(ready, this.concurrency - this.#running.size)) {
      const job = await findJob(db, id);
      if (job?.status !== "queued" || this.#running.has(job.lane)) {
        this.#wake();
        continue;
      }
      const stop = new AbortController();
      const ended = this.#attempt(job, stop.signal).finally(() => {
        this.#running.delete(job.lane);
        events.jobs.publish({});
      });
      this.#running.set(job.lane, { jobId: job.id, stop, ended });
    }
  }

  async #attempt(job: JobRow, signal: AbortSignal): Promise<void> {
    const { db, transact, tasks } = this.parts;
    const { workerId } = this.parts.dispatch;
    const onProgress = (progress: number) =>
      void transact((tx) => updateJob(tx, job, ["running"], { progress }, workerId)).catch(reportFault);
    try {
      if (!(await transact((tx) => claimJob(tx, job, workerId)))) return;
      const kind = this.#kinds.get(job.kind)!;
      const commit = await kind.run(job, {
        db,
        signal,
        runTask: (name, input) => tasks.runForJob(name, input, { signal, onProgress }, kind.timeoutSeconds),
      });
      await transact(async (tx) => {
        const done = { status: "done", progress: 1, finishedAt: timestamp() } as const;
        if (await updateJob(tx, job, ["running"], done, workerId)) await commit(tx);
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
    const { workerId } = this.parts.dispatch;
    const kills = job.kills + Number(error instanceof ProcessKilled);
    const again = error instanceof Outdated || (error instanceof ProcessKilled && kills < MOST_KILLS);
    const failure = noteOf(
      error instanceof Refusal ? error : new Refusal(isDiskFull(error) ? "diskFull" : "jobFailed"),
    );
    try {
      await this.parts.transact(async (tx) => {
        if (again) await updateJob(tx, job, ["running"], { status: "queued", progress: 0, kills }, workerId);
        else if (
          await updateJob(
            tx,
            job,
            ["queued", "running"],
            { status: "failed", kills, finishedAt: timestamp() },
            workerId,
          )
        )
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
  log.error({ err: error }, "A job failed");
}
