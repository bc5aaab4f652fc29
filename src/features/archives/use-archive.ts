import { useMachine } from "@xstate/react";
import { fromPromise } from "xstate";
import type { ArchiveRun } from "#core/contract/schemas/archives.ts";
import { archiveJobMachine, archiveMachine, type ArchiveRequest } from "#machines/archive/archive-machine.ts";
import { call } from "#src/api/client.ts";
import { attempt } from "#src/state/server-data.ts";

const machine = archiveMachine.provide({
  actors: {
    start: fromPromise<ArchiveRun, { request: ArchiveRequest }>(({ input: { request: body } }) =>
      "projectId" in body
        ? call("backUpProject", { body }, { quiet: true })
        : call("restoreArchive", { body }, { quiet: true }),
    ),
    job: archiveJobMachine.provide({
      actors: {
        check: fromPromise<ArchiveRun, { id: string }>(({ input, signal }) =>
          call("getArchiveRun", { params: input }, { signal, quiet: true }),
        ),
      },
    }),
  },
  actions: { cancelJob: (_, params) => attempt(call("cancelJob", { params })) },
});

export const useArchive = () => useMachine(machine);
