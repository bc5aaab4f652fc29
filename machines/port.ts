import { fromPromise } from "xstate";

/** Declares asynchronous work that the app, a test or the simulator supplies through `machine.provide`. */
export function port<Output, Input = undefined>() {
  return fromPromise<Output, Input>(() => Promise.reject(new Error("This port was not provided.")));
}

/** Declares an effect, supplied in the same way, whose outcome the machine does not wait for. */
export function effect<Params = undefined>(): (args: unknown, params: Params) => void {
  return () => {};
}

/** The clock, for a machine that must compare times. It arrives in the machine's input. */
export interface Timed {
  /** In milliseconds. */
  now: () => number;
}
