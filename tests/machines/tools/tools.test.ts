import { describe, expect, it } from "vitest";
import { deleteMachine } from "#machines/tools/delete-machine.ts";
import { moveMachine } from "#machines/tools/move-machine.ts";
import { areaMachine, lineMachine } from "#machines/tools/outline-machine.ts";
import { reshapeMachine } from "#machines/tools/reshape-machine.ts";
import { splitMachine } from "#machines/tools/split-machine.ts";
import { DOUBLE_CLICK_MS, spotMachine } from "#machines/tools/spot-machine.ts";
import {
  feature,
  featuresOf,
  GRID as space,
  LABEL as label,
  spelt,
  vertex,
} from "#tests/core/survey/drawing/support.ts";
import { drive, failure } from "#tests/machines/drive.ts";

function started(machine, subject?) {
  const run = drive(machine);
  run.send("start");
  if (subject) run.send({ type: "subject", subject: { space, feature: subject } });
  return {
    ...run,
    add: (...places) => places.forEach((place) => run.send({ type: "add", space, label, vertex: vertex(place) })),
    finish: () => run.send({ type: "finish", space, label }),
    context: () => run.simulator.snapshot.context,
    saving: () => run.pending("save").flatMap(({ input }) => featuresOf(input).map((each) => spelt(each.vertices))),
  };
}

describe("the spot tool", () => {
  it("takes a double click for one spot, and the same place later for another", () => {
    const run = started(spotMachine);
    run.add("1 2 3");
    expect(run.saving()).toEqual(["1 2 3"]);
    run.succeed("save");
    run.add("1 2 3");
    expect(run.saving()).toEqual([]);
    run.advance(DOUBLE_CLICK_MS);
    run.add("1 2 3");
    expect(run.saving()).toEqual(["1 2 3"]);
  });
});

describe("the line and area tools", () => {
  it("end at a double click, and are ready for the next", () => {
    const run = started(lineMachine);
    run.add("0 0", "0 0", "0 4", "0 4");
    expect(run.saving()).toEqual(["0 0, 0 4"]);
    run.succeed("save");
    expect([run.state(), run.context().vertices]).toEqual(["drawing", []]);
  });

  it("offer to go on with an outline that another tool interrupted", () => {
    const run = started(lineMachine);
    run.add("0 0", "0 4");
    run.send("putAway");
    expect(run.state()).toBe("off");
    run.send({ type: "resume", ...run.given("offerResume")[0] });
    run.add("3 4");
    run.finish();
    expect(run.saving()).toEqual(["0 0, 0 4, 3 4"]);
  });

  it("close at the first vertex, also along an arc", () => {
    const run = started(lineMachine);
    run.add("0 -5", "0 5");
    run.send("arc");
    run.add("5 0", "0 -5");
    expect(run.saving()).toEqual(["0 -5, 0 5, ~5 0, 0 -5"]);
  });

  it("refuse an arc's end in line with its start and middle, and a line that stops within an arc", () => {
    const run = started(lineMachine);
    run.send("arc");
    run.add("0 0", "0 5", "0 9");
    expect([run.context().refused.reason, spelt(run.context().vertices)]).toEqual(["straightArc", "0 0, ~0 5"]);
    run.finish();
    expect(run.context().refused.reason).toBe("arcUnfinished");
  });

  it("keep a refused area to be mended", () => {
    const run = started(areaMachine);
    run.add("0 0", "10 10", "0 10", "10 0");
    run.finish();
    expect([run.context().refused.reason, run.saving()]).toEqual(["crossesItself", []]);
    run.send("escape");
    run.finish();
    expect(run.saving()).toEqual(["0 0, 10 10, 0 10, 0 0"]);
  });

  it("keep an outline that could not be saved", () => {
    const run = started(lineMachine);
    run.add("0 0", "0 4", "0 4");
    run.fail("save", failure(403));
    expect([run.state(), spelt(run.context().vertices)]).toEqual(["drawing", "0 0, 0 4"]);
  });

  it("go one step back on each Escape", () => {
    const run = started(lineMachine);
    run.add("0 0");
    run.send("arc");
    run.add("5 5");
    const steps = [1, 2, 3, 4].map(() => {
      run.send("escape");
      return [run.state(), run.context().vertices.length, run.context().curving];
    });
    expect(steps).toEqual([
      ["drawing", 1, true],
      ["drawing", 1, false],
      ["drawing", 0, false],
      ["off", 0, false],
    ]);
  });
});

describe("the move tool", () => {
  function aiming() {
    const run = started(moveMachine);
    run.add("9 9");
    run.send({ type: "selection", movable: true });
    run.add("0 0 1.10", "0 0 1.10");
    return run;
  }

  it.each([
    [false, [0.25, 2]],
    [true, [0, 0]],
  ])("with heights kept %s, raises by %j, and puts itself away", (keepHeights, rise) => {
    const run = aiming();
    run.send({ type: "add", vertex: vertex("3 4 1.35"), keepHeights });
    expect(run.pending("move")[0].input).toEqual({
      move: { base: vertex("0 0 1.10"), target: vertex("3 4 1.35"), rise },
      keepHeights,
    });
    run.succeed("move", null);
    expect(run.state()).toBe("off");
  });

  it("keeps its base after a refusal, and lets go of it on Escape", () => {
    const run = aiming();
    run.add("3 4");
    run.succeed("move", { reason: "offTheGlobe" });
    expect(run.context()).toMatchObject({ base: { north: 0 }, refused: { reason: "offTheGlobe" } });
    run.send("escape");
    expect([run.state(), run.context().base]).toEqual(["aiming", null]);
    run.send("escape");
    expect(run.state()).toBe("off");
  });
});

describe("the reshape tool", () => {
  const line = feature("line", "0 0, 0 10");
  function holding(kind, bending = false) {
    const run = started(reshapeMachine, line);
    run.send({ type: "grab", handle: { kind, index: 0 }, bending });
    return run;
  }

  it.each([
    ["corner", false, "3 5, 0 10", 0],
    ["side", false, "0 0, 3 5, 0 10", 1],
    ["side", true, "0 0, ~3 5, 0 10", 1],
  ])("drags a %s, bending %s, to give %s", (kind, bending, expected, picked) => {
    const run = holding(kind, bending);
    run.send({ type: "drop", vertex: vertex("3 5") });
    expect([run.saving(), run.context().picked]).toEqual([[expected], picked]);
  });

  it.each(["escape", { type: "subject", subject: { space, feature: feature("line", "5 5, 0 0, 0 10") } }])(
    "lets go on %j",
    (event) => {
      const run = holding("corner");
      run.send(event);
      run.send({ type: "drop", vertex: vertex("3 5") });
      expect([run.state(), run.saving()]).toEqual(["ready", []]);
    },
  );

  it("says why a vertex stays, and waits when the feature is gone", () => {
    const run = started(reshapeMachine, line);
    run.send({ type: "change", change: { kind: "remove", index: 0 } });
    expect(run.context().refused).toEqual({ reason: "lastVertex" });
    run.send({ type: "subject", subject: null });
    expect(run.state()).toBe("choosing");
  });
});

describe("the split tool", () => {
  it("cuts a line at one click, and puts itself away", () => {
    const run = started(splitMachine, feature("line", "0 0, 0 10"));
    run.add("1 4");
    expect(run.saving()).toEqual(["0 0, 0 4", "0 4, 0 10"]);
    run.succeed("save");
    expect(run.state()).toBe("off");
  });

  it("keeps a cut that stops short, to be carried on", () => {
    const run = started(splitMachine, feature("area", "0 0, 0 10, 10 10, 10 0, 0 0"));
    run.add("-1 3", "5 3", "5 3");
    expect(run.context().refused.reason).toBe("cutNotAcross");
    run.add("11 3");
    run.finish();
    expect(run.saving()).toHaveLength(2);
  });
});

it("offers undo only for what was deleted", () => {
  const run = drive(deleteMachine);
  run.send({ type: "delete", ids: [4] });
  run.fail("save", failure(403));
  run.send({ type: "delete", ids: [4, 9] });
  expect(run.pending("save")[0].input).toEqual({ changes: [4, 9].map((id) => ({ id, feature: null })), added: [] });
  run.succeed("save");
  expect(run.given("offerUndo")).toEqual([{ count: 2 }]);
});
