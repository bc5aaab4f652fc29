import { describe, expect, it } from "vitest";
import { type AnyStateMachine, StateMachine } from "xstate";
import { sampleEvents, sampleOutputs } from "#machines/harness.ts";
import { MACHINES } from "#machines/registry.ts";
import { Simulator } from "#machines/simulator/simulator.ts";

function portsOf(machine: AnyStateMachine): string[] {
  return Object.entries(machine.implementations.actors).flatMap(([name, logic]) =>
    logic instanceof StateMachine ? portsOf(logic) : [name],
  );
}

it("gives every registered machine an id of its own", () => {
  expect(new Set(MACHINES.map(({ machine }) => machine.id)).size).toBe(MACHINES.length);
});

describe.each(MACHINES.map((harness) => [harness.machine.id, harness] as const))("the samples of %s", (_, harness) => {
  it("name real events and ports", () => {
    expect(harness.machine.events).toEqual(expect.arrayContaining(sampleEvents(harness).map(({ type }) => type)));
    expect(portsOf(harness.machine)).toEqual(expect.arrayContaining(Object.keys(harness.ports ?? {})));
  });

  it("move it without crashing it", () => {
    const simulator = new Simulator(harness.machine, harness.input);
    const states = new Set([JSON.stringify(simulator.snapshot.value)]);
    const events = sampleEvents(harness);
    // A machine that takes no events is moved by time.
    for (const event of events.length > 0 ? events : [null]) {
      if (simulator.snapshot.status !== "active") break;
      if (event) simulator.send(event);
      else simulator.clock.advance(simulator.clock.timers[0].dueAt);
      for (let step = 0; step < 10; step++) {
        states.add(JSON.stringify(simulator.snapshot.value));
        const [call] = simulator.pending;
        if (!call) break;
        simulator.settle(call.id, { type: "succeeded", value: sampleOutputs(harness, call.name, call.input).default });
      }
    }
    expect([simulator.snapshot.error, states.size > 1]).toEqual([undefined, true]);
  });
});
