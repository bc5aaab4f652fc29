import { afterAll, beforeAll, expect, it } from "vitest";
import { DEFAULT_TOLERANCES } from "#core/survey/quality/tolerances.ts";
import { conversionTo } from "#core/survey/steps/conversions.ts";
import { archiveOf, restore } from "./support/archives.ts";
import type { Client } from "./support/client.ts";
import { editing, spot } from "./support/editing.ts";
import { createSite, exportedRows, FOOTPRINT, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let client: Client;
beforeAll(async () => {
  client = (server = await TestServer.start()).admin;
});
afterAll(() => server.remove());

const SHIFT = { kind: "shift", north: 0.5, east: -0.25, height: 1, featureIds: null, ranges: [[1, 2]] };
const withSteps = (layer, ...steps) => ({ params: layer, body: { baseVersionId: layer.version.id, steps } });
const setSteps = (layer, ...steps) => client.call("setSteps", withSteps(layer, ...steps));
const rowsOf = ({ projectId, version }, more = {}) =>
  exportedRows(client, projectId, { versionId: version.id, ...more });
const refusalOf = async (key, input) => (await client.attempt(key, input)).data.note.code;

it("corrects the points in a step's reach, and gives the digits back without it", async () => {
  const { layer } = await createSite(client);
  const shifted = await setSteps(layer, SHIFT);
  const numbers = (await rowsOf(shifted)).map((row) => row.split(",").slice(1, 4).map(parseFloat));
  expect(numbers).toEqual([
    [3362400.62, 541200.25, 22],
    [3362410.625, 541260, 23.5],
    [3362450, 541230, NaN],
  ]);
  expect(await rowsOf(await setSteps(shifted))).toEqual(ROWS);
});

it("keeps an edit that came meanwhile, but not over another's steps", async () => {
  const { layer } = await createSite(client);
  await client.call("editLayer", editing(layer, spot(9, "New")));
  expect((await setSteps(layer, SHIFT)).version.count).toBe(4);
  expect(await refusalOf("setSteps", withSteps(layer, { ...SHIFT, north: 9 }))).toBe("stepsChangedMeanwhile");
});

it("converts a layer where it lies, and refuses what would then mean something else", async () => {
  const { layer } = await createSite(client);
  const step = conversionTo(layer.version.placement, await client.system(4526));
  const converted = await setSteps(layer, step);
  expect(converted.version.footprint).toEqual(FOOTPRINT.map((degrees) => expect.closeTo(degrees, 8)));
  expect(parseFloat((await rowsOf(converted))[0].split(",")[2])).toBe(38_541_200.5);
  expect(await refusalOf("setSteps", withSteps(converted, step, SHIFT))).toBe("stepForOtherNumbers");
  const placing = { params: layer, body: { system: await client.system(4548) } };
  expect(await refusalOf("placeLayer", placing)).toBe("placeUnderStep");
  const back = await setSteps(converted);
  expect([back.version.placement, await rowsOf(back)]).toEqual([layer.version.placement, ROWS]);
});

it("locks the control, and keeps it with the tolerances and the steps in a backup", async () => {
  const { project, layer } = await createSite(client);
  const control = { system: project.system, points: [{ name: "A", north: 3362400, east: 541200, height: null }] };
  const change = (more) => ({ params: project, body: { control, ...more } });
  await client.call("setControl", change({}));
  expect(await refusalOf("setControl", change({}))).toBe("controlLocked");
  expect(await refusalOf("setControl", change({ unlock: 0 }))).toBe("controlChangedMeanwhile");
  const tolerances = { ...DEFAULT_TOLERANCES, pdop: 2.5 };
  await client.call("setTolerances", { params: project, body: tolerances });
  const rows = await rowsOf(await setSteps(layer, SHIFT));

  const projectId = (await restore(client, await archiveOf(client, project.id))).project.id;
  expect(await client.call("getReviewSettings", { params: { id: projectId } })).toMatchObject({ control, tolerances });
  expect(await rowsOf((await client.layers(projectId))[0])).toEqual(rows);
});

it("leaves rejected points out of an export unless asked, and lists them to be shot again", async () => {
  const project = await client.createProject("<i>Quay", 4547);
  const text = `Name,Northing,Easting,PDOP,QC,QC reason
A,3362400.1,541200.2,1.5,,
<script>,3362410.1,541200.2,7.0,,
C,3362420.1,541200.2,1.5,rejected,=pole slipped`;
  await client.importFile(project.id, "job.csv", text);
  const [layer] = await client.layers(project.id);
  const names = (rows) => rows.map((row) => row.split(",")[0]);
  expect(names(await rowsOf(layer))).toEqual(["A", "<script>"]);
  expect(names(await rowsOf(layer, { withRejected: true }))).toEqual(["A", "<script>", "C"]);

  const written = async (report, language) =>
    (await client.call("exportReport", { body: { versionId: layer.version.id, report, language } })).text;
  expect((await written("resurvey", "en-US")).trim().split("\r\n").slice(1)).toEqual([
    expect.stringMatching(/^<script>,3362410\.1,541200\.2,.*PDOP: 7$/),
    expect.stringMatching(/^C,.*Rejected: =pole slipped$/),
  ]);
  const report = await written("quality", "ru-RU");
  expect(report).toContain("1 точка требует решения");
  expect(report).not.toMatch(/<script|<i>|notes\./);
});
