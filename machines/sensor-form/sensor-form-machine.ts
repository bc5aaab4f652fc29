import { assign, setup } from "xstate";
import { failsCheckDigit } from "#core/contract/iccid.ts";
import { type SensorInfo, sensorInfo } from "#core/contract/schemas/public-pages.ts";
import { failureOf } from "#machines/failure.ts";
import { port } from "#machines/port.ts";

export type SensorField = keyof SensorInfo;

interface Context {
  /** As they were typed. */
  values: SensorInfo;
  /** Faults are named from the first attempt to send, and then follow the typing. */
  attempted: boolean;
  /** Why the last attempt failed. */
  error: string | null;
}

type Event = { type: "change"; field: SensorField; value: string } | { type: "submit" | "another" };

const BLANK: SensorInfo = { serial: "", iccid: "", contact: "" };

/** In the form's order. */
export function faultyFields(values: SensorInfo): SensorField[] {
  return sensorInfo.keyof().options.filter((field) => !sensorInfo.shape[field].safeParse(values[field]).success);
}

/** A request for a SIM update, from typing to its receipt. Nothing that was typed is lost by a failure. */
export const sensorFormMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { send: port<null, SensorInfo>() },
  actions: {
    keepTyping: assign(({ context, event }) =>
      event.type === "change" ? { values: { ...context.values, [event.field]: event.value }, error: null } : {},
    ),
  },
  guards: {
    hasFaults: ({ context }) => faultyFields(context.values).length > 0,
    looksMistyped: ({ context }) => failsCheckDigit(sensorInfo.parse(context.values).iccid),
  },
}).createMachine({
  id: "sensorForm",
  context: { values: BLANK, attempted: false, error: null },
  initial: "editing",
  states: {
    editing: {
      on: {
        change: { actions: "keepTyping" },
        submit: [
          { guard: "hasFaults", actions: assign({ attempted: true }) },
          { guard: "looksMistyped", target: "doubting" },
          { target: "sending" },
        ],
      },
    },
    doubting: { on: { change: { target: "editing", actions: "keepTyping" }, submit: "sending" } },
    sending: {
      entry: assign({ error: null }),
      invoke: {
        src: "send",
        input: ({ context }) => sensorInfo.parse(context.values),
        onDone: { target: "sent", actions: assign({ values: ({ context }) => sensorInfo.parse(context.values) }) },
        onError: { target: "failed", actions: assign({ error: ({ event }) => failureOf(event.error).message }) },
      },
    },
    failed: { on: { change: { target: "editing", actions: "keepTyping" }, submit: "sending" } },
    sent: {
      on: {
        another: {
          target: "editing",
          actions: assign(({ context }) => ({
            values: { ...BLANK, contact: context.values.contact },
            attempted: false,
          })),
        },
      },
    },
  },
});
