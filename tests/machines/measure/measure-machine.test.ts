import { expect, it } from "vitest";
import { createActor } from "xstate";
import { measureMachine } from "#machines/measure/measure-machine.ts";

/** A number is a click there. */
function after(...steps: (string | number)[]) {
  const actor = createActor(measureMachine).start();
  for (const step of steps) {
    actor.send(
      (typeof step === "number"
        ? { type: "add", mark: { at: [step, 0], position: { height: null } } }
        : { type: step }) as never,
    );
  }
  const { value, context } = actor.getSnapshot();
  return [value, ...context.marks.map(({ at }) => at[0])];
}

it("takes marks only while it is out, and a double click as one", () => {
  expect(after(9, "toggle", 1, 2, 2, 1)).toEqual(["measuring", 1, 2, 1]);
});

it("takes back the last mark", () => {
  expect(after("toggle", "undo", 1, 2, "undo")).toEqual(["measuring", 1]);
});

it("goes one step back on each Escape, and starts afresh", () => {
  expect(after("toggle", 1, "escape")).toEqual(["measuring"]);
  expect(after("toggle", 1, "escape", "escape")).toEqual(["off"]);
  expect(after("toggle", 1, "toggle", "toggle")).toEqual(["measuring"]);
});

it("keeps the chosen surface on another site, but not the heights", () => {
  const run = createActor(measureMachine).start();
  run.send({ type: "toggle" });
  run.send({ type: "reduce", reduction: { surface: "ground" } });
  run.send({ type: "reduce", reduction: { geoid: -12 } });
  expect(run.getSnapshot().context.reduction).toEqual({ surface: "ground", geoid: -12 });
  run.send({ type: "leaveSite" });
  expect(run.getSnapshot().context.reduction).toEqual({ surface: "ground" });
});
