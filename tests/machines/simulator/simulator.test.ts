import { describe, expect, it } from "vitest";
import { assign, fromPromise, setup } from "xstate";
import { drive } from "#tests/machines/drive.ts";

const real = () => {
  throw new Error("A real port ran.");
};

const oven = setup({
  actors: { weigh: fromPromise(real) },
  actions: { ring: real, note: assign({ grams: ({ event }) => event.output.grams }) },
  delays: { bake: 500 },
}).createMachine({
  id: "oven",
  context: ({ input }) => ({ ...input, grams: 0 }),
  on: { stop: ".off" },
  initial: "weighing",
  states: {
    weighing: {
      invoke: {
        src: "weigh",
        input: ({ context }) => context.loaf,
        onDone: { target: "baking", actions: "note" },
        onError: "off",
      },
    },
    baking: { after: { bake: "cooling" } },
    cooling: { after: { 200: { target: "off", actions: { type: "ring", params: { times: 2 } } } } },
    off: {},
  },
});

describe("the simulator", () => {
  it("holds a port's call, with its input, until it succeeds", () => {
    const run = drive(oven, { loaf: "rye" });
    expect(run.simulator.pending).toMatchObject([{ name: "weigh", owner: "oven", input: "rye" }]);
    run.succeed("weigh", { grams: 800 });
    expect([run.state(), run.simulator.snapshot.context.grams]).toEqual(["baking", 800]);
    expect(run.simulator.log).toMatchObject([{ kind: "succeeded", result: { grams: 800 } }]);
  });

  it("makes a call fail", () => {
    const run = drive(oven);
    run.fail("weigh", "no scales");
    expect([run.state(), run.simulator.log[0].kind]).toEqual(["off", "failed"]);
  });

  it("marks a call whose state was left, and refuses to settle it", () => {
    const run = drive(oven);
    run.send("stop");
    expect(run.aborted()).toEqual(["weigh"]);
    expect(() => run.simulator.settle(1, { type: "succeeded", value: 1 })).toThrow("not pending");
  });

  it("lists timers, and fires one after another at their own times within one step", () => {
    const run = drive(oven);
    run.succeed("weigh", { grams: 1 });
    expect(run.simulator.clock.timers).toMatchObject([{ label: "oven: bake", dueAt: 500 }]);
    run.advance(1000);
    expect(run.simulator.log.at(-1)).toMatchObject({ kind: "effect", name: "ring", input: { times: 2 }, at: 700 });
    expect([run.simulator.snapshot.context.now(), run.simulator.clock.timers]).toEqual([1000, []]);
  });

  it.each([-1, NaN, Infinity])("refuses to move its clock by %d", (ms) => {
    expect(() => drive(oven).advance(ms)).toThrow(RangeError);
  });

  it("keeps a machine's crash in its snapshot", () => {
    const run = drive(oven);
    run.succeed("weigh", null);
    expect([run.simulator.snapshot.status, run.simulator.snapshot.error]).toEqual(["error", expect.any(TypeError)]);
  });
});
