import { useSelector } from "@xstate/react";
import { createActor, fromPromise } from "xstate";
import { type MadePlan, type MakePlan, printMachine } from "#machines/print/print-machine.ts";
import { saveBlob } from "#src/api/download.ts";

export const printing = createActor(
  printMachine.provide({
    actors: { make: fromPromise<MadePlan, MakePlan>(({ input: make, signal }) => make(signal)) },
    actions: { save: (_, { file, name }) => saveBlob(file, name) },
  }),
).start();

export const usePrinting = (): boolean => useSelector(printing, (snapshot) => !snapshot.matches("off"));
export const usePlanSettings = () => useSelector(printing, ({ context }) => context.settings);
