import { afterAll, beforeAll, expect, it } from "vitest";
import { everyShape } from "#tests/core/formats/write/shapes.ts";
import { dxfRecords, exported } from "#tests/core/formats/write/support.ts";
import { visitorOf } from "./support/shares.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let project;
let layer;
beforeAll(async () => {
  server = await TestServer.start();
  project = await server.admin.createProject("Shapes", 4547);
  await server.admin.importFile(project.id, "site.kml", (await exported("kml", [everyShape()])).bytes);
  [layer] = await server.admin.layers(project.id);
});
afterAll(() => server.remove());

it("leaves out the groups that it is told to, says so, and sizes a DXF for its scale", async () => {
  const { admin } = server;
  const roads = (
    await admin.export({
      projectId: project.id,
      name: "all",
      format: "geojson",
      layers: [{ versionId: layer.version.id }],
    })
  ).id;
  const { group } = JSON.parse(String(await admin.download("export", roads))).features.find(
    ({ properties }) => properties.name === "Бордюр",
  ).properties;
  const info = await admin.export({
    projectId: project.id,
    name: "plan",
    format: "dxf",
    system: project.system,
    layers: [{ versionId: layer.version.id, omitGroups: [group.replace("/Kerbs", "")] }],
    plot: { scale: 1000, labels: ["code"] },
  });
  expect([info.fileName, info.count]).toEqual(["plan.dxf", 4]);
  expect(info.notes[0]).toMatchObject({ code: "exportGroupsOmitted", params: { count: 1, groups: group } });
  const records = dxfRecords(new TextDecoder("gbk").decode(await admin.download("export", info.id)));
  expect(records.filter(({ type }) => type === "TEXT").map((text) => [text[1], text[40]])).toEqual([["Репер", "2"]]);
});

it("gives a share's visitor the lines and areas too, as a GeoPackage that imports again", async () => {
  const { admin } = server;
  const body = {
    kind: "project",
    subjectId: project.id,
    rights: "download",
    layers: { ids: [layer.id], frozen: false },
  } as const;
  const visitor = visitorOf(await admin.call("createShare", { body }), admin);
  const { url } = await visitor.call("getSharedUrl", { body: { kind: "points", id: layer.version.id } });
  const reply = await visitor.fetch(url);
  expect(reply.headers.get("content-disposition")).toContain("(EPSG 4326).gpkg");

  const copy = await admin.createProject("Copy", 4547);
  await admin.importFile(copy.id, "copy.gpkg", new Uint8Array(await reply.arrayBuffer()));
  expect((await admin.layers(copy.id)).map(({ version }) => version.count).sort((a, b) => a - b)).toEqual([1, 2, 2]);
});
