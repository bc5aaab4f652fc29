import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { afterAll, beforeAll, expect, it } from "vitest";
import { pathOf } from "#core/contract/endpoint.ts";
import { ENDPOINTS, type EndpointKey } from "#core/contract/endpoints.ts";
import { SUCCESS_CODE } from "#core/contract/envelope.ts";
import { ERRORS } from "#core/contract/errors.ts";
import { Client } from "./support/client.ts";
import { createSite, POINTS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());

/** A valid call of every endpoint that needs a token, in an order in which each can succeed. */
async function callsFor(owner: Client) {
  const { spaceId } = owner;
  const { project, imported, layer } = await createSite(owner);
  const { id: projectId, system } = project;
  const layout = {
    columns: ["north", "east"],
    delimiter: ",",
    decimalMark: ".",
    header: true,
    angles: "degrees",
    encoding: "utf-8",
  };
  const format = await owner.call("addFormat", { body: { spaceId, name: "First", layout: layout as never } });
  const exportRequest = { projectId, name: "out", format: "csv", layers: [{ versionId: layer.version.id }] };
  const exported = await owner.export(exportRequest);
  const { uploadId } = await owner.send(projectId, "more.csv", POINTS);
  const of = ({ id }, body?) => ({ params: { id }, body });
  return {
    getCustomer: {},
    listSpaces: {},
    searchSystems: { query: { search: "4547" } },
    parseSystem: { body: { definition: "EPSG:4547" } },
    transformCoordinates: { body: { from: system, to: system, points: [] } },
    listProjects: { query: { spaceId } },
    createProject: { body: { spaceId, name: "Another" } },
    openSampleProject: { body: { spaceId } },
    getProject: of(project),
    updateProject: of(project, { name: "Renamed" }),
    initUpload: { body: { folderId: projectId, name: "a.csv", size: 1 } },
    commitUpload: { body: { uploadId } },
    cancelUpload: { body: { uploadId } },
    listFiles: { query: { spaceId } },
    getDownloadUrl: { body: { kind: "export", id: exported.id } },
    getJob: of(imported.job),
    cancelJob: of(imported.job),
    listImports: { query: { projectId } },
    createImport: { body: { fileVersionId: imported.files[0].versionId } },
    getImport: of(imported),
    reviewImport: of(imported, { settings: {} }),
    runImport: of(imported, { settings: {} }),
    dismissImport: of(imported),
    createExport: { body: exportRequest },
    getExport: of(exported),
    addFormat: { body: { spaceId, name: "Second", layout } },
    listFormats: { query: { spaceId } },
    deleteFormat: of(format),
    listLayers: { query: { projectId } },
    updateLayer: of(layer, { name: "Renamed" }),
    placeLayer: of(layer, { system }),
    editLayer: of(layer, {
      clientId: randomUUID(),
      baseVersionId: layer.version.id,
      changes: [{ id: 1, feature: null }],
    }),
    listLayerVersions: of(layer),
    restoreLayerVersion: of(layer.version),
    getLayerContent: of(layer.version),
    deleteLayer: of(layer),
    restoreLayer: of(layer),
    deleteProject: of(project),
    restoreProject: of(project),
    signOut: {},
  };
}

const join = (guest: Client, spaceId: string) =>
  sql`insert into members values (${spaceId}, ${guest.userId}, 'viewer', '2026-01-01T00:00:00.000Z')`.execute(
    server.running.platform.db,
  );

it("serves every endpoint to its owner, and refuses no token, a stranger and too small a role", async () => {
  const [owner, stranger, viewer] = await Promise.all(
    ["owner", "stranger", "viewer"].map((name) => server.addUser(name)),
  );
  const nobody = new Client(owner.url);
  await join(viewer, owner.spaceId);
  const calls = await callsFor(owner);
  const guarded = Object.entries(ENDPOINTS).flatMap(([key, { access }]) => (access === "public" ? [] : key));
  expect(Object.keys(calls).sort()).toEqual(guarded.sort());

  for (const [key, input] of Object.entries(calls) as [EndpointKey, never][]) {
    const { access } = ENDPOINTS[key];
    const codeFor = async (client: Client) => (await client.attempt(key, input)).code;
    expect(await codeFor(nobody), key).toBe(ERRORS.notSignedIn.code);
    if (access !== "user") {
      expect(await codeFor(stranger), key).toBe(ERRORS.notFound.code);
      expect(await codeFor(viewer), key).toBe(access === "viewer" ? SUCCESS_CODE : ERRORS.forbidden.code);
    }
    await owner.call(key, input);
  }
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
  const query = { spaceId: mine.spaceId, folderId: theirs.project.id };
  expect(await mine.call("listFiles", { query })).toEqual({ items: [], total: 0 });

  const { uploadUrl } = await other.call("initUpload", { body: { folderId: theirs.project.id, name: "a", size: 1 } });
  expect((await mine.sendChunk(uploadUrl, 0, Buffer.from("x"))).status).toBe(404);
  expect((await new Client(mine.url).sendChunk(uploadUrl, 0, Buffer.from("x"))).status).toBe(401);
});

it("checks a signed address against its holder's access on each request", async () => {
  const [{ layer }, guest] = [await createSite(server.admin), await server.addUser("guest")];
  await join(guest, server.admin.spaceId);
  const { baseUrl } = await guest.call("getLayerContent", { params: layer.version });
  expect((await fetch(guest.url + baseUrl, { method: "HEAD" })).status).toBe(200);
  await sql`delete from members where role = 'viewer' and userId = ${guest.userId}`.execute(server.running.platform.db);
  expect((await fetch(guest.url + baseUrl)).status).toBe(404);
});

it("sends live events to a space's members alone", async () => {
  const listener = await server.addUser("listener");
  expect((await new Client(listener.url).fetch("/v1/api/events")).status).toBe(401);
  const response = await listener.fetch("/v1/api/events");
  await server.admin.createProject("Not theirs");
  const { id, spaceId } = await listener.createProject("Theirs");

  let text = "";
  for await (const chunk of response.body) if ((text += Buffer.from(chunk).toString()).includes(id)) break;
  const events = [...text.matchAll(/^data: (.*)$/gm)].map(([, json]) => JSON.parse(json));
  expect(events).toEqual([{ subject: "project", id, spaceId, projectId: id }]);
});

it("describes every endpoint in /openapi.json", async () => {
  const { paths } = await (await fetch(`${server.running.url}/openapi.json`)).json();
  const described = Object.values(ENDPOINTS).map(
    (route) => paths[pathOf(route)][route.method.toLowerCase()].operationId,
  );
  expect(described).toEqual(Object.keys(ENDPOINTS));
});
