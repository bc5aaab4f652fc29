import { Worker } from "node:worker_threads";
import { Refusal } from "#core/geodesy/refusal.ts";
import { noteOf } from "#core/survey/note.ts";
import { openBlobStore } from "#server/platform/blobs/open-store.ts";
import { isDiskFull } from "#server/platform/disk-full.ts";
import {
  type ProcessSettings,
  PROGRESS_INTERVAL_MS,
  SETTINGS_VARIABLE,
  type TaskContext,
  type TaskMessage,
  type TaskOutcome,
  type TaskRequest,
  type Tasks,
  WATCHDOG_FD,
} from "./task.ts";

/** A thread of its own, because a busy task never yields; resident size, because buffers lie outside the heap's limit. */
const WATCHDOG = `
  const { parentPid, memoryMebibytes } = require("node:worker_threads").workerData;
  setInterval(() => {
    const tooLarge = process.memoryUsage.rss() > memoryMebibytes * 2 ** 20;
    if (!tooLarge && process.ppid === parentPid) return;
    try {
      if (tooLarge) require("node:fs").writeSync(${WATCHDOG_FD}, "memory");
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }, 50);`;

/** The job process's main loop: it runs the tasks that the server sends, one at a time. */
export function hostTasks(tasks: Tasks): void {
  const settings = JSON.parse(process.env[SETTINGS_VARIABLE]!) as ProcessSettings;
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: settings }).unref();
  process.on("disconnect", () => process.exit());
  // A terminal or a service manager signals the whole group. The server decides when this process ends.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

  let store: Awaited<ReturnType<typeof openBlobStore>> | undefined;
  const send = (message: TaskMessage) => process.send!(message);

  async function perform({ name, input }: TaskRequest): Promise<TaskOutcome> {
    let reportedAt = performance.now();
    const onProgress = (progress: number) => {
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      send({ progress });
    };
    try {
      const task = tasks[name] as (input: unknown, context: TaskContext) => Promise<unknown>;
      return {
        output: await task(input, { blobs: (store ??= await openBlobStore(settings.blobs)).blobs, onProgress }),
      };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: noteOf(error) };
      if (isDiskFull(error)) return { refusal: noteOf(new Refusal("diskFull")) };
      return { error: error as Error };
    }
  }

  process.on("message", (request: TaskRequest) => {
    void perform(request).then((outcome) => send({ outcome, residentBytes: process.memoryUsage.rss() }));
  });
}
