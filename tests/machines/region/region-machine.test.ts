import { expect, it } from "vitest";
import { regionMachine } from "#machines/region/region-machine.ts";
import { drive, type Driver, failure } from "#tests/machines/drive.ts";

const REGIONS = [{ prefix: "" }, { prefix: "/cn" }];
const isChanging = (run: Driver) => run.simulator.snapshot.hasTag("changing");

function listed(current = "", regions = REGIONS) {
  const run = drive(regionMachine, { current });
  run.succeed("fetchRegions", regions);
  return run;
}

function chosen() {
  const run = listed();
  run.send({ type: "choose", prefix: "/cn" });
  return run;
}

function counted(unfinished = { uploads: 0, edits: 0 }) {
  const run = chosen();
  run.succeed("askRegion");
  run.succeed("countUnfinished", unfinished);
  return run;
}

it("enters a region once it has answered and all work is stored, with the flag up meanwhile", () => {
  expect([isChanging(listed()), isChanging(chosen())]).toEqual([false, true]);
  const run = counted();
  expect([run.given("askRegion"), run.given("enter")]).toEqual([[{ prefix: "/cn" }], []]);
  run.succeed("keepUnfinished");
  expect([run.given("enter"), isChanging(run)]).toEqual([[{ prefix: "/cn" }], true]);
});

it.each(["", "/us"])("ignores the choice of '%s', which is the current one or none", (prefix) => {
  const run = listed();
  run.send({ type: "choose", prefix });
  expect(run.state()).toBe("settled");
});

it.each([
  ["refuses", (run: Driver) => run.fail("askRegion", failure(502))],
  ["is silent for 10 s", (run: Driver) => run.advance(10_000)],
])("stays when the other %s, and can ask again", (_, go) => {
  const run = chosen();
  go(run);
  expect([run.state(), isChanging(run), run.given("enter")]).toEqual(["unanswered", false, []]);
  run.send("confirm");
  expect(run.pending("askRegion")).toHaveLength(1);
  run.send("stay");
  expect([run.state(), run.pending("askRegion")]).toEqual(["settled", []]);
});

it.each([
  { uploads: 1, edits: 0 },
  { uploads: 0, edits: 1 },
])("asks before leaving %j behind", (unfinished) => {
  const [leaver, stayer] = [counted(unfinished), counted(unfinished)];
  expect(leaver.state()).toBe("confirming");
  leaver.send("confirm");
  leaver.succeed("keepUnfinished");
  stayer.send("stay");
  expect([leaver.given("enter"), stayer.given("enter")]).toEqual([[{ prefix: "/cn" }], []]);
});

it("does not leave work that the browser cannot store", () => {
  const run = counted();
  run.advance(10_000);
  expect([run.state(), run.given("enter")]).toEqual(["unkept", []]);
});

it("goes to the main region from one that is no longer listed, but not because the list failed", () => {
  expect([listed("/us").given("enter"), listed("/cn", []).given("enter")]).toEqual([
    [{ prefix: "" }],
    [{ prefix: "" }],
  ]);
  expect(listed("", []).given("enter")).toEqual([]);
  const run = drive(regionMachine, { current: "/cn" });
  run.fail("fetchRegions", failure(0));
  run.advance(10_000);
  run.succeed("fetchRegions", REGIONS);
  expect([run.state(), run.given("enter")]).toEqual(["settled", []]);
});
