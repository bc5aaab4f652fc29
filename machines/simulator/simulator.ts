import {
  type AnyActor,
  type AnyActorRef,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  createActor,
  isMachineSnapshot,
} from "xstate";
import { FakeClock } from "./fake-clock.ts";
import { type Settlement, withFakePorts } from "./fake-ports.ts";

export interface LogEntry {
  id: number;
  /** On the fake clock. */
  at: number;
  /** An event that was sent, an effect, or the state of a call to an asynchronous port. */
  kind: "event" | "effect" | "pending" | "aborted" | Settlement["type"];
  name: string;
  /** The id of the machine actor that it concerns. */
  owner: string;
  input: unknown;
  result?: unknown;
}

export interface RunningMachine {
  id: string;
  snapshot: AnyMachineSnapshot;
}

/** Runs any machine alone: its ports wait to be settled by hand, and its time stands still until it is moved. */
export class Simulator {
  readonly clock = new FakeClock(() => this.#newestTimerLabel());
  log: LogEntry[] = [];
  readonly #calls = new Map<number, AnyActorRef>();
  readonly #actor: AnyActor;

  constructor(machine: AnyStateMachine, input: object = {}) {
    const simulated = withFakePorts(machine, {
      onCall: (port, portInput, call) => {
        this.#calls.set(this.#record("pending", port, portInput, call._parent?.id), call);
      },
      onAbort: (call) => {
        for (const [id, other] of this.#calls) if (other === call) this.#close(id, "aborted");
      },
      onEffect: (port, params, owner) => this.#record("effect", port, params, owner.id),
    });
    this.#actor = createActor(simulated, {
      id: machine.id,
      clock: this.clock,
      input: { ...input, now: () => this.clock.now },
    });
    // An error stays in the snapshot, where it is shown. With no observer XState would also throw it globally.
    this.#actor.subscribe({ error: () => {} });
    this.#actor.start();
  }

  get snapshot(): AnyMachineSnapshot {
    return this.#actor.getSnapshot();
  }

  get pending(): LogEntry[] {
    return this.log.filter(({ kind }) => kind === "pending");
  }

  /** The child machines, at any depth. */
  get children(): RunningMachine[] {
    return childrenOf(this.snapshot);
  }

  send(event: AnyEventObject): void {
    this.#record("event", event.type, event, this.#actor.id);
    this.#actor.send(event);
  }

  settle(callId: number, settlement: Settlement): void {
    const call = this.#calls.get(callId);
    if (!call) throw new Error(`Call ${callId} is not pending.`);
    this.#close(callId, settlement.type, settlement.value);
    call.send(settlement);
  }

  #record(kind: LogEntry["kind"], name: string, input: unknown, owner = ""): number {
    const id = this.log.length + 1;
    this.log = [...this.log, { id, at: this.clock.now, kind, name, owner, input }];
    return id;
  }

  #close(callId: number, kind: LogEntry["kind"], result?: unknown): void {
    this.#calls.delete(callId);
    this.log = this.log.map((entry) => (entry.id === callId ? { ...entry, kind, result } : entry));
  }

  /** XState lists a delayed event just before it asks the clock for a timer. */
  #newestTimerLabel(): string {
    const scheduled = Object.values(this.#actor.system.getSnapshot()._scheduledEvents).at(-1);
    if (!scheduled) return "";
    return `${scheduled.source.id}: ${scheduled.event.type.replace(/^xstate\.after\.([^.]+).*/, "$1")}`;
  }
}

function childrenOf(parent: AnyMachineSnapshot): RunningMachine[] {
  return Object.entries<AnyActorRef | undefined>(parent.children ?? {}).flatMap(([id, child]) => {
    const snapshot: unknown = child?.getSnapshot();
    return isMachineSnapshot(snapshot) ? [{ id, snapshot }, ...childrenOf(snapshot)] : [];
  });
}

/** The dotted paths of the innermost active states. */
export function statePaths(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Object.entries(Object(value)).flatMap(([key, inner]) => {
    const paths = statePaths(inner);
    return paths.length > 0 ? paths.map((path) => `${key}.${path}`) : [key];
  });
}
