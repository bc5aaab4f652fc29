import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { run, scratchFile } from "./support.ts";

const JOB = "Name,Northing,Easting,Elevation,PDOP\nCP1,3362400.030,541200.040,21.000,1.2\nB,3362410,541200,21.1,4.5\n";

it("prints the verdict, with what was not checked", async () => {
  const { status, out } = await run(["quality", scratchFile("job.csv", JOB), "--crs", "4547"]);
  expect([status, out.split("\n")[0]]).toEqual([0, "job: 1 point needs a decision"]);
  expect(out).toMatch(/^PDOP +1 to review .*\n +B +4\.5$/m);
  expect(out).toMatch(/^Solution +Not checked/m);
});

it("takes tolerances and control from files, and writes the report", async () => {
  const [limits, report] = [scratchFile("limits.json", '{"pdop": 5}'), scratchFile("report.html")];
  const control = scratchFile("control.csv", "Name,Northing,Easting,Elevation\nCP1,3362400,541200,21\n");
  const options = ["--tolerances", limits, "--control", control, "--report", report, "--json"];
  const { out } = await run(["quality", scratchFile("job.csv", JOB), "--crs", "4547", ...options]);
  const failed = JSON.parse(out).layers[0].checks.filter(({ status }) => status === "failed");
  expect(failed).toMatchObject([{ check: "control", findings: [{ point: "CP1", value: expect.closeTo(0.05, 6) }] }]);
  expect(readFileSync(report, "utf8")).toContain("+0.040");
});

it("refuses a tolerance that it does not know", async () => {
  const limits = scratchFile("limits.json", '{"hdop": 5}');
  const { status, err } = await run(["quality", scratchFile("job.csv", JOB), "--tolerances", limits]);
  expect([status, err]).toEqual([1, expect.stringContaining("hdop")]);
});
