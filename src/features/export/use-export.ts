import { useMachine } from "@xstate/react";
import { fromPromise } from "xstate";
import type { ExportInfo } from "#core/contract/schemas/exports.ts";
import { exportJobMachine, exportMachine, type ExportOrder } from "#machines/export/export-machine.ts";
import { call } from "#src/api/client.ts";
import { download } from "#src/api/download.ts";
import { attempt } from "#src/state/server-data.ts";

const machine = exportMachine.provide({
  actors: {
    create: fromPromise<ExportInfo, ExportOrder>(({ input }) =>
      "repeatId" in input
        ? call("repeatExport", { params: { id: input.repeatId } }, { quiet: true })
        : call("createExport", { body: input }, { quiet: true }),
    ),
    job: exportJobMachine.provide({
      actors: {
        check: fromPromise<ExportInfo, { id: string }>(({ input, signal }) =>
          call("getExport", { params: input }, { signal, quiet: true }),
        ),
      },
    }),
    save: fromPromise<void, { id: string }>(({ input }) => download("export", input.id)),
  },
  actions: { cancelJob: (_, params) => attempt(call("cancelJob", { params })) },
});

export const useExport = () => useMachine(machine);
