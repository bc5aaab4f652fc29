import Database from "better-sqlite3";
import { zipSync } from "fflate";
import { afterAll, beforeAll, expect, it } from "vitest";
import { fixture, kml, placemark } from "#tests/core/formats/gis/support.ts";
import { archiveOf, restore } from "./support/archives.ts";
import { type Client, until } from "./support/client.ts";
import { driveOf } from "./support/drive.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let client: Client;
beforeAll(async () => void (client = (server = await TestServer.start()).admin));
afterAll(() => server.remove());

const pending = async ({ id }) => (await client.call("listImports", { query: { projectId: id } })).items;
const settled = (project) => until(async () => (await pending(project)).every(({ status }) => status !== "reading"));
const sendPart = ({ id }, name: string) => client.upload(id, name, fixture(name.toLowerCase()));

it.each([
  ["marks.shx", "MARKS.DBF", "marks.prj", "marks.shp", "marks.cpg"],
  ["marks.shp", "marks.dbf", "marks.cpg", "Marks.PRJ", "marks.shx"],
])("makes one layer of loose parts that arrive apart: %s, %s, %s…", async (...names) => {
  const project = await client.createProject(names.join());
  for (const name of names) {
    await sendPart(project, name);
    await settled(project);
    expect((await pending(project)).length).toBeLessThan(2);
  }
  expect(await pending(project)).toEqual([]);
  const layers = await client.layers(project.id);
  expect(layers).toMatchObject([
    { name: "marks", version: { count: 2, placement: { origin: "file", system: { epsg: 4547 } } } },
  ]);
  const { files, report } = await client.call("getImport", { params: { id: layers[0].version.importId } });
  expect(files.map(({ path }) => path).toSorted()).toEqual(names.toSorted());
  expect(report.notes.filter(({ code }) => code.endsWith("Missing"))).toEqual([]);
});

it("makes one layer of parts that arrive together, which outlives a deleted sidecar and a backup", async () => {
  const project = await client.createProject("Together");
  const uploads = await Promise.all(
    ["shp", "dbf", "shx", "prj"].map((extension) => sendPart(project, `plots.${extension}`)),
  );
  await settled(project);
  expect(await pending(project)).toEqual([]);
  expect(await client.layers(project.id)).toMatchObject([{ version: { placement: { system: { epsg: 28407 } } } }]);
  const drive = await driveOf(client);
  await drive.discard(uploads[3].file.id);
  await drive.purge(uploads[3].file.id);
  const restored = (await restore(client, await archiveOf(client, project.id))).project;
  const [{ version }] = await client.layers(restored.id);
  const { report } = await client.call("getImport", { params: { id: version.importId } });
  expect(report.layers).toMatchObject([{ name: "plots", shapes: { area: 1 } }]);
});

it("names the part that has not come", async () => {
  const project = await client.createProject("Alone");
  const { reasons } = await client.settled((await sendPart(project, "plots.mif")).importId);
  expect(reasons).toMatchObject([{ code: "missingPart", params: { file: "plots.mid" } }]);
});

it("replaces a file's layers by name, whatever they are called since", async () => {
  const project = await client.createProject("Versions");
  const { layerIds } = await client.importFile(project.id, "site.gpkg", fixture("site.gpkg"));
  await client.call("updateLayer", { params: { id: layerIds[2] }, body: { name: "Kerbs" } });
  const database = new Database(Buffer.from(fixture("site.gpkg")));
  database.exec(
    "pragma foreign_keys = off; delete from curves where name <> 'arc'; alter table marks rename to pegs; update gpkg_geometry_columns set table_name = 'pegs', rowid = 9 where table_name = 'marks'",
  );
  const asking = await client.importFile(project.id, "site.gpkg", database.serialize());
  const done = await client.runImport(asking.id, { settings: {}, replaceLayerId: asking.earlierLayerId });
  expect(done.report.notes[0]).toMatchObject({ code: "layersNotInNewVersion", params: { names: "marks" } });
  const summary = (await client.layers(project.id)).map(({ name, version }) => [
    name,
    [version.number, version.count, version.placement.system.epsg],
  ]);
  expect(Object.fromEntries(summary)).toEqual({
    marks: [1, 2, 4547],
    plots: [2, 1, 28407],
    Kerbs: [2, 1, 4547],
    pegs: [1, 2, 4547],
  });
});

it("keeps documents without a word, refuses a cut file, and carries on", async () => {
  const project = await client.createProject("Quiet");
  await client.importFile(project.id, "reports.zip", zipSync({ "a.pdf": new Uint8Array(9) }));
  await client.importFile(project.id, "settings.json", "{}");
  expect(await pending(project)).toEqual([]);
  const text = kml(`${placemark()}<Folder><name>Off</name><visibility>0</visibility>${placemark()}</Folder>`);
  expect(await client.importFile(project.id, "cut.kml", text.slice(0, -9))).toMatchObject({
    status: "refused",
    reasons: [{ code: "textCutShort" }],
  });
  await client.importFile(project.id, "whole.kml", text);
  expect(await client.layers(project.id)).toMatchObject([{ style: { hiddenGroups: ["Off"] } }]);
});

it("finds where files lie that are in no project", async () => {
  const drive = await driveOf(client);
  const folder = { id: drive.roots["03"] };
  for (const name of ["marks.shp", "marks.dbf", "marks.prj"]) await sendPart(folder, name);
  await client.upload(folder.id, "site.kml", kml(placemark()));
  const footprintOf = (name) =>
    until(async () => (await drive.list(folder.id)).find((entry) => entry.name === name).footprint);
  // By PROJ.
  const marks = [114.29583788, 30.50019217, 114.295955305, 30.500259988];
  expect(await footprintOf("marks.shp")).toEqual(marks.map((edge) => expect.closeTo(edge, 7)));
  expect(await footprintOf("site.kml")).toEqual([114.3, 30.5, 114.3, 30.5]);
});
