import { expect, it } from "vitest";
import { GSI, JOBXML, ODM, read, RW5 } from "./support.ts";

const SHOT = { name: "101", north: 3375580.0002, east: 528799.7425, height: 39.221 };
const QUALITY = {
  Time: "2024-05-17T03:15:20Z",
  "HRMS (m)": "0.0150",
  "VRMS (m)": "0.0310",
  Satellites: "21",
  "Antenna height (m)": "2.0000",
  Base: "B1",
};
const countsOf = ({ layers }) => layers.map(({ name, table }) => `${name} ${table.count}`);

it("reads GSI-8 coordinates, and counts shots that have none", async () => {
  const job = await read("a.gsi", GSI);
  expect(job.points).toMatchObject([{ name: "A10", code: "KERB", east: 515.836, north: 225.871, height: -3.079 }]);
  expect([countsOf(job), job.notes.rawObservations.count]).toEqual([["a 1", "a (stations) 1"], 2]);
});

it("reads GSI-16 by its unit digit, with a code block, and never a cut word", async () => {
  const point = "*110002+0000000000009001 81..16+0000006984603321 82..16+0000001734196412 83..16+00000000000-----";
  const { points, notes } = await read("a.txt", `*410001+000000000000TREE\n${point}\n${point.slice(0, 68)}`);
  expect(points).toMatchObject([{ name: "9001", code: "TREE", east: 698460.3321, north: 173419.6412, height: null }]);
  expect(notes.recordsUnreadable.count).toBe(1);
});

it("asks before putting feet on a grid in metres", async () => {
  const { questions } = await read("a.gsi", "110001+00000001 81..01+52879974 82..01+33755800", { crs: "EPSG:4547" });
  expect(questions).toContain("gridUnitDiffers");
});

it("reads RW5's GNSS and stored points, and counts the rest", async () => {
  const job = await read("a.rw5", RW5, { crs: "EPSG:4547" });
  expect(job.points).toMatchObject([
    { ...SHOT, ...QUALITY, code: "EP, north side", Solution: "float", "Base latitude": "30.5166666667" },
    { name: "7", north: 3375500, height: 38 },
  ]);
  expect([countsOf(job), job.questions]).toEqual([["a 2", "a (stations) 1"], []]);
  expect(job.notes).toMatchObject({ rawObservations: { count: 1 }, recordsUnread: { list: "BK 1" } });
});

it("gives a job in feet its precisions in metres", async () => {
  const { points, unit } = await read("a.rw5", RW5.replace("UN1", "UN2").replace("HSDV:0.015", "HSDV:0.100"));
  expect([unit, points[0]["HRMS (m)"]]).toEqual(["us-foot", "0.0305"]);
});

it.each([
  ["a.rw5", RW5],
  ["a.jxl", JOBXML],
])("checks a chosen zone against the degrees in %s, and can read those instead", async (name, text) => {
  expect((await read(name, text, { crs: "EPSG:4548" })).questions).toContain("gridDisagreesWithDegrees");
  const { points, placement } = await read(name, text, { settings: { gnssPositions: true }, crs: undefined });
  expect(points[0]).toMatchObject({ name: "101", north: 30.5, east: 114.3, height: expect.closeTo(25, 6) });
  expect(placement.system).toMatchObject({ epsg: 4326, height: { kind: "ellipsoidal" } });
});

it("joins JobXML's reductions to the field book, and keeps a repeat shot", async () => {
  const job = await read("a.xml", JOBXML);
  expect(job.points).toMatchObject([
    { ...SHOT, ...QUALITY, Solution: "fixed", Surface: "Asphalt", "Base latitude": "30.5100000000" },
    { name: "101", north: 3375580.2, Solution: "float" },
  ]);
  expect(countsOf(job)).toEqual(["a 2", "a (stations) 1"]);
  expect(job.notes).toMatchObject({ recordsDeleted: { count: 1 }, rawObservations: { count: 1 } });
});

it("places a JobXML job in its own system", async () => {
  const { review, questions, placement } = await read("a.jxl", JOBXML);
  expect([placement.origin, questions]).toEqual(["file", []]);
  expect(review.sample[0]).toEqual([expect.closeTo(114.3, 8), expect.closeTo(30.5, 8)]);
});

it("distrusts a field book's grid that the reductions contradict", async () => {
  const { column, notes } = await read("a.jxl", JOBXML.replace("3375580.0002", "3375000"));
  expect([column("north"), notes.recordsSuperseded.count]).toEqual([[3375580.0002], 1]);
});

it("reads a field book that has no reductions", async () => {
  const { column } = await read("a.jxl", JOBXML.replace(/<Reductions>[^]*<\/Reductions>/, ""));
  expect(column("north")).toEqual([3375580.0002, 3375580.2]);
});

it("makes one point of each mark in a control list", async () => {
  const { points, epsg } = await read("gcp_list.txt", ODM);
  expect(epsg).toBe(32711);
  expect(points).toMatchObject([
    { name: "gcp1", east: 235000.5, north: 3811000.25, height: 12.5, Images: "a.jpg, b.JPG" },
    { name: "", height: null },
  ]);
});
