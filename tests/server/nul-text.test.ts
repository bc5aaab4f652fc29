import { strToU8, zipSync } from "fflate";
import { afterAll, beforeAll, expect, it } from "vitest";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import { ERRORS } from "#core/contract/errors.ts";
import type { Client } from "./support/client.ts";
import { type Drive, driveOf } from "./support/drive.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let client: Client;
let drive: Drive;
beforeAll(async () => void (drive = await driveOf((client = (server = await TestServer.start()).admin))));
afterAll(() => server.remove());

it("keeps a NUL in a text as the replacement character, and finds it by a NUL", async () => {
  const folderId = drive.roots["03"];
  const params = { id: (await drive.file(folderId, "marked.bin")).id };
  await drive.file(folderId, "plain.bin");
  await client.call("updateFile", { params, body: { remark: "north\0gate" } });
  expect((await client.call("getFile", { params })).remark).toBe("north\uFFFDgate");
  const { items } = await client.call("listEntries", { query: { folderId, search: "\0" } });
  expect(items.map(({ name }) => name)).toEqual(["marked.bin"]);
});

it("finds nothing by an id or a token with a NUL, and refuses one in a file's name", async () => {
  expect((await client.fetch(`${STREAM_PATHS.tus}/a%00`, { method: "HEAD" })).status).toBe(404);
  expect((await client.fetch(`${STREAM_PATHS.osmand}?id=a%00&lat=30&lon=114`)).status).toBe(401);
  const named = await client.attempt("createFolder", { body: { parentId: drive.roots["03"], name: "a\0b" } });
  expect(named.code).toBe(ERRORS.nameInvalid.code);
});

it("imports a file that names its layer with a NUL", async () => {
  const project = await client.createProject("Site", 4547);
  const point = strToU8(JSON.stringify({ type: "Point", coordinates: [114.43, 30.38] }));
  const zip = zipSync({ "day\0one.geojson": point, "other.geojson": point });
  const imported = await client.importFile(project.id, "site.zip", zip);
  expect(imported.status).toBe("done");
  expect((await client.layers(project.id)).map(({ name }) => name)).toContain("day\uFFFDone");
});
