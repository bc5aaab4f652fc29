import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { startServer } from "#server/main.ts";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import { storedVersion } from "#server/platform/database/open.ts";
import { run } from "#tests/cli/support.ts";
import { createHistory, layersOf, sha256, treeOf } from "./support/archives.ts";
import { Client } from "./support/client.ts";
import { addDevice } from "./support/crews.ts";
import { layOut } from "./support/old-data.ts";
import { temporaryFolder } from "./support/server-process.ts";
import { newPlace } from "./support/shared-place.ts";
import { alterBlob, pointCommandsAt } from "./support/stored.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());
afterEach(() => void vi.unstubAllEnvs());

function folder(): string {
  const path = temporaryFolder();
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

function command({ data, place }: Pick<TestServer, "data" | "place">, ...args: string[]) {
  pointCommandsAt({ place });
  return run([...args, "--data", data]);
}

/** A new installation, filled from a backup, with the administrator's old session. */
async function restored(backup: string) {
  const copy = new TestServer();
  copy.place = await newPlace();
  expect(await command(copy, "restore", backup)).toMatchObject({ status: 0, err: "" });
  await copy.restart();
  onTestFinished(() => copy.remove());
  return { copy, client: Object.assign(new Client(""), server.admin, { url: copy.running.url }) };
}

it("backs up while files arrive, and restores every file, layer and track", async () => {
  const [{ admin }, backup] = [server, folder()];
  const projectId = await createHistory(server, admin, "Quay");
  const device = await addDevice(admin);
  await device.report([{ latitude: 30.123456789012, longitude: 114.5 }]);
  const contentsOf = async (client: Client) => [await treeOf(client, projectId), await layersOf(client, projectId)];
  const [before, busy] = [await contentsOf(admin), await admin.createProject("Busy")];

  const backingUp = command(server, "backup", backup);
  let [isDone, sent] = [false, 0];
  void backingUp.then(() => (isDone = true));
  // oxlint-disable-next-line no-unmodified-loop-condition -- The backup ends it.
  for (; !isDone; sent++) await admin.upload(busy.id, `${sent}.bin`, `file ${sent}`);
  expect(await backingUp).toMatchObject({ status: 0, err: "" });
  expect((await run(["verify", backup])).out).toContain("0 missing, 0 altered, 0 orphaned");

  const { copy, client } = await restored(backup);
  expect(await contentsOf(client)).toEqual(before);
  const query = { spaceId: admin.spaceId };
  const { items: caught } = await client.call("listFiles", { query: { ...query, folderId: busy.id } });
  for (const { name, versionId } of caught)
    expect(String(await client.download("file-version", versionId))).toBe(`file ${Number.parseInt(name)}`);
  expect((await client.call("getCrewNews", { query })).news).toMatchObject([
    { positions: [{ latitude: 30.123456789012 }] },
  ]);
  await new Client(client.url).signIn();

  await copy.running.close();
  expect(await command(copy, "restore", backup)).toMatchObject({
    status: 1,
    err: expect.stringContaining("nothing was changed"),
  });
});

it("refreshes a backup with only what is new, and writes into no other folder", async () => {
  const [{ admin }, backup, other] = [server, folder(), folder()];
  const { id } = await admin.createProject("Twice");
  await admin.upload(id, "first.bin", "first");
  await command(server, "backup", backup);
  const inodeOf = (text: string) => statSync(join(backup, "blobs", sha256(text).slice(0, 2), sha256(text))).ino;
  const first = inodeOf("first");
  const { file } = await admin.upload(id, "second.bin", "second");
  await command(server, "backup", backup);
  expect(inodeOf("first")).toBe(first);
  expect(String(await (await restored(backup)).client.download("file-version", file.versionId))).toBe("second");

  writeFileSync(join(other, "letter.txt"), "mine");
  for (const target of [other, server.data]) expect((await command(server, "backup", target)).status).toBe(1);
  expect(readdirSync(other)).toEqual(["letter.txt"]);
  expect((await command({ data: folder(), place: server.place }, "restore", other)).err).toContain(
    "no finished backup",
  );
});

it("does not let a new installation replace the backup of another", async () => {
  const [backup, empty] = [folder(), await TestServer.start()];
  onTestFinished(() => empty.remove());
  await server.admin.upload((await server.admin.createProject("Kept")).id, "kept.bin", "kept");
  await command(server, "backup", backup);
  expect(await command(empty, "backup", backup)).toMatchObject({
    status: 1,
    err: expect.stringContaining("another installation"),
  });
  expect(existsSync(join(backup, "blobs", sha256("kept").slice(0, 2), sha256("kept")))).toBe(true);
});

it("finds missing, altered and orphaned blobs, and keeps a backup's sound copy of them", async () => {
  const [{ admin }, { blobs }, backup] = [server, server.running.platform, folder()];
  const { id } = await admin.createProject("Damaged");
  for (const name of ["gone", "rotten"]) await admin.upload(id, `${name}.bin`, name);
  const orphan = await writeChunks(blobs, [Buffer.from("orphan")]);
  expect((await command(server, "verify")).status).toBe(0);
  await command(server, "backup", backup);

  await blobs.remove(sha256("gone"));
  await alterBlob(server, sha256("rotten"), "ROTTEN");
  const { status, out } = await command(server, "verify", "--json");
  expect([status, JSON.parse(out)]).toMatchObject([
    1,
    {
      missing: [{ sha256: sha256("gone"), files: ["gone.bin"] }],
      altered: [{ sha256: sha256("rotten"), files: ["rotten.bin"] }],
      orphaned: expect.arrayContaining([orphan.sha256]),
    },
  ]);
  expect(await command(server, "backup", folder())).toMatchObject({
    status: 1,
    err: expect.stringContaining("2 more were missing"),
  });
  await command(server, "backup", backup);
  expect((await run(["verify", backup])).status).toBe(0);
});

it("copies an embedded database before it upgrades it", async () => {
  const data = folder();
  layOut("format-4", data, "select 1");
  await (await startServer({ data, port: 0, environment: {} })).close();
  const versions = await Promise.all(
    ["cloud-survey.format-4.sqlite", "cloud-survey.sqlite"].map((name) => storedVersion(join(data, name))),
  );
  expect([versions[0], versions[1] > 4, existsSync(join(data, `cloud-survey.format-${versions[1]}.sqlite`))]).toEqual([
    4,
    true,
    false,
  ]);
});
