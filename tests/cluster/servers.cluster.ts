import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, inject, it, onTestFinished, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { startServer } from "#server/main.ts";
import { run } from "#tests/cli/support.ts";
import { Client, until } from "#tests/server/support/client.ts";
import { addDevice } from "#tests/server/support/crews.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";
import { administer, newPlace } from "#tests/server/support/shared-place.ts";
import { createSite, exportedRows, POINTS, ROWS } from "#tests/server/support/site.ts";
import { pointCommandsAt } from "#tests/server/support/stored.ts";

const CLI = join(dirname(inject("jobProcess")), "cli.js");
const folders: string[] = [];
const folder = () => folders[folders.push(temporaryFolder()) - 1];

let place: Record<string, string>;
let servers: Awaited<ReturnType<typeof spawnServer>>[];
/** The same user, at each of two server processes that run no jobs. */
let one: Client, two: Client;

beforeAll(async () => {
  place = await newPlace();
  const environment = { ...place, JOB_CONCURRENCY: "0", DEFAULT_QUOTA_MB: "1" };
  servers = await Promise.all([1, 2].map(() => spawnServer({ data: folder(), program: [CLI], environment })));
  one = await new Client(servers[0].url).createAdministrator(servers[1].setupUrl);
  two = Object.assign(new Client(""), one, { url: servers[1].url });
});
afterAll(async () => {
  await Promise.all(servers.map((server) => server.stop()));
  for (const path of folders) rmSync(path, { recursive: true });
});
afterEach(() => void vi.unstubAllEnvs());

async function startWorker() {
  const child = spawn(process.execPath, [CLI, "worker", "--data", folder()], {
    env: { PATH: process.env.PATH, ...place },
  });
  const ended = once(child, "exit");
  onTestFinished(async () => {
    if (child.kill()) await ended;
  });
  await once(child.stdout, "data");
  return child;
}

/** Resolves with the way to wait for a text in the stream of events. False: the stream ended first. */
async function listenAt(client: Client) {
  const reader = (await client.fetch("/v1/api/events")).body.pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => reader.cancel());
  return async (wanted: string) => {
    for (let heard = ""; !heard.includes(wanted);) {
      const { value, done } = await reader.read();
      if (done) return false;
      heard += value;
    }
    return true;
  };
}

it("finishes on one server an upload that was begun on the other, and takes each chunk once", async () => {
  const { id: folderId } = await one.createProject("Uploads");
  const { uploadId, uploadUrl } = await one.call("initUpload", { body: { folderId, name: "both.bin", size: 9 } });
  await one.sendChunk(uploadUrl, 0, Buffer.from("012"));
  const racing = await Promise.all([one, two].map((client) => client.sendChunk(uploadUrl, 3, Buffer.from("345"))));
  expect(racing.map(({ status }) => status).sort((a, b) => a - b)).toEqual([204, 409]);
  await two.sendChunk(uploadUrl, 6, Buffer.from("678"));
  const [first, second] = await Promise.all(
    [two, one].map((client) => client.call("commitUpload", { body: { uploadId } })),
  );
  expect(second.file).toEqual(first.file);
  const { url } = await two.call("getDownloadUrl", { body: { kind: "file-version", id: first.file.versionId } });
  expect(Buffer.from(await one.bytesAt(url)).toString()).toBe("012345678");
});

it("gives the last of a quota to one caller, whichever server they ask", async () => {
  const { id: folderId } = await one.createProject("Quota");
  const replies = await Promise.all(
    [one, two, one, two, one, two].map((client, at) =>
      client.attempt("initUpload", { body: { folderId, name: `${at}.bin`, size: 600_000 } }),
    ),
  );
  expect(replies.filter(({ code }) => code === ERRORS.quotaExceeded.code)).toHaveLength(5);
});

it("carries a live event, a new membership and a device's position across", async () => {
  const hears = await listenAt(two);
  expect(await hears((await one.createProject("Heard")).id)).toBe(true);
  const { id: spaceId } = await one.call("createGroup", { body: { name: "Crew" } });
  const device = await addDevice(one, { spaceId });
  expect(await hears(device.id)).toBe(true);
  await device.report([{ latitude: 30, longitude: 114 }]);
  expect((await two.call("getCrewNews", { query: { spaceId, after: 0 } })).news).toMatchObject([
    { positions: [{ latitude: 30 }] },
  ]);
});

it("finishes a killed worker's job on another", async () => {
  const [doomed, project] = [await startWorker(), await one.createProject("Jobs", 4547)];
  // With its job process frozen, the job stays running for as long as this needs.
  const frozen = Number(execFileSync("pgrep", ["-P", String(doomed.pid)], { encoding: "utf8" }));
  process.kill(frozen, "SIGSTOP");
  onTestFinished(() => void process.kill(frozen, "SIGKILL"));
  const { importId: id } = await one.upload(project.id, "points.csv", POINTS);
  await until(async () => (await two.call("getImport", { params: { id } })).job.status === "running");

  await startWorker();
  doomed.kill("SIGKILL");
  expect((await two.settled(id)).status).toBe("done");
  const layers = await one.layers(project.id);
  expect(layers).toHaveLength(1);
  expect(await exportedRows(two, project.id, { versionId: layers[0].version.id })).toEqual(ROWS);
});

it("goes on after PostgreSQL has dropped every connection, and has browsers catch up", async () => {
  const heardBefore = await listenAt(two);
  const name = place.DATABASE_URL.split("/").at(-1);
  await administer(`select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);
  const listening = `select from pg_locks join pg_database on oid = database where datname = '${name}' and mode = 'ShareLock'`;
  await until(async () => (await administer(listening)) === 2);
  expect(await heardBefore("never sent")).toBe(false);
  const hears = await listenAt(two);
  expect(await hears((await one.createProject("After")).id)).toBe(true);
});

it("refuses a bucket that is another installation's, and half of the settings", async () => {
  const start = (environment) => startServer({ data: folder(), port: 0, environment });
  await expect(start({ ...(await newPlace()), S3_PREFIX: place.S3_PREFIX })).rejects.toThrow(
    "another installation's files",
  );
  await expect(start({ ...(await newPlace()), S3_BUCKET: "unmade" })).rejects.toThrow("The bucket cannot be used");
  await expect(start({ DATABASE_URL: place.DATABASE_URL })).rejects.toThrow(
    "S3_BUCKET, S3_ACCESS_KEY_ID, S3_SECRET_ACCESS_KEY: required",
  );
});

it("moves an embedded installation with one command, once its server has stopped", async () => {
  const [data, environment] = [folder(), await newPlace()];
  const embedded = await startServer({ data, port: 0, environment: {} });
  const client = await new Client(embedded.url).createAdministrator(embedded.setupUrl);
  const { project, layer } = await createSite(client);
  pointCommandsAt({ place: environment });
  expect((await run(["move", "--data", data])).err).toContain("Another Cloud Survey server is using");
  await embedded.close();
  await expect(startServer({ data, port: 0, environment })).rejects.toThrow("cloud-survey move");

  expect(await run(["move", "--data", data])).toMatchObject({ status: 0, err: "" });
  const moved = await startServer({ data: folder(), port: 0, environment });
  onTestFinished(() => moved.close());
  client.url = moved.url;
  expect(await exportedRows(client, project.id, { versionId: layer.version.id })).toEqual(ROWS);
});

it("uses a moved folder no more, and keeps a restored copy out of its original's place in the bucket", async () => {
  const [data, backup, environment] = [folder(), folder(), await newPlace()];
  await (await startServer({ data, port: 0, environment: {} })).close();
  pointCommandsAt({ place: environment });
  expect((await run(["move", "--data", data])).status).toBe(0);
  expect((await run(["backup", backup, "--data", folder()])).status).toBe(0);

  pointCommandsAt({ place: { ...(await newPlace()), S3_PREFIX: environment.S3_PREFIX } });
  expect((await run(["restore", backup, "--data", folder()])).err).toContain("another installation's files");
  vi.stubEnv("S3_PREFIX", `copy-${environment.S3_PREFIX}`);
  expect(await run(["restore", backup, "--data", folder()])).toMatchObject({ status: 0, err: "" });

  vi.unstubAllEnvs();
  expect((await run(["backup", backup, "--data", data])).err).toContain("was moved");
  await expect(startServer({ data, port: 0, environment: {} })).rejects.toThrow("was moved");
});
