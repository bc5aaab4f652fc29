import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { compressFolder } from "#scripts/compress-assets.ts";
import type { Client } from "./support/client.ts";
import { temporaryFolder } from "./support/server-process.ts";
import { TestServer } from "./support/test-server.ts";

const TEXTS = { "en-US": { "request.notFound": "Nothing here." } };
const SCRIPT = "console.log(1);".repeat(1000);
const root = temporaryFolder();
let server: TestServer;
let client: Client;
beforeAll(async () => {
  mkdirSync(join(root, "client/assets"), { recursive: true });
  writeFileSync(join(root, "client/index.html"), "<p>page</p>");
  writeFileSync(join(root, "client/assets/worker-1.mjs"), "export {};");
  writeFileSync(join(root, "client/assets/large-1.js"), SCRIPT);
  await compressFolder(join(root, "client"));
  writeFileSync(join(root, "texts.json"), JSON.stringify(TEXTS));
  const environment = {
    REGION_PREFIX: "/cn",
    LANGUAGE_TEXTS_FILE: join(root, "texts.json"),
    STREET_MAP_TILES: "https://tiles.example.test/{z}/{x}/{y}.png",
  };
  client = (server = await TestServer.start({ client: join(root, "client"), environment })).admin;
});
afterAll(async () => {
  await server.remove();
  rmSync(root, { recursive: true });
});

const post = async (body: string) => (await client.fetch("/v1/file/projects", { method: "POST", body })).json();

it("serves the page on any route, under a policy that allows only our scripts and the tile host", async () => {
  for (const path of ["/", "/datalist?project=1", "/uav/privacy/zh-CN", "/..%2ftexts.json"]) {
    const response = await client.fetch(path);
    expect([await response.text(), response.headers.get("Cache-Control")]).toEqual(["<p>page</p>", "no-cache"]);
    const policy = response.headers.get("Content-Security-Policy").split("; ");
    expect(policy).toContain("script-src 'self' 'wasm-unsafe-eval'");
    expect(policy).toContain("connect-src 'self' https://tiles.example.test");
  }
});

it("caches assets for good, and does not answer a missing one with the page", async () => {
  const { headers } = await client.fetch("/assets/worker-1.mjs");
  expect([headers.get("Content-Type"), headers.get("Cache-Control")].join()).toMatch(/javascript.*immutable/);
  expect((await client.fetch("/assets/gone.js")).status).toBe(404);
});

it.each([
  ["gzip, deflate, br, zstd", "br", ".br"],
  ["gzip, deflate", "gzip", ".gz"],
  ["identity", null, ""],
])("answers Accept-Encoding %j with the file that the build made", async (accepted, encoding, ending) => {
  const response = await client.fetch("/assets/large-1.js", { headers: { "Accept-Encoding": accepted } });
  const { size } = statSync(join(root, `client/assets/large-1.js${ending}`));
  const headers = ["Content-Encoding", "Content-Length", "Vary"].map((name) => response.headers.get(name));
  expect([...headers, await response.text()]).toEqual([encoding, String(size), "Accept-Encoding", SCRIPT]);
});

it("answers with and without the regional prefix, and puts it in its own addresses", async () => {
  for (const prefix of ["", "/cn"]) {
    const { data } = await (await client.fetch(`${prefix}/v1/config/client-envs/actions/code?code=mate`)).json();
    expect(data).toMatchObject({ clientId: "cloud-survey", ssoUrl: "/sign-in" });
  }
  const { id } = await client.createProject("Regional");
  const upload = await client.send(id, "a.txt", "text");
  expect(upload.uploadUrl).toMatch(/^\/cn\/v1\//);
  const { file } = await client.call("commitUpload", { body: { uploadId: upload.uploadId } });
  expect(String(await client.download("file-version", file.versionId))).toBe("text");
});

it("serves its health and the operator's texts", async () => {
  expect(await (await client.fetch("/healthz")).json()).toEqual({ status: "ok", formatVersion: 6 });
  expect(await (await client.fetch("/language-cdn/")).json()).toEqual(TEXTS);
});

it.each([
  ["", /^[^a-z]*[一-鿿]/],
  ["ru-RU", /^[А-Я]/],
  ["de-DE", /^This item was not found/],
])("answers Content-Language %j in the right language", async (language, text) => {
  const response = await client.fetch("/v1/file/nothing", { headers: { "Content-Language": language } });
  expect(await response.json()).toMatchObject({ code: ERRORS.notFound.code, msg: expect.stringMatching(text) });
});

it("names what is wrong with a request", async () => {
  const { spaceId } = client;
  expect((await post("{")).data.params).toEqual({ field: "body" });
  expect((await post(JSON.stringify({ spaceId, name: " " }))).data.params).toEqual({ field: "name" });
  expect((await post(" ".repeat(LIMITS.jsonBodyBytes + 1))).code).toBe(ERRORS.requestTooLarge.code);
  expect((await client.attempt("getProject", { params: { id: "1" } })).data.params).toEqual({ field: "id" });
  const farPage = { spaceId, page: Number.MAX_SAFE_INTEGER, pageSize: LIMITS.pageSize };
  expect((await client.call("listProjects", { query: farPage })).items).toEqual([]);
  const unreadable = await client.attempt("parseSystem", { body: { definition: "EPSG:1" } });
  expect([unreadable.status, unreadable.data.note.level]).toEqual([422, "error"]);
});

it("reads a body that comes in chunks, up to the limit", async () => {
  async function postChunks(text: string) {
    const request = { method: "POST", body: new Blob([text]).stream(), duplex: "half" };
    return (await client.fetch("/v1/file/projects", request)).json();
  }
  const body = JSON.stringify({ spaceId: client.spaceId, name: "По частям", system: null });
  expect((await postChunks(body + " ".repeat(LIMITS.jsonBodyBytes))).code).toBe(ERRORS.requestTooLarge.code);
  expect((await postChunks(body)).data.name).toBe("По частям");
});

it("quotes a user's text as it is", async () => {
  const name = "<b>{{name}} $t(errors.C00099999)";
  await client.createProject(name);
  expect((await post(JSON.stringify({ spaceId: client.spaceId, name }))).msg).toContain(name);
});

it("searches the catalogue and converts coordinates", async () => {
  const { items } = await client.call("searchSystems", { query: { search: "4547", pageSize: 1 } });
  const points = [
    { north: 3362400.12, east: 541200.5, height: null },
    { north: 1e12, east: 1e12, height: 0 },
  ];
  const body = { from: items[0].system, to: await client.system(4326), points };
  // From PROJ: cs2cs EPSG:4547 EPSG:4326
  const place = { north: expect.closeTo(30.380754369, 8), east: expect.closeTo(114.428652744, 8), height: null };
  expect((await client.call("transformCoordinates", { body })).points).toEqual([place, null]);
});

it("warns of converted points outside either system's area", async () => {
  // EPSG:4547 is for 112.5°E to 115.5°E.
  const [degrees, grid] = [await client.system(4490), await client.system(4547)];
  const warnings = async (from, to, points) =>
    (await client.call("transformCoordinates", { body: { from, to, points } })).notes.filter(
      ({ code }) => code === "pointsOutsideArea",
    );
  const at = (east, north = 30) => ({ east, north, height: null });
  expect(await warnings(degrees, grid, [at(114), at(115.9)])).toEqual([]);
  expect(await warnings(degrees, grid, [at(114), at(100), at(101)])).toMatchObject([
    { params: { system: grid.name, number: 2, first: 2 } },
  ]);
  expect(await warnings(grid, degrees, [at(1_000_000, 3_362_400)])).toMatchObject([{ params: { system: grid.name } }]);
});

it("saves a custom format under a name of its own", async () => {
  const layout = {
    columns: ["east", "north"],
    delimiter: ";",
    decimalMark: ",",
    header: false,
    angles: "degrees",
    encoding: "gbk",
  };
  const add = (name: string) => client.attempt("addFormat", { body: { spaceId: client.spaceId, name, layout } });
  const list = async () => (await client.call("listFormats", { query: { spaceId: client.spaceId } })).items;
  const { data } = await add("Тахеометр");
  expect((await add("ТАХЕОМЕТР")).code).toBe(ERRORS.nameTaken.code);
  expect(await list()).toMatchObject([{ name: "Тахеометр", layout }]);
  await client.call("deleteFormat", { params: data });
  expect(await list()).toEqual([]);
});
