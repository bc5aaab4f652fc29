import { expect, it } from "vitest";
import { readTideTable } from "#core/formats/tide/read.ts";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { egm96Over } from "#core/geodesy/grids/egm96.ts";
import { NO_CONTROL } from "#core/survey/control.ts";
import { anchorsOf } from "#core/survey/steps/anchors.ts";
import { benchAt } from "#core/survey/steps/bench.ts";
import { stepsInto } from "#core/survey/steps/conversions.ts";
import { stepOfDraft } from "#core/survey/steps/draft-step.ts";
import { draftOfStep, newDraft } from "#core/survey/steps/draft.ts";
import { previewOf } from "#core/survey/steps/preview.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";
import { layerOf } from "#tests/core/survey/quality/support.ts";

const JOB = `Name,Northing,Easting,Elevation,Depth,Time
CP1,3362400.100,541200.200,21.300,5.00,2024-05-17T02:00:00Z
B,3362410.000,541200.000,22.000,6.50,2024-05-17T02:30:00Z
C,3362420.000,541200.000,23.000,,2024-05-17T03:00:00.5Z
D,3362430.000,541200.000,24.000,4.00,2024-05-17T09:00:00Z`;
const control = { system: systemByCode(4547), points: [{ name: "CP1", north: 3362400, east: 541200, height: 21 }] };

async function tried(
  draft,
  { csv = JOB, crs = "EPSG:4547", steps = [], at = steps.length, selected = [], list = control } = {},
) {
  const { table, ...shown } = await layerOf(csv, crs);
  const bench = benchAt({ base: table, changes: [], steps }, at, { ...shown, footprint: null });
  const anchors = anchorsOf(bench.job, list, selected, String);
  const habits = { notation: "degrees", decimalComma: false } as const;
  const own = typeof draft === "function" ? draft(bench) : draft;
  const { step, problems } = stepOfDraft(own, { bench, anchors, selected: Uint32Array.from(selected), habits });
  const preview = step && previewOf(step, bench);
  const column = (axis, places = 3) =>
    Array.from(preview.effect.after[axis], (value: number) => Number(value.toFixed(places)));
  return { step, problems, column, notes: preview?.notes.map(({ code }) => code) };
}

it("ties a shift to the control point that a shot is named for", async () => {
  const { column } = await tried(newDraft("shift"));
  expect(column("north")).toEqual([3362400, 3362409.9, 3362419.9, 3362429.9]);
  expect(column("height")).toEqual([21, 21.7, 22.7, 23.7]);
  expect((await tried({ ...newDraft("shift"), inHeight: false })).column("height")).toEqual([21.3, 22, 23, 24]);
});

it("shifts degrees by a length on the ground", async () => {
  const csv = "Name,Latitude,Longitude\nA,60,30";
  const { column } = await tried(
    { ...newDraft("shift", { north: "3", east: "4" }), tie: null },
    { csv, crs: "EPSG:4326" },
  );
  // geod +ellps=WGS84 from 60, 30 on 53.130102354° for 5 m.
  expect([column("north", 9), column("east", 9)]).toEqual([[60.000026927], [30.000071685]]);
});

it("warns of a shift that no base is off by", async () => {
  const draft = {
    ...newDraft("shift", { knownNorth: "3362500", knownEast: "541200" }),
    tie: { from: "", to: "typed" },
  };
  expect((await tried(draft, { selected: [1], list: NO_CONTROL })).notes).toEqual(["stepLargeShift"]);
});

it("lowers the ground under a pole that was longer than recorded, over a range of the crew's clock", async () => {
  const draft = { ...newDraft("pole", { recorded: "1.8", actual: "2,0", from: "02:30", to: "3:00" }), scope: "time" };
  expect((await tried(draft)).column("height")).toEqual([21.3, 21.8, 22.8, 24]);
  const zoned = JOB.replaceAll("Z", "+08:00");
  expect((await tried(draft, { csv: zoned })).column("height")).toEqual([21.3, 21.8, 22.8, 24]);
  expect((await tried(draft, { csv: JOB.replace("17T09", "18T09") })).problems).toEqual({
    from: "needsDate",
    to: "needsDate",
  });
});

it("names the field that is wrong, and refuses a step that reaches nothing", async () => {
  expect((await tried(newDraft("pole", { recorded: "6 ft" }))).problems).toEqual({
    recorded: "otherUnit",
    actual: "empty",
  });
  const draft = { ...newDraft("pole", { recorded: "2", actual: "1" }), scope: "selection" };
  await expect(tried(draft)).rejects.toMatchObject({ code: "stepReachesNothing" });
});

it("gives a step back unchanged when its form is saved as it opened", async () => {
  const tie = { shot: "A", known: "B" };
  const step = { kind: "shift", north: 0.123456789, east: 0, height: -1e-5, tie, featureIds: null, ranges: [[2, 3]] };
  expect((await tried(({ site }) => draftOfStep(step as never, site), { steps: [step], at: 0 })).step).toEqual(step);
});

it("takes the bed from the RTK height, and leaves a position without a depth with no height", async () => {
  const { column, notes } = await tried(newDraft("bed", { antenna: "2", draft: "0.4" }));
  expect([column("height"), notes]).toEqual([[13.9, 13.1, NaN, 17.6], ["stepNoBed"]]);
});

const tideOf = (text) => readTideTable(sourceOf(text, { name: "tide.csv" }), 100);

it("takes the bed from a tide table in local time, and never extrapolates", async () => {
  const tide = await tideOf("潮位表\n日期,时间,潮位(cm)\n2024/5/17,10:00,100\n\n2024/5/17,11:00,180\n");
  const { column } = await tried({ ...newDraft("bed", { draft: "0.4", hoursAhead: "8" }), level: "tide", tide });
  expect(column("height")).toEqual([-4.4, -5.5, NaN, NaN]);
});

const byTide = async (table: string, hoursAhead: string, csv: string) =>
  tried({ ...newDraft("bed", { draft: "0.4", hoursAhead }), level: "tide", tide: await tideOf(table) }, { csv });
const soundingsAt = (...times: string[]) =>
  ["Northing,Easting,Depth,Time", ...times.map((time) => `3362400.1,541200.2,5.0,${time}`)].join("\n");

it.each([
  ["the table", "07:00,1\n09:00,2", ["2024-05-16T23:30:00Z", "2024-05-17T00:30:00Z"]],
  ["the log", "2024-05-17 07:00,1\n2024-05-17 09:00,2", ["23:30:00Z", "00:30:00Z"]],
  ["either", "07:00,1\n09:00,2", ["23:30:00Z", "00:30:00Z"]],
])("finds the tide across midnight UTC with no dates in %s", async (_, table, times) => {
  expect((await byTide(table, "8", soundingsAt(...times))).column("height")).toEqual([-4.15, -3.65]);
});

it("guesses neither the day of a tide nor its time zone", async () => {
  const twoDays = soundingsAt("2024-05-16T08:00:00Z", "2024-05-17T08:00:00Z");
  await expect(byTide("07:00,1\n09:00,2", "0", twoDays)).rejects.toMatchObject({ code: "tideNeedsDates" });
  const table = "2024-05-16 07:00,1\n2024-05-17 09:00,2";
  await expect(byTide(table, "0", soundingsAt("08:00:00"))).rejects.toMatchObject({ code: "soundingsNeedDates" });
  expect((await byTide(table, "", twoDays)).problems).toEqual({ hoursAhead: "empty" });
  expect((await byTide(table, "", soundingsAt("2024-05-16 07:00:00"))).column("height")).toEqual([-4.4]);
});

it("takes negative depths in feet downwards, a zero as no bottom, and warns of a float height", async () => {
  const csv = "Northing,Easting,Z,Echo (ft),Solution\n3362400.1,541200.2,20,-10,float\n3362410.1,541200.2,20,0,fixed";
  const draft = { ...newDraft("bed", { antenna: "2", draft: "0.4" }), depthColumn: "Echo (ft)" };
  const { column, notes } = await tried(draft, { csv });
  expect(column("height")).toEqual([14.552, NaN]);
  expect(notes).toEqual(["stepNoBed", "stepBedNotFixed", "stepDepthsNegative"]);
});

it.each([
  ["DepthFt", "10", 3.048],
  ["Depth (fathoms)", "3", 5.486],
  ["Depth", "10 ft", 3.048],
])("takes the unit of a depth from %s: %s", async (heading, cell, metres) => {
  const csv = `Northing,Easting,Z,${heading}\n3362400.1,541200.2,0,${cell}`;
  expect((await tried(newDraft("bed", { antenna: "0", draft: "0" }), { csv })).column("height")).toEqual([-metres]);
});

it("warns of levels that no tide spans", async () => {
  const { notes } = await byTide("07:00,130\n09:00,210", "0", soundingsAt("08:00:00"));
  expect(notes).toEqual(["stepTideRange"]);
});

it("puts no geoid under heights that the layer's own ellipsoidal ones contradict", async () => {
  const draft = { ...newDraft("geoid"), geoid: await egm96Over([114, 30, 115, 31]) };
  const csv = (ellipsoidal) => `Northing,Easting,Elevation,Ellipsoidal height\n3362400.1,541200.2,34.69,${ellipsoidal}`;
  await expect(tried(draft, { csv: csv(20.1) })).rejects.toMatchObject({ code: "heightsNotEllipsoidal" });
  expect((await tried(draft, { csv: csv(34.69) })).step).toMatchObject({ kind: "geoid" });
});

it("takes away the step into a system on the way back", async () => {
  const { placement } = await layerOf(JOB);
  const there = stepsInto([], placement, systemByCode(4526));
  expect(there).toMatchObject([{ kind: "system", to: { epsg: 4526 } }]);
  expect(stepsInto(there, { system: systemByCode(4526), origin: "user" }, placement.system)).toEqual([]);
});
