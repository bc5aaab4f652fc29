import { createActor } from "xstate";
import { type Box, boxSelectMachine } from "#machines/box-select/box-select-machine.ts";

type Listener = (drawn: { box: Box; adding: boolean }) => void;
const listeners = new Set<Listener>();

export const boxSelect = createActor(
  boxSelectMachine.provide({ actions: { select: (_, drawn) => listeners.forEach((listener) => listener(drawn)) } }),
).start();

/** Returns the function that stops listening. */
export function onBoxDrawn(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
