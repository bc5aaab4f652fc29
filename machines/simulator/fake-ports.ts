import { type ActorLogic, type AnyActorRef, type AnyStateMachine, type Snapshot, StateMachine } from "xstate";

export type Settlement = { type: "succeeded"; value: unknown } | { type: "failed"; value: unknown };

export interface PortWatcher {
  onCall(port: string, input: unknown, call: AnyActorRef): void;
  onAbort(call: AnyActorRef): void;
  onEffect(port: string, params: unknown, owner: AnyActorRef): void;
}

type CallSnapshot = Snapshot<unknown> & { input: unknown };

/** Waits for a `Settlement`. It stands in for a promise, but settles at once, so that a step needs no `await`. */
function pendingCall(
  port: string,
  watcher: PortWatcher,
): ActorLogic<CallSnapshot, Settlement | { type: "xstate.stop" }> {
  return {
    getInitialSnapshot: (_, input) => ({ status: "active", output: undefined, error: undefined, input }),
    getPersistedSnapshot: (snapshot) => snapshot,
    start: ({ input }, { self }) => watcher.onCall(port, input, self),
    transition(snapshot, event, { self }) {
      const { input } = snapshot;
      if (event.type === "succeeded") return { input, status: "done", output: event.value, error: undefined };
      if (event.type === "failed") return { input, status: "error", output: undefined, error: event.value };
      if (event.type !== "xstate.stop" || snapshot.status !== "active") return snapshot;
      watcher.onAbort(self);
      return { input, status: "stopped", output: undefined, error: undefined };
    },
  };
}

/** The machine and its child machines, with every other actor and every plain action reporting to the watcher. */
export function withFakePorts(machine: AnyStateMachine, watcher: PortWatcher): AnyStateMachine {
  const actors = Object.entries(machine.implementations.actors).map(([name, logic]) => [
    name,
    logic instanceof StateMachine ? withFakePorts(logic, watcher) : pendingCall(name, watcher),
  ]);
  // `assign`, `raise` and their kin, which are the machine's own logic, carry `resolve`.
  const actions = Object.entries(machine.implementations.actions)
    .filter(([, action]) => !("resolve" in Object(action)))
    .map(([name]) => [
      name,
      ({ self }: { self: AnyActorRef }, params: unknown) => watcher.onEffect(name, params, self),
    ]);
  return machine.provide({ actors: Object.fromEntries(actors), actions: Object.fromEntries(actions) });
}
