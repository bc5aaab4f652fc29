import { expect, it } from "vitest";
import { exportMachine } from "#machines/export/export-machine.ts";
import { POLL_MS } from "#machines/job/job-machine.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const info = (status) => ({ id: "export-1", job: { id: "job-1", status } });

function checking() {
  const run = drive(exportMachine);
  run.send({ type: "start", request: { name: "topo" } });
  run.succeed("create", info("queued"));
  run.advance(POLL_MS);
  return run;
}

it("saves the file once, when its job is done", () => {
  const run = checking();
  run.succeed("check", info("running"));
  run.advance(POLL_MS);
  expect(run.given("save")).toEqual([]);
  run.succeed("check", info("done"));
  run.succeed("save");
  expect([run.state(), run.given("save")]).toEqual(["written", [{ id: "export-1" }]]);
});

it("shows the job's progress, and the reason when the server will say no more", () => {
  const run = checking();
  run.succeed("check", info("running"));
  expect(run.simulator.snapshot.context.info).toEqual(info("running"));
  run.advance(POLL_MS);
  run.fail("check", failure(404));
  expect([run.state(), run.simulator.snapshot.context.failure]).toEqual(["editing", failure(404)]);
});

it("returns to the form with the reasons of a job that failed", () => {
  const run = checking();
  run.succeed("check", info("failed"));
  expect([run.state(), run.simulator.snapshot.context.info]).toEqual(["editing", info("failed")]);
});

it("stops the job on cancel", () => {
  const run = checking();
  run.send("cancel");
  expect([run.state(), run.given("cancelJob"), run.aborted()]).toEqual(["editing", [{ id: "job-1" }], ["check"]]);
});

it("saves again after a failed download, without writing again", () => {
  const run = checking();
  run.succeed("check", info("done"));
  run.fail("save", failure(0));
  run.send("save");
  expect([run.given("create").length, run.given("save").length]).toEqual([1, 2]);
});
