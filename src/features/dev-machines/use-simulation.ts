import { useState } from "react";
import type { Harness } from "#machines/harness.ts";
import { Simulator } from "#machines/simulator/simulator.ts";

function viewOf(simulator: Simulator, run: number) {
  const { snapshot, children, pending, log, clock } = simulator;
  return { simulator, run, snapshot, children, pending, log, now: clock.now, timers: clock.timers };
}

export interface Simulation {
  view: ReturnType<typeof viewOf>;
  act: (step: (simulator: Simulator) => void) => void;
  reset: (input?: object) => void;
}

/** A simulator changes only when it is acted on, and holds no real timer or connection to be cleaned up. */
export function useSimulation({ machine, input }: Harness): Simulation {
  const [view, setView] = useState(() => viewOf(new Simulator(machine, input), 0));
  return {
    view,
    act(step) {
      step(view.simulator);
      setView(viewOf(view.simulator, view.run));
    },
    reset: (newInput = input) => setView(viewOf(new Simulator(machine, newInput), view.run + 1)),
  };
}
