import { expect, it } from "vitest";
import { jobMachine, POLL_AFTER_FAILURE_MS, POLL_MS } from "#machines/job/job-machine.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const work = (status) => ({ id: "work-1", job: { status } });

function checking() {
  const run = drive(jobMachine(), { latest: work("queued") });
  run.advance(POLL_MS);
  return run;
}

it.each([0, 408, 429, 502, 503, 504])("goes on asking, more slowly, after status %i", (status) => {
  const run = checking();
  run.fail("check", failure(status));
  run.advance(POLL_AFTER_FAILURE_MS - 1);
  expect(run.pending("check")).toEqual([]);
  run.advance(1);
  run.succeed("check", work("done"));
  expect(run.simulator.snapshot.output).toEqual({ latest: work("done"), failure: null });
});

it.each([403, 404, 500])("ends with the reason after status %i", (status) => {
  const run = checking();
  run.fail("check", failure(status));
  expect(run.simulator.snapshot.output).toEqual({ latest: work("queued"), failure: failure(status) });
});

it("never asks after a job that has ended already", () => {
  const run = drive(jobMachine(), { latest: work("failed") });
  expect([run.state(), run.given("check")]).toEqual(["ended", []]);
});
