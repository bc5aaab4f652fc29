import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { startServer } from "#server/main.ts";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import { Client, until } from "./support/client.ts";
import { FROM_SOURCE, spawnServer, temporaryFolder } from "./support/server-process.ts";
import { createSite, exportedRows, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

afterEach(() => void vi.useRealTimers());

function folder(): string {
  const data = temporaryFolder();
  onTestFinished(() => rmSync(data, { recursive: true }));
  return data;
}
const start = (data: string, more = {}) => startServer({ data, port: 0, environment: {}, ...more });

it("loses nothing that it has acknowledged when it is killed, and stops cleanly on a signal", async () => {
  const options = { data: folder(), program: FROM_SOURCE };
  const first = await spawnServer(options);
  onTestFinished(() => first.stop().then(() => {}));
  const client = await new Client(first.url).createAdministrator(first.setupUrl);
  const project = await client.createProject("Killed", 4547);
  await expect(start(options.data)).rejects.toThrow("Another Cloud Survey server is using");
  const { importId } = await client.upload(project.id, "points.csv", POINTS);
  await first.stop("SIGKILL");

  const second = await spawnServer(options);
  onTestFinished(() => second.stop().then(() => {}));
  client.url = second.url;
  await client.settled(importId);
  const [layer, ...others] = await client.layers(project.id);
  expect([await exportedRows(client, project.id, { versionId: layer.version.id }), others]).toEqual([ROWS, []]);

  const events = await client.fetch("/v1/api/events");
  expect([second.setupUrl, await second.stop(), second.errors()]).toEqual([null, 0, ""]);
  expect(await events.text()).toMatch(/^:/);
});

it("refuses newer data and a damaged database, and touches neither", async () => {
  const data = folder();
  const file = join(data, "cloud-survey.sqlite");
  await (await start(data)).close();
  new Sqlite(file).exec("update settings set value = '99' where name = 'formatVersion'").close();
  const before = readFileSync(file);
  await expect(start(data)).rejects.toThrow(/newer Cloud Survey \(data format 99/);
  expect(readFileSync(file).equals(before)).toBe(true);

  const damaged = folder();
  writeFileSync(join(damaged, "cloud-survey.sqlite"), "not a database");
  await expect(start(damaged)).rejects.toThrow("Restore it from a backup");
});

it("names a wrong setting and a port in use", async () => {
  const environment = { JOB_CONCURRENCY: "many", UPLOAD_WINDOW: "8-20" };
  await expect(start(folder(), { environment })).rejects.toThrow(/UPLOAD_WINDOW[^]*JOB_CONCURRENCY/);
  const server = await start(folder());
  await expect(start(folder(), { port: Number(new URL(server.url).port) })).rejects.toThrow("is in use");
  await server.close();
});

it("clears idle uploads, old exports and stray blobs after a week, and nothing else", async () => {
  const server = await TestServer.start();
  onTestFinished(() => server.remove());
  const client = server.admin;
  const { project, layer, imported } = await createSite(client);
  const exported = await client.export({
    projectId: project.id,
    name: "x",
    format: "kml",
    layers: [{ versionId: layer.version.id }],
  });
  await client.send(project.id, "abandoned.csv", POINTS);
  const stray = await writeChunks(server.running.platform.blobs, [Buffer.from("stray")]);
  await client.call("deleteProject", { params: project });

  vi.setSystemTime(Date.now() + 8 * 24 * 3_600_000);
  await server.restart();
  await until(async () => !(await server.running.platform.blobs.storedAt(stray.sha256)));
  await server.restart();

  await client.call("restoreProject", { params: project });
  expect((await client.call("listSpaces")).items).toMatchObject([
    { reservedBytes: 0, usedBytes: Buffer.byteLength(POINTS) + exported.size },
  ]);
  expect((await client.attempt("getDownloadUrl", { body: { kind: "export", id: exported.id } })).status).toBe(404);
  expect(String(await client.download("file-version", imported.files[0].versionId))).toBe(POINTS);
  expect(await exportedRows(client, project.id, { versionId: layer.version.id })).toEqual(ROWS);
  const { indexUrl } = await client.call("getLayerContent", { params: layer.version });
  expect((await fetch(client.url + indexUrl)).status).toBe(200);
});
