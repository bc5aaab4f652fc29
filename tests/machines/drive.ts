import type { AnyEventObject, AnyStateMachine } from "xstate";
import { Simulator, statePaths } from "#machines/simulator/simulator.ts";

/** A machine on the simulator's fake clock, with its ports addressed by name. */
export function drive(machine: AnyStateMachine, input?: object) {
  const simulator = new Simulator(machine, input);
  const pending = (port: string) => simulator.pending.filter(({ name }) => name === port);

  function settle(type: "succeeded" | "failed", port: string, value: unknown, owner?: string) {
    const call = pending(port).find((entry) => owner === undefined || entry.owner === owner);
    if (!call) throw new Error(`${port} is not pending, but [${simulator.pending.map(({ name }) => name).join()}]`);
    simulator.settle(call.id, { type, value });
  }

  return {
    simulator,
    state: () => statePaths(simulator.snapshot.value).join(" "),
    send: (event: AnyEventObject | string) => simulator.send(typeof event === "string" ? { type: event } : event),
    advance: (ms: number) => simulator.clock.advance(ms),
    succeed: (port: string, output?: unknown, owner?: string) => settle("succeeded", port, output, owner),
    fail: (port: string, error: unknown, owner?: string) => settle("failed", port, error, owner),
    pending,
    aborted: () => simulator.log.filter(({ kind }) => kind === "aborted").map(({ name }) => name),
    /** What a port or an effect has been given so far. */
    given: (port: string) =>
      simulator.log.filter(({ kind, name }) => kind !== "event" && name === port).map((entry) => entry.input),
  };
}

export type Driver = ReturnType<typeof drive>;

export const failure = (status: number, code = "http") => ({ code, status, message: `failed with ${status} ${code}` });
