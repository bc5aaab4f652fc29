import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { until } from "./support/client.ts";
import { type Drive, driveOf, expectBooksToBalance } from "./support/drive.ts";
import { createSite, exportedRows, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let drive: Drive;

beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());
beforeEach(async () => void (drive = await driveOf(await server.addUser(randomUUID()))));
afterEach(() => {
  vi.useRealTimers();
  return expectBooksToBalance(server, drive);
});

const DAY = 24 * 3_600_000;

it("puts what lies under a deleted folder out of reach everywhere, until it is restored", async () => {
  const { client, spaceId, refusal } = drive;
  const project = await client.createProject("No system");
  const outer = await drive.folder(project.id, "outer");
  const inner = await drive.folder(outer, "inner");
  const { file, importId } = await client.upload(inner, "points.csv", POINTS);
  await client.settled(importId);
  const addresses = [
    await client.call("getDownloadUrl", { body: { kind: "preview", id: file.versionId } }),
    await client.call("getZipUrl", { body: { ids: [inner] } }),
  ];
  const reach = async () => ({
    calls: new Set([
      await refusal("getFolder", { params: { id: inner } }),
      await refusal("listEntries", { query: { folderId: inner } }),
      await refusal("getFile", { params: file }),
      await refusal("listFileVersions", { params: file }),
      await refusal("updateFile", { params: file, body: { remark: "x" } }),
      await refusal("initUpload", { body: { folderId: inner, name: "a", size: 0 } }),
      await refusal("getDownloadUrl", { body: { kind: "file-version", id: file.versionId } }),
      await refusal("reviewImport", { params: { id: importId }, body: { settings: {} } }),
    ]),
    statuses: await Promise.all(
      addresses.map(async ({ url }) => (await fetch(client.url + url, { method: "HEAD" })).status),
    ),
    listed: [
      (await drive.list(project.id, { search: "points" })).length,
      (await client.call("listFiles", { query: { spaceId } })).total,
      (await client.call("listImports", { query: { projectId: project.id } })).total,
      (await client.call("getFolderTree", { query: { spaceId } })).items.filter(({ id }) => id === inner).length,
    ],
  });

  await drive.discard(outer, file.id);
  expect(await reach()).toEqual({ calls: new Set(["notFound"]), statuses: [404, 404], listed: [0, 0, 0, 0] });
  const [item, ...others] = await drive.trash();
  expect([item, others]).toMatchObject([
    { kind: "folder", name: "outer", parentName: "No system", size: file.size },
    [],
  ]);
  expect(Date.parse(item.expiresAt) - Date.parse(item.trashedAt)).toBe(30 * DAY);
  await drive.restore(outer);
  expect(await reach()).toEqual({ calls: new Set(["none"]), statuses: [200, 200], listed: [1, 1, 1, 1] });
});

it("restores something whose folder is in the trash or gone, numbered where its name is taken", async () => {
  const { client, roots, names } = drive;
  const project = await client.createProject("Bridge");
  const folder = await drive.folder(project.id, "docs");
  const inner = await drive.folder(folder, "inner");
  await drive.file(inner, "deep.pdf");
  const [a, b, c] = [
    await drive.file(folder, "a.pdf"),
    await drive.file(folder, "b.pdf"),
    await drive.file(folder, "c.pdf"),
  ];
  await drive.file(project.id, "A.pdf");
  await drive.discard(a.id, b.id, c.id, inner);
  await drive.discard(folder);
  await drive.restore(a.id);
  expect(await names(project.id)).toEqual(["A.pdf", "a (2).pdf"]);
  await drive.restore(b.id, folder);
  expect(await names(folder)).toEqual(["b.pdf"]);

  await drive.discard(project.id);
  await drive.purge(project.id);
  expect((await drive.trash()).map(({ name }) => name)).toEqual(["inner", "c.pdf"]);
  await drive.restore(c.id, inner);
  expect([await names(roots["03"]), await names(inner)]).toEqual([["inner", "c.pdf"], ["deep.pdf"]]);
  expect(await drive.list(inner)).toMatchObject([{ projectId: null }]);
});

it("leaves a layer whole when its file is purged, and purges nothing that is not in the trash", async () => {
  const { client } = drive;
  const { project, layer } = await createSite(client);
  const [file] = await drive.list(project.id);
  await drive.purge(file.id, layer.id, project.id);
  await drive.discard(file.id);
  await drive.purge(file.id);
  expect([await drive.usedBytes(), await drive.trash()]).toEqual([0, []]);
  expect(await client.layers(project.id)).toEqual([{ ...layer, version: { ...layer.version, importId: null } }]);
  expect(await exportedRows(client, project.id, { versionId: layer.version.id })).toEqual(ROWS);
});

it("lists layers, restores one with its project, and purges one with its edits and exports", async () => {
  const { client } = drive;
  const { project, layer, imported } = await createSite(client);
  for (const id of [1, 2]) {
    const body = { clientId: randomUUID(), baseVersionId: layer.version.id, changes: [{ id, feature: null }] };
    await client.call("editLayer", { params: layer, body });
  }
  await client.runImport(imported.id, { settings: {}, replaceLayerId: layer.id });
  await exportedRows(client, project.id, { versionId: layer.version.id });
  await client.call("deleteLayer", { params: layer });
  await drive.discard(project.id);
  expect(await drive.trash()).toMatchObject([
    { kind: "project" },
    { kind: "layer", name: "points", parentName: project.name },
  ]);
  await drive.restore(layer.id);
  expect(await client.layers(project.id)).toMatchObject([{ id: layer.id }]);

  await client.call("deleteLayer", { params: layer });
  await drive.purge(layer.id);
  expect([await drive.trash(), await drive.refusal("restoreLayer", { params: layer })]).toEqual([[], "notFound"]);
  expect(await drive.list(project.id)).toMatchObject([{ name: "points.csv", footprint: null }]);
});

it("purges after 30 days and no sooner: a project with its layers, imports, exports and blobs", async () => {
  const own = await TestServer.start();
  onTestFinished(() => own.remove());
  const { client, roots, list, discard, trash } = await driveOf(own.admin);
  const { project, layer } = await createSite(client);
  await exportedRows(client, project.id, { versionId: layer.version.id });
  await discard(project.id, (await list(roots["04"]))[0].id);
  async function waitDays(days: number) {
    vi.setSystemTime(Date.now() + days * DAY);
    // Closing waits for the sweep that the start began.
    await own.restart();
    await own.restart();
    await client.signIn();
  }

  await waitDays(29);
  expect(await trash()).toHaveLength(2);
  await waitDays(2);
  expect(await trash()).toEqual([]);
  expect((await client.call("listSpaces")).items).toMatchObject([{ usedBytes: 0, reservedBytes: 0 }]);
  await waitDays(2);
  const { db, blobs } = own.running.platform;
  await until(async () => (await blobs.list()[Symbol.asyncIterator]().next()).done);
  for (const table of ["projects", "layers", "imports", "exports", "files", "activity", "blobs", "footprints"]) {
    expect((await sql`select * from ${sql.table(table)}`.execute(db)).rows, table).toEqual([]);
  }
});

it("frees the reservation of an upload whose folder is purged", async () => {
  const { client, roots } = drive;
  const folder = await drive.folder(roots["03"], "gone");
  await client.send(folder, "a.bin", "abc");
  await drive.discard(folder);
  await drive.purge(folder);
  expect((await client.call("listSpaces")).items).toMatchObject([{ reservedBytes: 0 }]);
});
