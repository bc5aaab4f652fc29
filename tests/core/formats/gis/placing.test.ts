import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { buildSpatialIndex } from "#core/survey/spatial-index.ts";
import { GRID, SITE } from "#tests/core/formats/read/support.ts";
import { geojson, mif, read } from "./support.ts";

const [EAST, NORTH] = [528400, 3375600];
const AT_SITE = { project: GRID, footprint: SITE };
const drawing = (east: number, north: number, more = "") => ({
  "a.mif": mif(`Line ${east} ${north} ${east + 10} ${north}\n${more}`),
});

it("leaves a drawing unplaced when there is no system to take", async () => {
  for (const project of [undefined, "EPSG:4326"])
    expect(await read(drawing(EAST, NORTH), { project })).toMatchObject({
      placement: null,
      questions: ["featuresNeedSystem"],
      coordinates: "grid",
    });
});

it("gives a drawing the project's system where it lands at the project", async () => {
  expect(await read(drawing(EAST, NORTH), AT_SITE)).toMatchObject({
    epsg: 4547,
    placement: { origin: "project" },
    questions: [],
  });
});

it("is not misled by a legend at 0, 0 that has more vertices than the survey", async () => {
  const { questions, notes, table, placement } = await read(
    drawing(EAST, NORTH, "Rect 0 0 200 100\nRect 5 5 50 50"),
    AT_SITE,
  );
  expect([questions, notes.strayFeatures.count]).toEqual([[], 2]);
  const { footprint } = buildSpatialIndex(table, placement.system);
  expect(footprint).toEqual([114.296, 30.5, 114.296, 30.5].map((edge) => expect.closeTo(edge, 3)));
});

it.each([
  ["fixSwapToProject", NORTH, EAST, `${EAST} ${NORTH}, ${EAST} ${NORTH + 10}`],
  ["fixZoneToProject", 38_000_000 + EAST, NORTH, `${38_000_000 + EAST} ${NORTH}, ${38_000_010 + EAST} ${NORTH}`],
  ["fixDrawnInMillimetre", EAST * 1000, NORTH * 1000, `${EAST} ${NORTH}, ${EAST}.01 ${NORTH}`],
])("asks, and offers %s", async (code, east, north, path) => {
  const { questions, fixes, review } = await read(drawing(east, north), AT_SITE);
  expect([questions.length, fixes]).toEqual([1, [code]]);
  const [{ settings, system }] = review.fixes;
  const fixed = await read(drawing(east, north), { ...AT_SITE, settings, crs: `EPSG:${system.epsg}` });
  expect([fixed.questions, fixed.features[0].path]).toEqual([[], path]);
});

it("asks before it puts a drawing's own small numbers on the Earth", async () => {
  expect((await read(drawing(200, 300), { project: "EPSG:27700" })).questions).toEqual(["smallCoordinates"]);
  expect((await read(drawing(200, 300), AT_SITE)).questions).toEqual(["featuresLandFarFromProject"]);
});

it("does not let one drawing in a zip vouch for another", async () => {
  const packed = (east, north) => Buffer.from(drawing(east, north)["a.mif"]);
  const files = { "a.zip": zipSync({ "survey.mif": packed(EAST, NORTH), "detail.mif": packed(200, 300) }) };
  expect(await read(files, AT_SITE)).toMatchObject({
    questions: ["featuresLandFarFromProject"],
    notes: { systemAppliesTo: { names: "detail" } },
  });
  expect((await read(files, { ...AT_SITE, crs: null })).layers.map(({ epsg }) => epsg)).toEqual([4547, undefined]);
});

it("offers degrees for small numbers, but does not assume them", async () => {
  const files = { "a.mif": mif("Point 114.3 30.5") };
  expect(await read(files)).toMatchObject({ placement: null, fixes: ["suggestDegrees"] });
  expect((await read(files, AT_SITE)).fixes).toEqual(["fixDegreesToProject"]);
});

const line = (east: number, north: number, crs?: string) => ({
  "a.geojson": geojson(
    [
      [east, north],
      [east, north],
    ],
    crs,
  ),
});

it("believes a stated system, however far from the project, and a little outside its zone", async () => {
  expect(await read(line(4.3, 52.1), AT_SITE)).toMatchObject({
    epsg: 4326,
    questions: [],
    notes: { featuresLandFarFromProject: {} },
  });
  expect(await read(line(900_000, NORTH, "urn:ogc:def:crs:EPSG::4547"))).toMatchObject({ epsg: 4547, questions: [] });
});

it.each([
  ["grid numbers as degrees", line(EAST, NORTH), undefined, []],
  ["a latitude beyond 90", line(30.5, 114.3), 4326, ["fixSwapToArea"]],
  ["degrees as a grid", line(114.3, 30.5, "EPSG:3857"), 3857, ["suggestDegrees"]],
  ["a zone prefix that the system lacks", line(38_000_000 + EAST, NORTH, GRID), 4547, ["fixZoneToArea"]],
])("asks about %s", async (_, files, epsg, fixes) => {
  expect(await read(files)).toMatchObject({ epsg, questions: ["statedSystemContradicted"], fixes });
});

it("does not put the project's system in the place of one that it cannot read", async () => {
  const { placement, questions } = await read(line(EAST, NORTH, "EPSG:999999"), AT_SITE);
  expect([placement, questions]).toEqual([null, ["statedSystemUnreadable", "epsgUnknown"]]);
});
