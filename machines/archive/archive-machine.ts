import type { ArchiveRun } from "#core/contract/schemas/archives.ts";
import { jobMachine } from "#machines/job/job-machine.ts";
import { runMachine } from "#machines/job/run-machine.ts";

export type ArchiveRequest = { projectId: string } | { fileVersionId: string; spaceId: string };

export const archiveJobMachine = jobMachine<ArchiveRun>();

/** A backup or a restore. */
export const archiveMachine = runMachine<ArchiveRun, ArchiveRequest>("archive", archiveJobMachine);
