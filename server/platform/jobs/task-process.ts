import { type ChildProcess, fork } from "node:child_process";
import { Refusal } from "#core/geodesy/refusal.ts";
import { JOB_PROCESS } from "#server/platform/locations.ts";
import { type ProcessSettings, SETTINGS_VARIABLE, type TaskMessage, type TaskRequest, WATCHDOG_FD } from "./task.ts";
import { log } from "#server/platform/log.ts";

/** The task took its process down with it: by time, by memory or by a crash. */
export class ProcessKilled extends Refusal {}

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** One child process, which runs one task at a time. */
export class TaskProcess {
  /** Settles once the process is gone, with the reason as a task would report it. */
  readonly ended: Promise<ProcessKilled>;
  alive = true;
  /** As of the end of its last task. */
  residentBytes = 0;

  readonly #child: ChildProcess;
  #cause = new ProcessKilled("jobCrashed");

  constructor(settings: ProcessSettings) {
    this.#child = fork(JOB_PROCESS.script, [], {
      execArgv: [...JOB_PROCESS.nodeOptions, "--expose-gc", `--max-old-space-size=${settings.memoryMebibytes}`],
      // Left to itself, glibc soon keeps large buffers that are freed, in a heap for each thread.
      env: {
        MALLOC_MMAP_THRESHOLD_: "524288",
        MALLOC_ARENA_MAX: "2",
        ...process.env,
        [SETTINGS_VARIABLE]: JSON.stringify(settings),
      },
      serialization: "advanced",
      stdio: ["ignore", "inherit", "inherit", "ipc", "pipe"],
    });
    this.#child.stdio[WATCHDOG_FD]?.on("data", () => {
      this.#cause = new ProcessKilled("jobOutOfMemory", { limit: settings.memoryMebibytes });
    });
    this.#child.on("error", (error) => log.error({ err: error }, "A job process failed"));
    this.ended = new Promise((resolve) => {
      this.#child.once("close", () => {
        this.alive = false;
        resolve(this.#cause);
      });
    });
  }

  kill(): void {
    this.alive = false;
    this.#child.kill("SIGKILL");
  }

  async run(request: TaskRequest, timeoutSeconds: number, { signal, onProgress }: RunOptions): Promise<unknown> {
    const abort = () => this.kill();
    signal?.addEventListener("abort", abort);
    const timer = setTimeout(() => {
      this.#cause = new ProcessKilled("jobTimedOut", { seconds: timeoutSeconds });
      this.kill();
    }, timeoutSeconds * 1000);

    const answered = new Promise<Extract<TaskMessage, { outcome: unknown }>>((resolve) => {
      this.#child.on("message", (message: TaskMessage) => {
        if ("progress" in message) onProgress?.(message.progress);
        else resolve(message);
      });
    });
    // Sending fails only when the process has died, which `ended` reports.
    this.#child.send(request, () => {});
    const answer = await Promise.race([answered, this.ended]);

    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    this.#child.removeAllListeners("message");
    signal?.throwIfAborted();
    if (answer instanceof ProcessKilled) throw answer;

    const { outcome, residentBytes } = answer;
    this.residentBytes = residentBytes;
    if ("refusal" in outcome) throw new Refusal(outcome.refusal.code, outcome.refusal.params, outcome.refusal.line);
    if ("error" in outcome) throw outcome.error;
    return outcome.output;
  }
}
