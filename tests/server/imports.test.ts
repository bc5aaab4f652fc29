import { afterAll, beforeAll, expect, it } from "vitest";
import { LANGUAGES } from "#core/contract/languages.ts";
import { localGrid } from "#core/geodesy/known-systems.ts";
import { decodeFeatures } from "#core/survey/feature-store.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import type { Client } from "./support/client.ts";
import { createSite, exportedRows, FOOTPRINT, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";
import { textAt } from "#core/survey/text-column.ts";

let server: TestServer;
let client: Client;
beforeAll(async () => void (client = (server = await TestServer.start()).admin));
afterAll(() => server.remove());

const codes = (notes) => notes.map(({ code }) => code);
const degrees = (values: number[]) => values.map((value) => expect.closeTo(value, 8));
const refetch = ({ id }) => client.call("getProject", { params: { id } });
const pending = async ({ id }) => (await client.call("listImports", { query: { projectId: id } })).items;

it("takes a certain file straight to a layer, stored as the client reads it", async () => {
  const { project, imported, layer } = await createSite(client);
  expect(imported).toMatchObject({ status: "done", layerIds: [layer.id], report: { kept: 3, skipped: 0 } });
  expect(layer).toMatchObject({ name: "points", style: { visible: true, labels: ["name"] } });
  expect(layer.version).toMatchObject({ count: 3, placement: { origin: "project" }, footprint: degrees(FOOTPRINT) });
  expect(layer.version.bounds).toEqual([541200.5, 3362400.12, 541260.25, 3362450]);
  expect(await refetch(project)).toMatchObject({ layerCount: 1, footprint: degrees(FOOTPRINT) });
  expect(await pending(project)).toEqual([]);

  const { baseUrl, indexUrl } = await client.call("getLayerContent", { params: layer.version });
  expect([...decodeFeatures(await client.bytesAt(baseUrl)).height]).toEqual([21, 22.5, NaN]);
  const index = new PointIndex(await client.bytesAt(indexUrl));
  expect([index.east(0), index.north(0)]).toEqual(degrees(FOOTPRINT.slice(0, 2)));
});

it("indexes a long file on another thread, with each point under its own row", async () => {
  const project = await client.createProject("Long", 4547);
  const between = Array.from(
    { length: 150_000 },
    (_, nth) => `P${nth},33624${10 + (nth % 37)}.5,5412${10 + (nth % 41)}.5,20,GS`,
  );
  const lines = [POINTS.split("\n")[0], ROWS[0], ...between, "bad,none,none,,", ROWS[1], ROWS[2]];
  const imported = await client.importFile(project.id, "long.csv", lines.join("\n"));
  expect(imported.report).toMatchObject({ kept: 150_003, skipped: 1 });

  const [{ version }] = await client.layers(project.id);
  const { baseUrl, indexUrl } = await client.call("getLayerContent", { params: version });
  const [table, index] = [
    decodeFeatures(await client.bytesAt(baseUrl)),
    new PointIndex(await client.bytesAt(indexUrl)),
  ];
  expect([0, 150_000, 150_001].map((row) => textAt(table.names, row))).toEqual(["A", "P149999", "Б"]);
  expect([index.east(0), index.north(0), index.east(150_001), index.north(150_002)]).toEqual(degrees(FOOTPRINT));
  expect(version.footprint).toEqual(degrees(FOOTPRINT));
});

it("asks for a system, and the project adopts the first that is chosen", async () => {
  const project = await client.createProject("No system");
  const asking = await client.importFile(project.id, "points.csv", POINTS);
  expect([asking.status, ...codes(asking.reasons)]).toEqual(["asking", "systemNeeded"]);

  const choices = { settings: {}, system: await client.system(4547) };
  const review = await client.call("reviewImport", { params: asking, body: choices });
  expect(review.sample[0]).toEqual(degrees(FOOTPRINT.slice(0, 2)));
  expect([await pending(project), await client.layers(project.id)]).toEqual([[asking], []]);

  expect(await client.runImport(asking.id, choices)).toMatchObject({ id: asking.id, status: "done", reasons: [] });
  const second = await client.importFile(project.id, "second.csv", POINTS);
  await client.runImport(second.id, { settings: {}, system: localGrid("Site", "metre") });
  expect((await refetch(project)).system.epsg).toBe(4547);
  expect(new Set((await client.layers(project.id)).map(({ style }) => style.colour)).size).toBe(3);
});

it("lets a project follow the correction of a system that it adopted, but not of one that it was given", async () => {
  const [adopting, given] = [await client.createProject("Adopting"), await client.createProject("Given", 4548)];
  const asking = await client.importFile(adopting.id, "points.csv", POINTS);
  await client.runImport(asking.id, { settings: {}, system: given.system });
  await client.importFile(given.id, "points.csv", POINTS);
  for (const { id } of [adopting, given]) {
    const [layer] = await client.layers(id);
    await client.call("placeLayer", { params: layer, body: { system: await client.system(4547) } });
  }
  expect([(await refetch(adopting)).system.epsg, (await refetch(given)).system.epsg]).toEqual([4547, 4548]);
});

it("does not make degrees a project's system", async () => {
  const project = await client.createProject("Degrees");
  await client.importFile(project.id, "gps.csv", "Name,Latitude,Longitude\nA,30.380754369,114.428652744\n");
  expect(await refetch(project)).toMatchObject({ layerCount: 1, system: null });
});

it("keeps a layer unplaced when told to, and exports its digits", async () => {
  const { id } = await client.createProject("Unplaced");
  await client.runImport((await client.importFile(id, "points.csv", POINTS)).id, { settings: {}, system: null });
  const [{ version }] = await client.layers(id);
  expect(version).toMatchObject({ placement: null, footprint: null, coordinates: "grid" });
  expect(await exportedRows(client, id, { versionId: version.id })).toEqual(ROWS);

  const failed = await client.export({
    projectId: id,
    name: "x",
    format: "geojson",
    layers: [{ versionId: version.id }],
  });
  expect([failed.job.status, ...codes(failed.notes)]).toEqual(["failed", "exportNotPlaced"]);
});

it("reports a bad row by its line, and keeps the rest", async () => {
  const { id } = await client.createProject("Bad row", 4547);
  const { report } = await client.importFile(id, "points.csv", `${POINTS}D,lost,541230.000,20,CP\n`);
  expect(report).toMatchObject({ kept: 3, skipped: 1 });
  expect(report.notes.filter(({ level }) => level === "skipped")).toMatchObject([{ line: 5 }]);
});

it("keeps a file that it cannot read, with the reason, even once dismissed", async () => {
  const project = await client.createProject("Unreadable");
  const refused = await client.importFile(project.id, "report.unknown", "%PDF-1.7");
  expect([refused.status, ...codes(refused.reasons)]).toEqual(["refused", "unreadableFormat"]);
  await client.call("dismissImport", { params: refused });
  expect(await pending(project)).toEqual([]);
  expect(String(await client.download("file-version", refused.files[0].versionId))).toBe("%PDF-1.7");
});

it("asks before a new version of a file changes a layer, and keeps the old version", async () => {
  const { project, layer } = await createSite(client);
  const asking = await client.importFile(project.id, "points.csv", POINTS.replace("21.000", "23.456"));
  expect(asking).toMatchObject({ status: "asking", earlierLayerId: layer.id });
  expect(await client.layers(project.id)).toEqual([layer]);

  await client.runImport(asking.id, { settings: {}, replaceLayerId: layer.id });
  const [replaced, ...others] = await client.layers(project.id);
  expect([replaced.id, replaced.version.number, others]).toEqual([layer.id, 2, []]);
  expect((await exportedRows(client, project.id, { versionId: replaced.version.id }))[0]).toContain(",23.456,");
  expect(await exportedRows(client, project.id, { versionId: layer.version.id })).toEqual(ROWS);
});

it("asks about a new version that arrives while the first is still being read", async () => {
  const { id } = await client.createProject("Twice", 4547);
  const uploads = [await client.send(id, "points.csv", POINTS), await client.send(id, "points.csv", POINTS)];
  const commits = await Promise.all(uploads.map(({ uploadId }) => client.call("commitUpload", { body: { uploadId } })));
  const imports = await Promise.all(commits.map(({ importId }) => client.settled(importId)));
  expect(imports.map(({ status }) => status).sort()).toEqual(["asking", "done"]);
});

it("does not hold a wrong first reading against the right one, and repeats a done import as a new one", async () => {
  const { id } = await client.createProject("Wrong zone", 4548);
  const wrong = await client.importFile(id, "points.csv", POINTS);
  const body = { settings: {}, system: await client.system(4547) };
  expect((await client.call("reviewImport", { params: wrong, body })).questions).toEqual([]);

  const right = await client.runImport(wrong.id, { ...body, replaceLayerId: wrong.layerIds[0] });
  expect(right.id).not.toBe(wrong.id);
  expect((await refetch({ id })).footprint).toEqual(degrees(FOOTPRINT));
});

it("keeps an overruled doubt in the report", async () => {
  const { project } = await createSite(client);
  const asking = await client.importFile(project.id, "far.csv", POINTS.replaceAll(",3362", ",3962"));
  expect(codes(asking.reasons)).toEqual(["landsFarFromProject"]);
  expect(codes((await client.runImport(asking.id, { settings: {} })).report.notes)).toContain("landsFarFromProject");
});

it("exports the filtered or the selected points, in any system", async () => {
  const { project, layer } = await createSite(client);
  const rows = (choice, more?) => exportedRows(client, project.id, { versionId: layer.version.id, ...choice }, more);
  const query = { filters: [{ column: "code", condition: "cp" }], sort: { column: "north", descending: true } };
  expect(await rows({ query })).toEqual([ROWS[2], ROWS[0]]);
  expect(await rows({ featureIds: [2] })).toEqual([ROWS[1]]);
  expect(await rows({ query, featureIds: [1, 2] })).toEqual([ROWS[0]]);
  // From PROJ: cs2cs -f %.4f EPSG:4547 EPSG:32650
  const system = await client.system(32650);
  expect(await rows({ featureIds: [1] }, { system })).toEqual(["A,3363782.5231,252910.8927,21.000,CP"]);
});

it("records an export's versions, and gives it a name that a file can have", async () => {
  const { project, layer } = await createSite(client);
  const body = {
    projectId: project.id,
    name: "Участок 12/3",
    format: "dxf",
    layers: [{ versionId: layer.version.id }],
  };
  const exported = await client.export(body);
  expect(exported).toMatchObject({ fileName: "Участок 12_3.dxf", count: 3, versionIds: [layer.version.id] });
  expect(await client.download("export", exported.id)).toHaveLength(exported.size);
  expect((await client.attempt("createExport", { body: { ...body, format: "pdf" } })).status).toBe(422);
});

it.each(LANGUAGES)("makes the sample project once, in $key", async ({ key }) => {
  const user = Object.assign(await server.addUser(key.toLowerCase()), { language: key });
  const open = () => user.call("openSampleProject", { body: { spaceId: user.spaceId } });
  const [sample, same] = await Promise.all([open(), open()]);
  expect(same.id).toBe(sample.id);
  expect(sample.name).toMatch({ "zh-CN": /合成/, "en-US": /synthetic/, "ru-RU": /синтетические/ }[key]);
  expect(await open()).toMatchObject({ synthetic: true, layerCount: 10, footprint: expect.any(Array) });
  expect((await user.call("listFiles", { query: { spaceId: user.spaceId } })).total).toBe(17);
});
