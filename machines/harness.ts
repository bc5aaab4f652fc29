import type { AnyEventObject, AnyMachineSnapshot, AnyStateMachine } from "xstate";
import type { Failure } from "./failure.ts";

export interface PortSamples {
  /** What the port gives on success, or a function of its input that returns it. */
  output?: unknown;
  /** Other successes that are worth trying, by name. */
  otherOutputs?: Record<string, unknown>;
  /** Failures that are particular to this port, by name. Every port also offers `COMMON_FAILURES`. */
  errors?: Record<string, Failure>;
}

/** Sample values for driving a machine by hand. Its states, events and ports are read from the machine itself. */
export interface Harness {
  machine: AnyStateMachine;
  /** The simulator adds `now`. */
  input?: object;
  /** An event with no sample is offered as its bare type. */
  events?: AnyEventObject[];
  /** Events that only the machine and its children send, which are not offered. */
  internalEvents?: string[];
  /** By the name of the actor, in this machine or in a child. */
  ports?: Record<string, PortSamples>;
  /** What the app reads off a snapshot, which is shown beside the state. */
  derive?(snapshot: AnyMachineSnapshot): Record<string, string | number | boolean>;
}

const COMMON_FAILURES = {
  network: { code: "network", status: 0, message: "Request failed." },
  unauthorized: { code: "C00001002", status: 401, message: "Login expired." },
  forbidden: { code: "C00001003", status: 403, message: "No permission." },
  notFound: { code: "C00001004", status: 404, message: "Not found." },
  serverError: { code: "C00099999", status: 500, message: "Service exception." },
} satisfies Record<string, Failure>;

export function sampleEvents({ machine, events = [], internalEvents = [] }: Harness): AnyEventObject[] {
  const covered = [...events.map(({ type }) => type), ...internalEvents];
  const types: string[] = machine.events;
  const bare = types.filter((type) => !type.startsWith("xstate.") && !covered.includes(type));
  return [...events, ...bare.map((type) => ({ type }))];
}

export function sampleOutputs({ ports }: Harness, port: string, input: unknown): Record<string, unknown> {
  const { output = null, otherOutputs } = ports?.[port] ?? {};
  return { default: typeof output === "function" ? output(input) : output, ...otherOutputs };
}

export function sampleFailures({ ports }: Harness, port: string): Record<string, Failure> {
  return { ...ports?.[port]?.errors, ...COMMON_FAILURES };
}
