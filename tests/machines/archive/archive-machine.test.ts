import { expect, it } from "vitest";
import { archiveMachine } from "#machines/archive/archive-machine.ts";
import { POLL_MS } from "#machines/job/job-machine.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const reply = (status) => ({ id: "run-1", job: { id: "job-1", status } });

function checking() {
  const run = drive(archiveMachine);
  run.send({ type: "start", request: { projectId: "project-1" } });
  run.succeed("start", reply("queued"));
  run.advance(POLL_MS);
  return run;
}

it("shows the job's progress, and the reason when the server will say no more", () => {
  const run = checking();
  run.succeed("check", reply("running"));
  expect(run.simulator.snapshot.context.run).toEqual(reply("running"));
  run.advance(POLL_MS);
  run.fail("check", failure(404));
  expect([run.state(), run.simulator.snapshot.context.failure]).toEqual(["ready", failure(404)]);
});

it.each([
  ["cancelled", "ready"],
  ["done", "done"],
])("after a cancel, believes a server that says %s", (status, state) => {
  const run = checking();
  run.send("cancel");
  run.succeed("check", reply(status));
  expect([run.state(), run.given("cancelJob")]).toEqual([state, [{ id: "job-1" }]]);
});

it("offers another try, with the reason, when the job fails", () => {
  const run = checking();
  run.succeed("check", reply("failed"));
  expect([run.state(), run.simulator.snapshot.context.run]).toEqual(["ready", reply("failed")]);
});
