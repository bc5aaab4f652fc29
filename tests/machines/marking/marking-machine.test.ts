import { expect, it } from "vitest";
import { markingMachine } from "#machines/marking/marking-machine.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const [a, b, c] = ["a", "b", "c"].map((photo, at) => ({ photo, x: at, y: 10 }));
const contextOf = (run) => run.simulator.snapshot.context;

function proposed() {
  const run = drive(markingMachine);
  run.send({ type: "mark", mark: a });
  run.succeed("propose", [b, c]);
  return run;
}

it("saves only the proposals that were accepted", () => {
  const run = proposed();
  run.send({ type: "accept", photo: "c" });
  run.send({ type: "save", name: "V1", code: "" });
  expect(run.given("save")[0]).toMatchObject({ marks: [a, c], name: "V1" });
  run.succeed("save");
  expect(contextOf(run)).toMatchObject({ marks: [], proposals: [] });
});

it("moves a photo's mark, and drops the search and the proposals that went with the old one", () => {
  const run = proposed();
  run.send({ type: "mark", mark: { ...a, x: 5 } });
  run.send({ type: "mark", mark: { ...a, x: 6 } });
  expect([contextOf(run).marks, contextOf(run).proposals, run.aborted()]).toEqual([[{ ...a, x: 6 }], [], ["propose"]]);
});

it("keeps the marks when saving or matching fails", () => {
  const run = drive(markingMachine);
  run.send({ type: "mark", mark: a });
  run.fail("propose", failure(0));
  run.send({ type: "save", name: "V1", code: "" });
  run.fail("save", failure(500));
  expect(contextOf(run)).toMatchObject({ marks: [a], failure: failure(500) });
});
