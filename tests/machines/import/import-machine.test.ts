import { expect, it } from "vitest";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { importMachine, TYPING_PAUSE_MS } from "#machines/import/import-machine.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const REVIEW = {
  settings: { format: "csv", columns: ["name", "north", "east"] },
  placement: { system: WGS84, origin: "project" },
  report: { kept: 2, skipped: 0, notes: [] },
  fixes: [{ settings: { columns: ["name", "east", "north"] }, system: WGS84 }],
  refusal: null,
};

function reviewed(review = {}) {
  const run = drive(importMachine, { settings: {} });
  run.succeed("review", { ...REVIEW, ...review });
  return run;
}

it("imports with the settings that were shown, not with a new detection", () => {
  const run = reviewed();
  run.send({ type: "confirm", replaceLayerId: "layer-1" });
  expect(run.given("run")).toEqual([{ settings: REVIEW.settings, replaceLayerId: "layer-1" }]);
  run.succeed("run");
  expect(run.state()).toBe("started");
});

it("cannot confirm between a change and its review", () => {
  const run = reviewed();
  run.send({ type: "set", settings: { header: true } });
  run.send("confirm");
  run.advance(TYPING_PAUSE_MS);
  run.send("confirm");
  expect(run.given("run")).toEqual([]);
});

it("reviews quick changes once, and drops a review that they outdate", () => {
  const run = drive(importMachine, { settings: {} });
  run.send({ type: "set", settings: { header: true } });
  run.advance(TYPING_PAUSE_MS - 1);
  run.send({ type: "useSystem", system: WGS84 });
  run.advance(TYPING_PAUSE_MS);
  expect(run.aborted()).toEqual(["review"]);
  expect(run.pending("review").map(({ input }) => input)).toEqual([{ settings: { header: true }, system: WGS84 }]);
});

it("forgets the roles when the delimiter changes what the columns are", () => {
  const run = reviewed();
  run.send({ type: "set", settings: { columns: ["east", "north"] } });
  run.send({ type: "set", settings: { delimiter: ";" } });
  run.advance(TYPING_PAUSE_MS);
  expect(run.pending("review")[0].input).toEqual({ settings: { delimiter: ";" } });
});

it("reviews a fix before it can be confirmed", () => {
  const run = reviewed();
  run.send({ type: "applyFix", index: 0 });
  expect(run.pending("review")[0].input).toEqual(REVIEW.fixes[0]);
});

it.each([{ refusal: { code: "noPointsRead" } }, { report: { kept: 0 } }])("does not import %j", (review) => {
  const run = reviewed(review);
  run.send("confirm");
  expect(run.given("run")).toEqual([]);
});

it("keeps unplaced what was shown unplaced, even if the project gains a system meanwhile", () => {
  const run = reviewed({ placement: null });
  run.send("confirm");
  expect(run.given("run")[0].system).toBeNull();
});

it("keeps the choices when the import cannot start", () => {
  const run = reviewed();
  run.send("confirm");
  run.fail("run", failure(409));
  expect(run.simulator.snapshot.context.failure.status).toBe(409);
  run.send("confirm");
  expect(run.pending("run")).toHaveLength(1);
});
