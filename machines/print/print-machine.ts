import { assign, setup } from "xstate";
import type { Paper } from "#core/survey/paper.ts";
import { effect, port } from "#machines/port.ts";

/** As the user has typed and chosen them. */
export interface PlanSettings extends Paper {
  /** Empty for one that suits the view. */
  scale: string;
  /** North and east. Empty for the middle of the view. */
  centre: string;
  title: string;
  drawnBy: string;
  sheet: string;
  grid: boolean;
  /** Of a layer that has no coordinate system. */
  unit: "metre" | "foot" | "us-foot";
}

export interface PlanReport {
  /** How many features reach into the frame. */
  features: number;
  labelsLeftOut: number;
  picturesLeftOut: number;
  /** Characters that no bundled font has. */
  missing: string;
}

export interface MadePlan {
  file: Blob;
  name: string;
  report: PlanReport;
}

export type MakePlan = (signal: AbortSignal) => Promise<MadePlan>;

interface Context {
  settings: PlanSettings;
  report: PlanReport | null;
  error: string | null;
}

type Event =
  | { type: "toggle" | "escape" | "putAway" | "cancel" | "leaveSite" }
  | { type: "change"; settings: Partial<PlanSettings> }
  | { type: "print"; make: MakePlan };

const OF_ONE_SITE = { scale: "", centre: "", title: "", sheet: "1", unit: "metre" } as const;

/** The print tool: its frame is on the map while it is out. Settings outlast it, for the next sheet. */
export const printMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { make: port<MadePlan, MakePlan>() },
  actions: { save: effect<MadePlan>(), forget: assign({ report: null, error: null }) },
}).createMachine({
  id: "print",
  context: {
    settings: { size: "A3", upright: false, drawnBy: "", grid: true, ...OF_ONE_SITE },
    report: null,
    error: null,
  },
  initial: "off",
  on: {
    leaveSite: {
      target: ".off",
      actions: assign({ settings: ({ context }) => ({ ...context.settings, ...OF_ONE_SITE }) }),
    },
    putAway: ".off",
  },
  states: {
    off: { entry: "forget", on: { toggle: "framing" } },
    framing: {
      on: {
        toggle: "off",
        escape: "off",
        change: {
          actions: [
            "forget",
            assign({ settings: ({ context, event }) => ({ ...context.settings, ...event.settings }) }),
          ],
        },
        print: { target: "making", actions: "forget" },
      },
    },
    making: {
      invoke: {
        src: "make",
        input: ({ event }: { event: Event }) => (event as Extract<Event, { type: "print" }>).make,
        onDone: {
          target: "framing",
          actions: [
            { type: "save", params: ({ event }) => event.output },
            assign({ report: ({ event }) => event.output.report }),
          ],
        },
        onError: { target: "framing", actions: assign({ error: ({ event }) => (event.error as Error).message }) },
      },
      on: { cancel: "framing", escape: "framing", toggle: "off" },
    },
  },
});
