import { expect, it } from "vitest";
import { printMachine } from "#machines/print/print-machine.ts";
import { drive } from "#tests/machines/drive.ts";

const report = { features: 3, labelsLeftOut: 1, picturesLeftOut: 0, missing: "" };

function making() {
  const run = drive(printMachine);
  run.send({ type: "toggle" });
  run.send({ type: "change", settings: { size: "A1", title: "Quarry", centre: "1 2" } });
  run.send({ type: "print" });
  return run;
}

it("saves the plan, and reports on it until a setting changes", () => {
  const run = making();
  run.succeed("make", { name: "a.pdf", report });
  expect([run.state(), run.simulator.snapshot.context.report, run.given("save")]).toEqual([
    "framing",
    report,
    [{ name: "a.pdf", report }],
  ]);
  run.send({ type: "change", settings: { sheet: "2" } });
  expect(run.simulator.snapshot.context.report).toBeNull();
});

it("says why it failed, and keeps the settings", () => {
  const run = making();
  run.fail("make", new Error("Out of memory"));
  expect(run.simulator.snapshot.context).toMatchObject({ error: "Out of memory", settings: { title: "Quarry" } });
});

it("goes one step back on each Escape, saving nothing", () => {
  const run = making();
  run.send({ type: "escape" });
  expect([run.state(), run.given("save")]).toEqual(["framing", []]);
  run.send({ type: "escape" });
  expect(run.state()).toBe("off");
});

it("carries the paper to another project, but not the title or the centre", () => {
  const run = making();
  run.send({ type: "leaveSite" });
  expect([run.state(), run.simulator.snapshot.context.settings]).toMatchObject([
    "off",
    { size: "A1", title: "", centre: "" },
  ]);
});
