import { createActor, fromPromise } from "xstate";
import { revisionMachine, type Save } from "#machines/revision/revision-machine.ts";

export function startRevision<Draft>(id: string) {
  const actors = { save: fromPromise<unknown, Save>(({ input: save }) => save()) };
  return createActor(revisionMachine<Draft>(id).provide({ actors })).start();
}
