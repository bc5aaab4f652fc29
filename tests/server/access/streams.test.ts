import { sql } from "kysely";
import { afterAll, beforeAll, expect, it } from "vitest";
import { pathOf } from "#core/contract/endpoint.ts";
import { ENDPOINTS } from "#core/contract/endpoints.ts";
import { Client } from "#tests/server/support/client.ts";
import { createSite } from "#tests/server/support/site.ts";
import { surfaceIn } from "#tests/server/support/terrain.ts";
import { TestServer } from "#tests/server/support/test-server.ts";
import { CALLERS, createWorld, type World } from "./world.ts";

let server: TestServer;
let world: World;
beforeAll(async () => void (world = await createWorld((server = await TestServer.start()))), 120_000);
afterAll(() => server.remove());

async function byCaller(probe: (client: Client) => Promise<unknown>) {
  const results = {};
  for (const caller of CALLERS) results[caller] = await probe(world[caller]);
  return results;
}

it("takes an upload's bytes, and tells where it stands, only for those who may edit", async () => {
  const { owner, project } = world;
  const open = async () =>
    (await owner.call("initUpload", { body: { folderId: project.id, name: "a", size: 2 } })).uploadUrl;
  const refused = { anonymous: 401, visitor: 401, stranger: 404, administrator: 404, viewer: 403 };
  const sent = await byCaller(async (client) => (await client.sendChunk(await open(), 0, Buffer.from("x"))).status);
  expect(sent).toEqual({ ...refused, editor: 204, admin: 204, owner: 204 });
  const asked = { method: "HEAD", headers: { "Tus-Resumable": "1.0.0" } };
  const told = await byCaller(async (client) => (await client.fetch(await open(), asked)).status);
  expect(told).toEqual({ ...refused, editor: 200, admin: 200, owner: 200 });
});

it("sends live events to a space's members alone", async () => {
  const streams = await byCaller((client) => client.fetch("/v1/api/events"));
  const { id } = await world.owner.createProject("News");
  const heard = await byCaller(async (client) => {
    const response = streams[CALLERS.find((caller) => world[caller] === client)];
    if (!response.ok) return response.status;
    // An event of the caller's own comes later, and so ends the wait.
    const last = await client.createProject("Last");
    let text = "";
    for await (const chunk of response.body) if ((text += Buffer.from(chunk).toString()).includes(last.id)) break;
    return text.includes(id);
  });
  const members = { viewer: true, editor: true, admin: true, owner: true };
  expect(heard).toEqual({ anonymous: 401, visitor: 401, stranger: false, administrator: false, ...members });
});

it("does not let an object of one's own carry in another user's", async () => {
  const [mine, other] = [server.admin, await server.addUser("other")];
  const [own, theirs] = [await createSite(mine), await createSite(other)];
  const layers = [{ versionId: theirs.layer.version.id }];
  const replies = [
    await mine.attempt("createExport", { body: { projectId: own.project.id, name: "x", format: "csv", layers } }),
    await mine.attempt("runImport", { params: own.imported, body: { settings: {}, replaceLayerId: theirs.layer.id } }),
    await mine.attempt("getDownloadUrl", { body: { kind: "file-version", id: theirs.imported.files[0].versionId } }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([404, 404, 404]);
  const [theirId, ownId] = [theirs.layer.version.id, own.layer.version.id];
  for (const inputs of [{ sources: [theirId] }, { sources: [ownId], boundaries: { versionId: theirId } }]) {
    const body = { make: "surface", projectId: own.project.id, name: "x", ...inputs };
    expect((await mine.attempt("startTerrainRun", { body })).msg).toMatch(/no longer there/);
  }
  const query = { spaceId: mine.spaceId, folderId: theirs.project.id };
  expect(await mine.call("listFiles", { query })).toEqual({ items: [], total: 0 });

  const { uploadUrl } = await other.call("initUpload", { body: { folderId: theirs.project.id, name: "a", size: 1 } });
  expect((await mine.sendChunk(uploadUrl, 0, Buffer.from("x"))).status).toBe(404);
  expect((await new Client(mine.url).sendChunk(uploadUrl, 0, Buffer.from("x"))).status).toBe(401);
});

it("checks each kind of signed address against its holder's access on every request", async () => {
  const { viewer, owner, spaceId, project, layer, imported } = world;
  const id = imported.files[0].versionId;
  const request = { projectId: project.id, name: "out", format: "csv", layers: [{ versionId: layer.version.id }] };
  const { baseUrl, indexUrl } = await viewer.call("getLayerContent", { params: layer.version });
  const { version: surface } = await surfaceIn(owner, project.id);
  const { partUrls } = await viewer.call("getLayerContent", { params: surface });
  const signed = [
    await viewer.call("getDownloadUrl", { body: { kind: "file-version", id } }),
    await viewer.call("getDownloadUrl", { body: { kind: "preview", id } }),
    await viewer.call("getDownloadUrl", { body: { kind: "export", id: (await owner.export(request)).id } }),
    await viewer.call("getZipUrl", { body: { ids: [project.id] } }),
    await viewer.call("exportSurface", { params: surface, body: { format: "dxf" } }),
  ];
  const urls = [baseUrl, indexUrl, partUrls.tin, ...signed.map(({ url }) => url)];
  const statuses = () =>
    Promise.all(urls.map(async (url) => (await fetch(owner.url + url, { method: "HEAD" })).status));
  expect(await statuses()).toEqual(Array(8).fill(200));
  await sql`delete from members where "spaceId" = ${spaceId} and "userId" = ${viewer.userId}`.execute(
    server.running.platform.db,
  );
  expect(await statuses()).toEqual(Array(8).fill(404));
});

it("describes every endpoint in /openapi.json", async () => {
  const { paths } = await (await fetch(`${server.running.url}/openapi.json`)).json();
  const described = Object.values(ENDPOINTS).map(
    (route) => paths[pathOf(route)][route.method.toLowerCase()].operationId,
  );
  expect(described).toEqual(Object.keys(ENDPOINTS));
});
