import { randomUUID } from "node:crypto";
import { unzipSync } from "fflate";
import { sql } from "kysely";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { decodeFeatures } from "#core/survey/feature-store.ts";
import type { Client } from "./support/client.ts";
import { createFolder, tokenOf, visitorOf } from "./support/shares.ts";
import { createSite, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let owner: Client;
beforeAll(async () => void (owner = (server = await TestServer.start()).admin));
afterAll(() => server.remove());
afterEach(() => void vi.useRealTimers());

async function share(kind, { id }, terms = {}, by = owner) {
  const link = await by.call("createShare", { body: { kind, subjectId: id, rights: "download", ...terms } });
  return { link, visitor: visitorOf(link, owner) };
}
const only = ({ id }, frozen = false) => ({ layers: { ids: [id], frozen } });
const errorOf = async (client: Client, key, input?) => {
  const { code } = await client.attempt(key, input);
  return Object.entries(ERRORS).find(([, error]) => error.code === code)?.[0];
};
const addressOf = async (visitor: Client, kind, id) => (await visitor.call("getSharedUrl", { body: { kind, id } })).url;
const bytesOf = async (visitor: Client, kind, id) =>
  Buffer.from(await visitor.bytesAt(await addressOf(visitor, kind, id)));
const statusOf = async (url: string) => (await fetch(owner.url + url, { method: "HEAD" })).status;
const rowsOf = (csv: Buffer) => String(csv).trim().split(/\r?\n/).slice(1);
const newFile = async (name = "a.txt", content: string | Buffer = "text") =>
  (await owner.upload((await createFolder(owner, randomUUID())).id, name, content)).file;

it("shows the chosen layers, and no other layer or file of the project", async () => {
  const { project, layer, imported } = await createSite(owner);
  await owner.importFile(project.id, "other.csv", "Name,Northing,Easting\nX,3362900,541900\n");
  const other = (await owner.layers(project.id))[1];
  const { visitor } = await share("project", project, only(layer));
  expect((await visitor.call("listSharedLayers")).items.map(({ id }) => id)).toEqual([layer.id]);
  expect(await visitor.call("getSharedProject")).toMatchObject({ layerCount: 1, footprint: layer.version.footprint });
  expect(rowsOf(await bytesOf(visitor, "points", layer.version.id))).toEqual(ROWS);

  const file = (await owner.call("listFiles", { query: { spaceId: owner.spaceId, folderId: project.id } })).items[0];
  const asked = [
    ["points", other.version.id],
    ["file", file.id],
    ["preview", imported.files[0].versionId],
    ["zip", project.id],
  ];
  for (const [kind, id] of asked)
    expect(await errorOf(visitor, "getSharedUrl", { body: { kind, id } })).toBe("notFound");
  expect(await errorOf(visitor, "getSharedLayerContent", { params: other.version })).toBe("notFound");
  expect(await errorOf(visitor, "listSharedEntries", { params: project })).toBe("notFound");
  const body = { kind: "project", subjectId: (await owner.createProject("Bare")).id, rights: "view", ...only(layer) };
  expect(await errorOf(owner, "createShare", { body })).toBe("notFound");
});

it("keeps a frozen layer as it was, and gives a live one without a trace of what was deleted", async () => {
  const { project, layer } = await createSite(owner);
  const [frozen, live] = [
    await share("project", project, only(layer, true)),
    await share("project", project, only(layer)),
  ];
  const before = await live.visitor.call("getSharedLayerContent", { params: layer.version });
  const body = { clientId: randomUUID(), baseVersionId: layer.version.id, changes: [{ id: 2, feature: null }] };
  const { version } = await owner.call("editLayer", { params: layer, body });

  expect(rowsOf(await bytesOf(frozen.visitor, "points", layer.version.id))).toEqual(ROWS);
  expect(await errorOf(frozen.visitor, "getSharedLayerContent", { params: version })).toBe("notFound");
  expect(await errorOf(live.visitor, "getSharedLayerContent", { params: layer.version })).toBe("notFound");
  expect(await statusOf(before.baseUrl)).toBe(404);
  const content = await live.visitor.call("getSharedLayerContent", { params: version });
  expect(content).toMatchObject({ indexUrl: null, changes: [] });
  const bytes = await live.visitor.bytesAt(content.baseUrl);
  expect([...decodeFeatures(bytes).north]).toEqual([3362400.12, 3362450]);
  expect(["Б", "树"].filter((text) => Buffer.from(bytes).includes(text))).toEqual([]);

  await owner.call("deleteLayer", { params: layer });
  expect((await frozen.visitor.call("listSharedLayers")).total).toBe(0);
});

it("opens a folder and what is below it, for as long as it is there", async () => {
  const parent = await createFolder(owner, "Office");
  const folder = await createFolder(owner, "Планы", parent.id);
  const inner = await createFolder(owner, "图纸", folder.id);
  const [inside, outside] = [
    await owner.upload(inner.id, "a.txt", "in"),
    await owner.upload(parent.id, "b.txt", "out"),
  ];
  const { visitor } = await share("folder", folder);
  expect((await visitor.call("listSharedEntries", { params: folder, query: {} })).items).toMatchObject([
    { name: "图纸", size: null },
  ]);
  expect(Buffer.from(unzipSync(await bytesOf(visitor, "zip", folder.id))["Планы/图纸/a.txt"]).toString()).toBe("in");
  expect(await errorOf(visitor, "listSharedEntries", { params: parent })).toBe("notFound");
  expect(await errorOf(visitor, "getSharedUrl", { body: { kind: "file", id: outside.file.id } })).toBe("notFound");

  const url = await addressOf(visitor, "file", inside.file.id);
  expect(await statusOf(url)).toBe(200);
  await owner.call("moveEntries", { body: { ids: [inside.file.id], folderId: parent.id } });
  expect(await statusOf(url)).toBe(404);
});

it("gives a view-only link previews, and nothing else", async () => {
  const [text, drawing] = [await newFile(), await newFile("plan.dwg")];
  const { visitor } = await share("file", text, { rights: "view" });
  expect(String(await bytesOf(visitor, "preview", text.id))).toBe("text");
  expect(await errorOf(visitor, "getSharedUrl", { body: { kind: "file", id: text.id } })).toBe("shareViewOnly");
  expect(await errorOf(visitor, "getSharedUrl", { body: { kind: "preview", id: drawing.id } })).toBe("notFound");
  expect(await errorOf(Object.assign(visitor, { token: owner.token }), "saveSharedCopy")).toBe("shareViewOnly");
  const other = (await share("file", drawing, { rights: "view" })).visitor;
  expect(await errorOf(other, "getSharedUrl", { body: { kind: "preview", id: drawing.id } })).toBe("shareViewOnly");
});

it("asks for the password, stores only its hash, and stops guessing", async () => {
  const file = await newFile();
  const [{ link, visitor }, twin] = [
    await share("file", file, { password: "пароль 42" }),
    await share("file", file, { password: "пароль 42" }),
  ];
  const guess = (password) => ({ body: { token: tokenOf(link), password } });
  expect(await errorOf(visitor, "getVisit")).toBe("sharePasswordNeeded");
  visitor.shareKey = (await visitor.call("unlockShare", guess("пароль 42"))).key;
  expect(await visitor.call("getVisit")).toMatchObject({ name: "a.txt", size: 4 });
  twin.visitor.shareKey += `.${visitor.shareKey.split(".")[1]}`;
  expect(await errorOf(twin.visitor, "getVisit")).toBe("sharePasswordNeeded");
  expect(JSON.stringify(await sql`select * from shares`.execute(server.running.platform.db))).not.toContain("пароль");

  const wrong = await Promise.all(Array.from({ length: 10 }, () => errorOf(visitor, "unlockShare", guess("no"))));
  expect(new Set(wrong)).toEqual(new Set(["sharePasswordWrong"]));
  expect(await errorOf(visitor, "unlockShare", guess("пароль 42"))).toBe("tooManyAttempts");
}, 60_000);

it("ends at revocation, with its addresses and a download under way", async () => {
  const file = await newFile("scan.bin", Buffer.alloc(24 * 2 ** 20));
  const { link, visitor } = await share("file", file);
  const url = await addressOf(visitor, "file", file.id);
  const underWay = await fetch(owner.url + url);
  await owner.call("revokeShare", { params: link });
  await expect(underWay.arrayBuffer()).rejects.toThrow("terminated");
  expect([await errorOf(visitor, "getVisit"), await statusOf(url)]).toEqual(["shareGone", 404]);
  expect((await owner.call("listSharesOf", { query: { fid: file.id } })).total).toBe(0);
});

it("ends at its expiry, and refuses one that has passed", async () => {
  const [file, expiresAt] = [await newFile(), new Date(Date.now() + 300_000).toISOString()];
  const { visitor } = await share("file", file, { expiresAt });
  const url = await addressOf(visitor, "file", file.id);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(expiresAt) });
  expect([await errorOf(visitor, "getVisit"), await statusOf(url)]).toEqual(["shareExpired", 410]);
  await expect(share("file", file, { expiresAt })).rejects.toThrow(ERRORS.shareExpiryPast.code);
});

it("closes while its subject is in the trash, and goes when that is purged", async () => {
  const file = await newFile();
  const { link, visitor } = await share("file", file);
  const listed = async () =>
    (await owner.call("listShares", { query: { spaceId: owner.spaceId } })).items.find(({ id }) => id === link.id);
  const body = { ids: [file.folderId] };
  await owner.call("deleteEntries", { body });
  expect([await errorOf(visitor, "getVisit"), (await listed()).state]).toEqual(["shareGone", "trashed"]);
  await owner.call("purgeEntries", { body });
  expect(await listed()).toBeUndefined();
});

it("closes when its author may no longer share", async () => {
  const [file, editor, { db }] = [await newFile(), await server.addUser("editor"), server.running.platform];
  await sql`insert into members ("spaceId", "userId", role, "createdAt")
    values (${owner.spaceId}, ${editor.userId}, 'editor', '2026-01-01T00:00:00.000Z')`.execute(db);
  const { visitor } = await share("file", file, {}, editor);
  const url = await addressOf(visitor, "file", file.id);
  await sql`update members set role = 'viewer' where role = 'editor'`.execute(db);
  expect([await errorOf(visitor, "getVisit"), await statusOf(url)]).toEqual(["shareGone", 404]);
});

it("saves copies into a signed-in visitor's folder 01, which outlive the link", async () => {
  const [guest, file, { project, layer }] = [await server.addUser("guest"), await newFile(), await createSite(owner)];
  const entriesOf = async (folderId) => (await guest.call("listEntries", { query: { folderId } })).items;
  async function save({ link }, times: number) {
    guest.shareKey = tokenOf(link);
    for (let time = 1; time < times; time++) await guest.call("saveSharedCopy");
    const { folderId } = await guest.call("saveSharedCopy");
    await owner.call("revokeShare", { params: link });
    expect((await guest.call("getFolder", { params: { id: folderId } })).type).toBe("01");
    return entriesOf(folderId);
  }
  expect((await save(await share("file", file), 2)).map(({ name }) => name).sort()).toEqual(["a (2).txt", "a.txt"]);
  const [points, system] = await save(await share("project", project, only(layer)), 1);
  expect(points.name).toBe(`${layer.name} (EPSG 4547).csv`);
  expect(rowsOf(await guest.download("file-version", points.version.id))).toEqual(ROWS);
  const definition = String(await guest.download("file-version", system.version.id));
  expect(await guest.call("parseSystem", { body: { definition } })).toEqual(project.system);
});

it("builds its address on PUBLIC_URL", async () => {
  await server.restart({ environment: { PUBLIC_URL: "https://survey.example.test" } });
  expect((await share("file", await newFile())).link.url).toMatch(/^https:\/\/survey\.example\.test\/s\/[0-9a-f]{32}$/);
});
