import { readFileSync } from "node:fs";
import { randomBytes, randomUUID } from "node:crypto";
import { unzipSync, zipSync } from "fflate";
import { afterAll, beforeAll, expect, it } from "vitest";
import { isArchiveName } from "#core/contract/archive-name.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import { setQuota, setRole } from "#server/spaces/public.ts";
import {
  activityOf,
  archiveOf,
  backUp,
  backupsOf,
  createHistory,
  ended,
  layersOf,
  restore,
  RESURVEY,
  sha256,
  treeOf,
} from "./support/archives.ts";
import type { Client } from "./support/client.ts";
import { featuresIn } from "./support/editing.ts";
import { createSite, exportedRows, FOOTPRINT, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";
import { alterBlob } from "./support/stored.ts";

let first: TestServer, second: TestServer;
let author: Client, projectId: string, archive: Buffer, activity: object[];
beforeAll(async () => {
  [first, second] = await Promise.all([TestServer.start(), TestServer.start()]);
  author = await first.addUser("surveyor");
  projectId = await createHistory(first, author, "桥 Мост");
  activity = await activityOf(author, projectId);
  archive = await archiveOf(author, projectId);
});
afterAll(() => Promise.all([first.remove(), second.remove()]));

const usedBy = async (client: Client) => (await client.call("listSpaces")).items[0].usedBytes;
const assign = ({ running: { platform } }: TestServer, spaceId: string, { userId }: Client, role) =>
  platform.transact((tx) => setRole(tx, platform.events, spaceId, userId, role));

it("restores every file version, layer version and deed on another server", async () => {
  const client = await second.addUser("heir");
  const { project } = await restore(client, archive);
  const files = [POINTS, RESURVEY, "%PDF-1.4 plan", "nothing to read", RESURVEY].join("");
  expect(await usedBy(client)).toBe(archive.length + Buffer.byteLength(files));
  const [last, ...earlier] = await activityOf(client, project.id);
  expect(last).toMatchObject({ author: "heir", action: "restored" });
  expect(new Set(earlier)).toEqual(new Set(activity));
  expect(await treeOf(client, project.id)).toEqual(await treeOf(author, projectId));
  expect(await layersOf(client, project.id)).toEqual(await layersOf(author, projectId));

  const { name, system, footprint, layerCount, createdAt } = await author.call("getProject", {
    params: { id: projectId },
  });
  expect(await client.call("getProject", { params: project })).toMatchObject({
    name,
    system,
    footprint,
    layerCount,
    createdAt,
  });
});

it("opens the archive that format 2 wrote", async () => {
  const client = await second.addUser("draughtsman");
  const { project } = await restore(client, readFileSync("tests/fixtures/archives/format-2.survey.zip"));
  const [{ style, version }] = await client.layers(project.id);
  expect(style).toMatchObject({ opacity: 0.5, labels: ["attribute:Глубина"] });
  expect(version.setup.columns).toEqual([{ key: "Depth", name: "Глубина", type: "number" }]);
  expect(await featuresIn(client, version)).toMatchObject([
    { name: "MH1", attributes: { Глубина: "1.20" }, look: { group: "Drains", colour: "#0000ff" } },
    { name: "Fence", shape: "line", look: { dashes: [1, 2] } },
  ]);
});

it("opens the archive that format 1 wrote", async () => {
  const client = await second.addUser("archivist");
  const { project } = await restore(client, readFileSync("tests/fixtures/archives/format-1.survey.zip"));
  expect(await client.call("getFolder", { params: project })).toMatchObject({ name: "桥 Мост", remark: "Заказ 17" });
  expect(await treeOf(client, project.id)).toEqual({
    "Empty/": { remark: "" },
    "外业/": { remark: "" },
    "外业/День 1/": { remark: "" },
    "外业/День 1/points.csv": {
      remark: "",
      footprint: expect.any(Array),
      versions: [RESURVEY, POINTS].map((text) => expect.objectContaining({ text, author: "surveyor" })),
    },
    "blank.png": expect.objectContaining({ versions: [expect.objectContaining({ text: "" })] }),
    "notes.csv": expect.objectContaining({ versions: [expect.objectContaining({ text: "nothing to read" })] }),
    "план: схема.pdf": expect.objectContaining({ remark: "已签字" }),
  });

  const [{ versions, ...layer }, ...others] = await layersOf(client, project.id);
  expect([layer, others]).toMatchObject([{ name: "Topo 1/500", style: { colour: "#123456" }, nextFeatureId: 11 }, []]);
  const edited = [ROWS[1], ROWS[2], "New,3362500.5,541300.25,,"];
  expect(versions.map(({ cause, placement, rows }) => [cause, placement.system.epsg, rows])).toEqual([
    ["import", 4547, ROWS],
    ["edit", 4547, ROWS.slice(1)],
    ["edit", 4547, edited],
    ["placement", 4548, edited],
    ["import", 4547, ["R1,3362401.1000,541201.2000,20.3000,CP"]],
    ["restore", 4547, [expect.stringMatching(/^Б,3362410\.125,541260\.250,24(\.0+)?,树$/), ...edited.slice(1)]],
  ]);

  const { items } = await client.call("listTrash", { query: { spaceId: client.spaceId } });
  expect(items.map(({ name }) => name).sort()).toEqual(["Old", "spare", "spare"]);
  await client.call("restoreEntries", { body: { ids: items.map(({ id }) => id) } });
  expect((await treeOf(client, project.id))["Old/spare.csv"].versions[0].text).toBe(RESURVEY);
  expect(await client.layers(project.id)).toHaveLength(3);
});

it("is a ZIP64 in which a person finds the originals and their checksums", () => {
  const entries = unzipSync(archive);
  const texts = Object.fromEntries(Object.entries(entries).map(([path, bytes]) => [path, String(Buffer.from(bytes))]));
  expect(archive.includes("PK\x06\x06")).toBe(true);
  expect(texts).toMatchObject({
    "files/外业/День 1/points.csv": RESURVEY,
    "earlier-versions/1/files/外业/День 1/points.csv": POINTS,
    "files/план_ схема.pdf": "%PDF-1.4 plan",
    "trash/Old/spare.csv": RESURVEY,
  });
  const { SHA256SUMS: _sums, ...listed } = entries;
  const lines = Object.entries(listed).map(([path, bytes]) => `${sha256(bytes)}  ${path}\n`);
  expect(texts.SHA256SUMS).toBe(lines.join(""));
  expect(texts["manifest.json"]).not.toContain("@example.test");
});

it("takes an archive that was unpacked and packed again, folder and all", async () => {
  const moved = Object.entries(unzipSync(archive)).map(([path, bytes]) => [`Мой/${path}`.normalize("NFD"), bytes]);
  const again = zipSync({ "__MACOSX/Мой/._manifest.json": new Uint8Array(4), ...Object.fromEntries(moved) });
  const client = await second.addUser("mac");
  expect(await treeOf(client, (await restore(client, again)).project.id)).toEqual(await treeOf(author, projectId));
});

it("restores beside the original under a free name, as a project that works and can be backed up again", async () => {
  const client = await first.addUser("twice");
  const { project } = await createSite(client);
  const { file } = await backUp(client, project.id);
  expect([isArchiveName(file.name), file.folderId]).toEqual([true, (await backupsOf(client)).id]);
  const start = () =>
    client.call("restoreArchive", { body: { fileVersionId: file.versionId, spaceId: client.spaceId } });
  const runs = await Promise.all([await start(), await start()].map((run) => ended(client, run)));
  expect(runs.map((run) => run.project.name).sort()).toEqual([`${project.name} (2)`, `${project.name} (3)`]);

  const copy = runs[0].project;
  const [layer] = await client.layers(copy.id);
  const { indexUrl } = await client.call("getLayerContent", { params: layer.version });
  const index = new PointIndex(await client.bytesAt(indexUrl));
  expect([index.size, index.east(0)]).toEqual([3, expect.closeTo(FOOTPRINT[0], 8)]);
  const body = { clientId: randomUUID(), baseVersionId: layer.version.id, changes: [{ id: 1, feature: null }] };
  const { version } = await client.call("editLayer", { params: layer, body });
  expect(await exportedRows(client, copy.id, { versionId: version.id })).toEqual(ROWS.slice(1));

  const { project: third } = await restore(second.admin, await archiveOf(client, copy.id));
  expect((await treeOf(second.admin, third.id))["points.csv"].versions[0].author).toBe("twice");
});

it("backs up a project whose imported file has been moved out of it, or purged", async () => {
  const client = await first.addUser("mover");
  for (const purged of [false, true]) {
    const { project, layer } = await createSite(client);
    const ids = (await client.call("listEntries", { query: { folderId: project.id } })).items.map(({ id }) => id);
    if (purged) for (const key of ["deleteEntries", "purgeEntries"] as const) await client.call(key, { body: { ids } });
    else await client.call("moveEntries", { body: { ids, folderId: (await backupsOf(client)).id } });
    const restored = (await restore(client, await archiveOf(client, project.id))).project;
    const [{ name, version }] = await client.layers(restored.id);
    expect([name, await exportedRows(client, restored.id, { versionId: version.id })]).toEqual([layer.name, ROWS]);
  }
});

it("keeps a group's backup in its maker's own folder, and restores only where the user is an editor", async () => {
  const [owner, member] = [await first.addUser("owner"), await first.addUser("member")];
  const { id: spaceId } = await owner.call("createGroup", { body: { name: "Crew" } });
  const project = await owner.call("createProject", { body: { spaceId, name: "Shared", system: null } });
  await assign(first, spaceId, member, "viewer");
  const { file } = await backUp(member, project.id);
  expect([file.folderId, await usedBy(member)]).toEqual([(await backupsOf(member)).id, file.size]);

  const body = { fileVersionId: file.versionId, spaceId };
  expect((await member.attempt("restoreArchive", { body })).status).toBe(403);
  expect((await owner.attempt("restoreArchive", { body })).status).toBe(404);
  await assign(first, spaceId, member, "editor");
  const run = await ended(member, await member.call("restoreArchive", { body }));
  expect(run.project).toMatchObject({ spaceId, name: "Shared (2)" });
});

it("adds nothing when a job is cancelled or its user removed, and runs a job again after a restart", async () => {
  const [owner, member] = [await second.addUser("chief"), await second.addUser("leaver")];
  const { id: spaceId } = await owner.call("createGroup", { body: { name: "Crew" } });
  const project = await owner.call("createProject", { body: { spaceId, name: "Shared", system: null } });
  await assign(second, spaceId, member, "editor");
  const { file } = await backUp(member, project.id);
  const start = (into: string) =>
    member.call("restoreArchive", { body: { fileVersionId: file.versionId, spaceId: into } });

  await second.running.platform.jobs.stop();
  const [cancelled, kept] = [await start(member.spaceId), await start(member.spaceId)];
  const [intoGroup, ofGroup] = [
    await start(spaceId),
    await member.call("backUpProject", { body: { projectId: project.id } }),
  ];
  await member.call("cancelJob", { params: cancelled.job });
  await assign(second, spaceId, member, null);
  await second.restart();
  owner.url = member.url = second.running.url;

  expect(await ended(member, cancelled)).toMatchObject({ job: { status: "cancelled" }, project: null });
  expect((await ended(member, kept)).project.name).toBe("Shared");
  expect((await ended(member, ofGroup)).failure.code).toBe("archiveSourceGone");
  expect((await ended(owner, intoGroup)).failure.code).toBe("archiveSourceGone");
  for (const [client, space] of [
    [member, member.spaceId],
    [owner, spaceId],
  ] as const) {
    expect((await client.call("listProjects", { query: { spaceId: space } })).total).toBe(1);
  }
});

it("needs room in the personal space, which is listed first, to back up a group's project", async () => {
  const client = await first.addUser("cramped");
  const { id: spaceId } = await client.call("createGroup", { body: { name: "Crew" } });
  const project = await client.call("createProject", { body: { spaceId, name: "Shared", system: null } });
  const allow = (id: string, bytes: number | null) => first.running.platform.transact((tx) => setQuota(tx, id, bytes));
  expect((await client.call("listSpaces", { query: {} })).items.map(({ id }) => id)).toEqual([client.spaceId, spaceId]);

  await allow(client.spaceId, 0);
  expect((await backUp(client, project.id)).failure.code).toBe("backupOverQuota");
  await allow(client.spaceId, null);
  await allow(spaceId, 0);
  expect((await backUp(client, project.id)).job.status).toBe("done");
});

it("makes no archive past the quota, or of bytes that have rotted on the disk", async () => {
  const client = await first.addUser("full");
  const project = await client.createProject("Photos");
  const photo = randomBytes(50_000);
  await client.upload(project.id, "photo.jpg", photo);
  const { transact } = first.running.platform;
  await transact((tx) => setQuota(tx, client.spaceId, 90_000));
  expect((await backUp(client, project.id)).failure.code).toBe("backupOverQuota");

  await transact((tx) => setQuota(tx, client.spaceId, null));
  await alterBlob(first, sha256(photo), photo.toReversed());
  const { failure } = await backUp(client, project.id);
  expect(failure).toMatchObject({ code: "backupSourceDamaged", params: { part: "files/photo.jpg" } });
  expect([await usedBy(client), (await backupsOf(client)).entryCount]).toEqual([50_000, 0]);
});
