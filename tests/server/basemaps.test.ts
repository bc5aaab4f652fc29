import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { temporaryFolder } from "./support/server-process.ts";
import { createFolder, visitorOf } from "./support/shares.ts";
import { TestServer } from "./support/test-server.ts";

const client = temporaryFolder();
const options = { client, environment: { STREET_MAP: "off" } };
let server: TestServer;
beforeAll(async () => {
  writeFileSync(join(client, "index.html"), "<p>page</p>");
  server = await TestServer.start(options);
});
afterAll(async () => {
  await server.remove();
  rmSync(client, { recursive: true });
});

const source = (name: string, url: string, more = {}) => ({ name, kind: "xyz", url, attribution: "Example", ...more });
const add = (...given: Parameters<typeof source>) => server.admin.call("addBasemap", { body: source(...given) });
const reachable = async () =>
  /connect-src 'self'([^;]*)/.exec((await server.admin.fetch("/")).headers.get("Content-Security-Policy"))[1].trim();

it("allows exactly the hosts in use, as sources come, change and go", async () => {
  expect(await reachable()).toBe("");
  const labelsUrl = "https://labels.example.test:8443/{z}/{x}/{y}";
  const { id } = await add("Town", "https://T{0-1}.example.test/{z}/{x}/{y}", { labelsUrl });
  await server.restart(options);
  expect(await reachable()).toBe("https://t0.example.test https://t1.example.test https://labels.example.test:8443");
  await server.admin.call("replaceBasemap", { params: { id }, body: source("Town", "https://карта.test/{z}/{x}/{y}") });
  expect(await reachable()).toBe("https://xn--80aa2azak.test");
  await server.admin.call("removeBasemap", { params: { id } });
  expect(await reachable()).toBe("");
});

it.each([
  ["a wildcard", "https://*.example.test/{z}/{x}/{y}"],
  ["a second directive", "https://example.test;script-src/{z}/{x}/{y}"],
  ["a password", "https://user:word@example.test/{z}/{x}/{y}"],
  ["another scheme", "file:///tiles/{z}/{x}/{y}"],
  ["a tile's number in its host", "https://{x}.example.test/{z}/{x}/{y}"],
  ["a backward range", "https://{c-a}.example.test/{z}/{x}/{y}"],
  ["no row", "https://example.test/{z}/{x}"],
  ["an unknown name", "https://example.test/{z}/{x}/{y}{r}"],
  ["no key for its {key}", "https://example.test/{z}/{x}/{y}?k={key}"],
])("refuses an address with %s", async (name, url) => {
  expect((await server.admin.attempt("addBasemap", { body: source(name, url) })).code).toBe(ERRORS.invalidRequest.code);
});

it("gives a link's visitor only the sources that are meant for visitors", async () => {
  await add("Licensed", "https://example.test/{z}/{x}/{y}?k={key}", { key: "staff" });
  await add("Open", "https://example.test/{z}/{x}/{y}", { forVisitors: true });
  const folder = await createFolder(server.admin, "Plans");
  const share = await server.admin.call("createShare", {
    body: { kind: "folder", subjectId: folder.id, rights: "view" },
  });
  const { items } = await visitorOf(share, server.admin).call("listSharedBasemaps");
  expect(items.map(({ name }) => name)).toEqual(["Open"]);
});

it("refuses a name that is taken, and more hosts than a header should hold", async () => {
  const code = async (name: string, host: string) =>
    (await server.admin.attempt("addBasemap", { body: source(name, `https://${host}.test/{z}/{x}/{y}`) })).code;
  await add("One", "https://{a-z}.one.test/{z}/{x}/{y}");
  await add("Two", "https://{a-z}.two.test/{z}/{x}/{y}");
  expect([await code("ONE", "a.one"), await code("Three", "{a-z}.three")]).toEqual([
    ERRORS.nameTaken.code,
    ERRORS.tooManyTileHosts.code,
  ]);
});
