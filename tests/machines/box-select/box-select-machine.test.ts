import { expect, it } from "vitest";
import { boxSelectMachine } from "#machines/box-select/box-select-machine.ts";
import { drive } from "#tests/machines/drive.ts";

function dragging() {
  const run = drive(boxSelectMachine);
  run.send("toggle");
  run.send({ type: "press", at: [300, 100] });
  return run;
}

it("selects the box whichever way it is dragged, and puts itself away", () => {
  const run = dragging();
  run.send({ type: "release", at: [100, 240], adding: true });
  expect(run.given("select")).toEqual([{ box: { left: 100, top: 100, right: 300, bottom: 240 }, adding: true }]);
  expect(run.state()).toBe("off");
});

it("takes a press that barely moves for no box", () => {
  const run = dragging();
  run.send({ type: "release", at: [302, 101], adding: false });
  expect([run.state(), run.given("select")]).toEqual(["armed", []]);
});

it("goes one step back on each Escape", () => {
  const run = dragging();
  run.send("escape");
  expect(run.state()).toBe("armed");
  run.send("escape");
  expect([run.state(), run.given("select")]).toEqual(["off", []]);
});
