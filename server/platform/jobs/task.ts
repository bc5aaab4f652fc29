import type { Note } from "#core/survey/note.ts";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import type { BlobPlace } from "#server/platform/blobs/open-store.ts";

/** A report of progress that comes sooner than this after the last is dropped. */
export const PROGRESS_INTERVAL_MS = 300;

/** All that code in the job process may reach: it has no database. */
export interface TaskContext {
  blobs: BlobStore;
  /** From 0 to 1. */
  onProgress: (fraction: number) => void;
}

/** Each domain's tasks.ts adds its own, as `(input, context: TaskContext) => Promise<output>`. */
export interface Tasks {}

export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

/** The variable that carries the settings. Any user of the machine could read a key in an argument. */
export const SETTINGS_VARIABLE = "CLOUD_SURVEY_JOB";

export interface ProcessSettings {
  blobs: BlobPlace;
  memoryMebibytes: number;
  parentPid: number;
}

export interface TaskRequest {
  name: TaskName;
  input: unknown;
}

export type TaskOutcome = { output: unknown } | { refusal: Note } | { error: Error };
export type TaskMessage = { progress: number } | { outcome: TaskOutcome; residentBytes: number };

/** The descriptor on which the watchdog says that it is killing the process for its memory. */
export const WATCHDOG_FD = 4;
