import { afterAll, beforeAll, expect, it } from "vitest";
import { archiveOf, restore, sha256 } from "./support/archives.ts";
import type { Client } from "./support/client.ts";
import { visitorOf } from "./support/shares.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let client: Client;
beforeAll(async () => void (client = (server = await TestServer.start()).admin));
afterAll(() => server.remove());

const cellOf = (name: string, content: string) => `${name}#${sha256(content).slice(0, 16)}`;
const POLE = cellOf("pole.jpg", "a pole");

async function createPoles(name: string) {
  const project = await client.createProject(name, 4547);
  const { file } = await client.upload(project.id, "pole.jpg", "a pole");
  const pole = (name: string, east: number, state: string, photo = "") => ({
    shape: "point" as const,
    name,
    code: "",
    attributes: { state, photo },
    vertices: [{ north: 3375600, east, height: null }],
  });
  const columns = [
    { name: "state", type: "text" as const },
    { name: "photo", type: "photo" as const },
  ];
  const features = [pole("A", 528400, "sound", POLE), pole("B", 528410, "rotten"), pole("C", 528900, "sound")];
  const body = { projectId: project.id, name: "Poles", system: project.system, setup: { columns }, features };
  return { project, file, layer: await client.call("createLayer", { body }) };
}

async function shown(photo) {
  return photo.state === "found" ? [photo.name, String(Buffer.from(await client.bytesAt(photo.url)))] : photo.state;
}
const find = async ({ id }, cell = POLE) => shown(await client.call("findPhoto", { params: { id }, query: { cell } }));

it("finds a cell's picture through a newer upload, a rename, an archive and the trash", async () => {
  const { project, file } = await createPoles("Kept");
  await client.upload(project.id, "pole.jpg", "another pole");
  expect(await find(project, "DCIM\\POLE.JPG")).toEqual(["pole.jpg", "another pole"]);
  await client.call("updateFile", { params: file, body: { name: "опора.jpg" } });
  expect(await find(project)).toEqual(["опора.jpg", "a pole"]);

  const restored = await restore(client, await archiveOf(client, project.id));
  await client.call("deleteFile", { params: file });
  expect([await find(project), await find(restored.project)]).toEqual(["trashed", ["опора.jpg", "a pole"]]);
  expect(await find(await client.createProject("Other"))).toBe("missing");
});

it("does not guess between two pictures of one name", async () => {
  const { project } = await createPoles("Twins");
  const folder = await client.call("createFolder", { body: { parentId: project.id, name: "Day 2" } });
  await client.upload(folder.id, "pole.jpg", "another pole");
  expect([await find(project, "pole.jpg"), await find(project)]).toEqual(["several", ["pole.jpg", "a pole"]]);
});

it("gives a visitor the pictures that the shared layer names, and no other", async () => {
  const { project, layer } = await createPoles("Shared");
  await client.upload(project.id, "private.jpg", "not for them");
  const body = {
    kind: "project",
    subjectId: project.id,
    rights: "view",
    layers: { ids: [layer.id], frozen: false },
  } as const;
  const visitor = visitorOf(await client.call("createShare", { body }), client);
  const seen = async (cell) => shown(await visitor.call("findSharedPhoto", { params: layer.version, query: { cell } }));
  expect(await seen(POLE)).toEqual(["pole.jpg", "a pole"]);
  expect([await seen("private.jpg"), await seen(cellOf("pole.jpg", "not for them"))]).toEqual(["missing", "missing"]);
});

it("exports the rows that pass ticked values and an area in another system, with photos by name", async () => {
  const { project, layer } = await createPoles("Exported");
  // The same meridian, with zone 38 before the easting.
  const corners = [
    [3375590, 38528390],
    [3375590, 38528500],
    [3375700, 38528390],
  ];
  const within = {
    vertices: corners.map(([north, east]) => ({ north, east })),
    system: await client.system(4526),
    relation: "inside" as const,
  };
  const query = { within, values: [{ column: "attribute:state", values: ["sound"] }] };
  const request = {
    projectId: project.id,
    name: "out",
    format: "csv",
    layers: [{ versionId: layer.version.id, query }],
  };
  const lines = String(await client.download("export", (await client.export(request)).id))
    .trim()
    .split(/\r?\n/);
  expect(lines.slice(1)).toEqual([expect.stringMatching(/^A,.*,sound,pole\.jpg$/)]);

  within.system = { ...within.system, kind: "local", projection: "", epsg: null };
  expect((await client.export(request)).notes).toMatchObject([{ code: "areaFilterElsewhere" }]);
});
