import { assign, type DoneActorEvent, setup } from "xstate";
import type { ExportInfo, ExportRequest } from "#core/contract/schemas/exports.ts";
import { type Failure, withFailure } from "#machines/failure.ts";
import { jobMachine, type Watch } from "#machines/job/job-machine.ts";
import { effect, port } from "#machines/port.ts";

export const exportJobMachine = jobMachine<ExportInfo>();

/** A new export, or an earlier one made again of the newest versions. */
export type ExportOrder = ExportRequest | { repeatId: string };

interface Context {
  request: ExportOrder | null;
  info: ExportInfo | null;
  failure: Failure | null;
}

type Event = { type: "start"; request: ExportOrder } | { type: "cancel" } | { type: "save" } | { type: "edit" };

const learnt = ({ event }: { event: DoneActorEvent<ExportInfo> }) => ({ info: event.output });
const ended = ({ event: { output } }: { event: DoneActorEvent<Watch<ExportInfo>> }) => ({
  info: output.latest,
  failure: output.failure,
});

/** An export, from its request to the saved file. */
export const exportMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: {
    create: port<ExportInfo, ExportOrder>(),
    job: exportJobMachine,
    save: port<void, { id: string }>(),
  },
  actions: { cancelJob: effect<{ id: string }>() },
}).createMachine({
  id: "export",
  context: { request: null, info: null, failure: null },
  initial: "editing",
  states: {
    editing: {
      on: {
        start: {
          target: "creating",
          actions: assign(({ event }) => ({ request: event.request, info: null, failure: null })),
        },
      },
    },
    creating: {
      invoke: {
        src: "create",
        input: ({ context }) => context.request!,
        onDone: { target: "writing", actions: assign(learnt) },
        onError: { target: "editing", actions: assign(withFailure) },
      },
    },
    writing: {
      invoke: {
        id: "job",
        src: "job",
        input: ({ context }) => ({ latest: context.info! }),
        onSnapshot: { actions: assign(({ event }) => ({ info: event.snapshot.context.latest })) },
        onDone: [
          { guard: ({ event }) => event.output.latest.job.status === "done", target: "saving", actions: assign(ended) },
          { target: "editing", actions: assign(ended) },
        ],
      },
      on: {
        cancel: {
          target: "editing",
          actions: [
            { type: "cancelJob", params: ({ context }) => ({ id: context.info!.job.id }) },
            assign({ info: null }),
          ],
        },
      },
    },
    saving: {
      entry: assign({ failure: null }),
      invoke: {
        src: "save",
        input: ({ context }) => ({ id: context.info!.id }),
        onDone: "written",
        onError: { target: "written", actions: assign(withFailure) },
      },
    },
    written: { on: { save: "saving", edit: { target: "editing", actions: assign({ info: null, failure: null }) } } },
  },
});
