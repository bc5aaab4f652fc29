import pLimit from "p-limit";
import type { BlobPlace } from "#server/platform/blobs/open-store.ts";
import type { Config } from "#server/platform/config.ts";
import type { TaskInput, TaskName, TaskOutput } from "./task.ts";
import { type RunOptions, TaskProcess } from "./task-process.ts";

const SURPLUS_IDLE_MS = 20_000;
/** A process that has grown past this is replaced, which is the one sure way to give memory back. */
const REUSE_BELOW_BYTES = 200 * 2 ** 20;
const REQUEST_CONCURRENCY = 3;
const REQUEST_TIMEOUT_SECONDS = 120;

/** Child processes for whatever reads user data, with a warm one in reserve. */
export class TaskPool {
  readonly #all = new Set<TaskProcess>();
  readonly #requestTurns = pLimit(REQUEST_CONCURRENCY);
  #idle: TaskProcess[] = [];
  #upkeep: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    private readonly blobs: BlobPlace,
    private readonly limits: Config["jobs"],
  ) {
    this.#idle.push(this.#start());
  }

  /** For a job, whose queue has already given it a turn. */
  runForJob<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: RunOptions,
    seconds = this.limits.timeoutSeconds,
  ) {
    return this.#run(name, input, seconds, options);
  }

  /** For a request that waits for the answer. It never queues behind a job. */
  runForRequest<Name extends TaskName>(name: Name, input: TaskInput<Name>, abandoned?: AbortSignal) {
    return this.#requestTurns(() => {
      abandoned?.throwIfAborted();
      return this.#run(name, input, Math.min(REQUEST_TIMEOUT_SECONDS, this.limits.timeoutSeconds), {});
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#upkeep);
    for (const child of this.#all) child.kill();
    await Promise.all([...this.#all].map((child) => child.ended));
  }

  async #run<Name extends TaskName>(name: Name, input: TaskInput<Name>, seconds: number, options: RunOptions) {
    options.signal?.throwIfAborted();
    if (this.#closed) throw new Error("The server is stopping");
    const child = this.#idle.pop() ?? this.#start();
    this.#scheduleUpkeep();
    try {
      return (await child.run({ name, input }, seconds, options)) as TaskOutput<Name>;
    } finally {
      if (child.alive && child.residentBytes < REUSE_BELOW_BYTES) this.#idle.push(child);
      else child.kill();
      this.#scheduleUpkeep();
    }
  }

  #start(): TaskProcess {
    const { memoryMebibytes } = this.limits;
    const child = new TaskProcess({ blobs: this.blobs, memoryMebibytes, parentPid: process.pid });
    this.#all.add(child);
    void child.ended.then(() => {
      this.#all.delete(child);
      this.#idle = this.#idle.filter((other) => other !== child);
    });
    return child;
  }

  /** Brings the number of idle processes back to one. */
  #scheduleUpkeep(): void {
    clearTimeout(this.#upkeep);
    if (this.#closed) return;
    const upkeep = () => {
      if (this.#idle.length === 0) this.#idle.push(this.#start());
      for (const surplus of this.#idle.splice(0, this.#idle.length - 1)) surplus.kill();
    };
    // A spare that started beside a task would take its processor and add to its memory.
    const isBusy = [...this.#all].some((child) => child.alive);
    if (this.#idle.length > 0 || !isBusy)
      this.#upkeep = setTimeout(upkeep, this.#idle.length > 0 ? SURPLUS_IDLE_MS : 0);
  }
}
