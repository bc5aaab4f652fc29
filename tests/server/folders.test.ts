import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { type Drive, driveOf, expectBooksToBalance, setQuota } from "./support/drive.ts";
import { createSite, exportedRows, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let drive: Drive;

beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());
beforeEach(async () => void (drive = await driveOf(await server.addUser(randomUUID()))));
afterEach(() => expectBooksToBalance(server, drive));

const transfer = (ids: string[], folderId: string, onClash?: "keepBoth") => ({ body: { ids, folderId, onClash } });

it("gives a space its eleven roots, of which that of the projects takes nothing else", async () => {
  const { client, spaceId, roots, refusal, names } = drive;
  const project = await client.createProject("Bridge");
  const file = await drive.file(roots["03"], "a.bin");
  const { items } = await client.call("listFolderTypes", { query: { spaceId } });
  expect(items.map(({ type, entryCount }) => `${type}:${entryCount}`).join(" ")).toBe(
    "01:0 02:1 03:1 04:0 05:0 06:0 07:0 08:0 09:0 16:0 17:0",
  );
  expect([
    await refusal("createFolder", { body: { parentId: roots["02"], name: "x" } }),
    await refusal("initUpload", { body: { folderId: roots["02"], name: "x", size: 1 } }),
    await refusal("moveEntries", transfer([file.id], roots["02"])),
    await refusal("moveEntries", transfer([project.id], roots["03"])),
    await refusal("copyEntries", transfer([project.id], roots["03"])),
    await refusal("updateFolder", { params: { id: roots["03"] }, body: { name: "x" } }),
    await refusal("deleteFolder", { params: { id: roots["03"] } }),
  ]).toEqual([
    ...Array(3).fill("onlyProjectsHere"),
    "projectCannotMove",
    "projectCannotBeCopied",
    ...Array(2).fill("rootFolderFixed"),
  ]);
  await client.call("updateFolder", { params: project, body: { name: "Tunnel", remark: "north" } });
  expect(await drive.list(roots["02"])).toMatchObject([{ kind: "project", name: "Tunnel", remark: "north" }]);
  await client.call("deleteFolder", { params: project });
  expect(await names(roots["02"])).toEqual([]);
});

it("sorts naturally, folders first, across pages and either way", async () => {
  const { roots, names } = drive;
  const folders = ["2", "10", "Ель", "ёрш", "Жук", "ива", "Йод", "北京", "上海", "中山"];
  const files = ["a.bin", "a (2).bin", "B9.bin", "b010.bin", "b11.bin"];
  for (const name of folders.toReversed()) await drive.folder(roots["03"], name);
  for (const name of files.toReversed()) await drive.file(roots["03"], name);
  const pages = await Promise.all([1, 2, 3, 4].map((page) => names(roots["03"], { page, pageSize: 4 })));
  expect(pages.flat()).toEqual([...folders, ...files]);
  expect(await names(roots["03"], { order: "descending" })).toEqual([...folders.toReversed(), ...files.toReversed()]);
  expect((await names(roots["03"], { sort: "size" })).slice(-5)).toEqual([
    "a.bin",
    "B9.bin",
    "b11.bin",
    "b010.bin",
    "a (2).bin",
  ]);
  expect((await names(roots["03"], { sort: "size", order: "descending" })).slice(0, -4)).toEqual([
    ...folders,
    "a (2).bin",
  ]);
  expect((await names(roots["03"], { sort: "updatedAt" })).slice(-5)).toEqual(files.toReversed());
});

it("searches names and remarks at any depth, in any case, and takes % as itself", async () => {
  const { client, roots, names } = drive;
  const paths = [
    ["Мосты", "2024"],
    ["мосты", "2025"],
    ["МОСТЫ", "2024"],
  ];
  const { ids } = await client.call("ensureFolders", { body: { parentId: roots["03"], paths } });
  expect([ids[0] === ids[2], ids[0] === ids[1]]).toEqual([true, false]);
  await drive.file(ids[0], "мост 100%.bin");
  await drive.file(roots["05"], "мост.bin");
  await client.call("updateFile", { params: await drive.file(ids[1], "x.bin"), body: { remark: "Опора моста" } });
  expect(await names(roots["03"], { search: "МОСТ" })).toEqual(["Мосты", "x.bin", "мост 100%.bin"]);
  expect(await drive.list(roots["03"], { search: "%" })).toMatchObject([{ parentName: "2024" }]);
  const { path } = await client.call("getFolder", { params: { id: ids[1] } });
  expect(path.map(({ name }) => name)).toEqual(["", "Мосты", "2025"]);
});

it("takes ё and е for one letter in a search, and for two in a name", async () => {
  const { client, roots, names } = drive;
  await drive.folder(roots["03"], "Ёлки");
  for (const name of ["Ёлка.txt", "Елка.txt", "Палка.txt"]) await drive.file(roots["03"], name);
  await client.call("updateFile", { params: await drive.file(roots["03"], "x.bin"), body: { remark: "у ёлки" } });
  for (const search of ["ЕЛК", "ёлк", "е\u0308лк"]) {
    expect((await names(roots["03"], { search })).toSorted()).toEqual(["x.bin", "Ёлка.txt", "Ёлки", "Елка.txt"]);
  }
});

it("answers a loop, a clash, a path and too deep a nest each in its own way, and changes nothing", async () => {
  const { client, roots, refusal, folder, names } = drive;
  const outer = await folder(roots["03"], "Outer");
  const inner = await folder(outer, "inner");
  const [free, namesake] = [await drive.file(roots["05"], "free"), await drive.file(roots["05"], "OUTER")];
  const chain = (length: number) => ({ body: { parentId: roots["06"], paths: [Array(length).fill("d")] } });
  const [deepest] = (await client.call("ensureFolders", chain(31))).ids;
  expect([
    await refusal("moveEntries", transfer([outer], outer)),
    await refusal("moveEntries", transfer([outer], inner)),
    await refusal("copyEntries", transfer([outer], inner)),
    await refusal("moveEntries", transfer([free.id, namesake.id], roots["03"])),
    await refusal("createFolder", { body: { parentId: roots["05"], name: "outer" } }),
    await refusal("initUpload", { body: { folderId: roots["03"], name: "outer", size: 1 } }),
    await refusal("updateFile", { params: free, body: { name: "Outer" } }),
    await refusal("createFolder", { body: { parentId: outer, name: "a/b" } }),
    await refusal("updateFile", { params: free, body: { name: "..\\x" } }),
    await refusal("ensureFolders", chain(33)),
    await refusal("moveEntries", transfer([outer], deepest)),
    await refusal("copyEntries", transfer([outer], deepest)),
  ]).toEqual([
    ...Array(3).fill("folderIntoItself"),
    ...Array(4).fill("nameTaken"),
    ...Array(2).fill("nameHasPath"),
    ...Array(3).fill("folderTooDeep"),
  ]);
  expect([await names(roots["03"]), await names(roots["05"]), await names(deepest)]).toEqual([
    ["Outer"],
    ["free", "OUTER"],
    [],
  ]);
  expect(await refusal("moveEntries", transfer([inner], deepest))).toBe("none");
});

it("keeps an upload whose name a folder took while it was being sent", async () => {
  const { client, roots } = drive;
  const { uploadId } = await client.send(roots["03"], "plan.dwg", "x");
  await drive.folder(roots["03"], "Plan.dwg");
  expect((await client.call("commitUpload", { body: { uploadId } })).file.name).toBe("plan (2).dwg");
});

it("copies a folder whole, with newest versions and remarks, but never out of a stranger's space", async () => {
  const { client, roots, names } = drive;
  const outer = await drive.folder(roots["03"], "v1.2");
  await drive.file(await drive.folder(outer, "inner"), "deep.bin");
  await drive.file(outer, "a.bin", "old");
  const file = await drive.file(outer, "a.bin", "newer");
  await client.call("updateFile", { params: file, body: { remark: "kept" } });
  await drive.discard((await drive.file(outer, "deleted.bin")).id);
  await client.call("copyEntries", transfer([file.id, outer], roots["03"], "keepBoth"));

  expect(await names(roots["03"])).toEqual(["v1.2", "v1.2 (2)"]);
  const [inner, copy, ...others] = await drive.list((await drive.list(roots["03"]))[1].id);
  expect([await names(inner.id), copy.remark, others]).toEqual([["deep.bin"], "kept", []]);
  expect(String(await client.download("file-version", copy.version.id))).toBe("newer");

  const stranger = await driveOf(server.admin);
  for (const key of ["copyEntries", "moveEntries"] as const) {
    expect(await stranger.refusal(key, transfer([file.id], stranger.roots["03"]))).toBe("notFound");
  }
});

it("reads a file that enters a project at any depth, and no document, and only once", async () => {
  const { client, roots } = drive;
  const [first, second] = [await client.createProject("First", 4547), await client.createProject("Second", 4547)];
  const day = await drive.folder(first.id, "day 1");
  const { file, importId } = await client.upload(day, "points.csv", POINTS);
  expect(await client.settled(importId)).toMatchObject({ status: "done", projectId: first.id });
  expect((await client.upload(day, "report.PDF", "%PDF")).importId).toBeNull();
  expect(await client.call("moveEntries", transfer([day], await drive.folder(first.id, "week")))).toEqual({
    importIds: [],
  });

  const { importIds } = await client.call("moveEntries", transfer([day], second.id));
  expect(await Promise.all(importIds.map((id) => client.settled(id)))).toMatchObject([
    { status: "done", projectId: second.id, earlierLayerId: null },
  ]);
  await client.call("moveEntries", transfer([day], roots["07"]));
  expect(await client.call("getFolder", { params: { id: day } })).toMatchObject({ type: "07", projectId: null });
  expect(await drive.refusal("createImport", { body: { fileVersionId: file.versionId } })).toBe("notFound");
  expect([await client.layers(first.id), await client.layers(second.id)].map(({ length }) => length)).toEqual([1, 1]);
});

it("holds the quota under parallel uploads, copies and restores, and still lets a full space be emptied", async () => {
  const { client, roots, spaceId, refusal } = drive;
  const earlier = await drive.file(roots["03"], "a.bin", "x".repeat(10));
  const file = await drive.file(roots["03"], "a.bin", "y".repeat(10));
  await setQuota(server, spaceId, 65);
  const outcomes = await Promise.all(
    [1, 2, 3].flatMap((n) => [
      refusal("initUpload", { body: { folderId: roots["03"], name: `${n}.bin`, size: 10 } }),
      refusal("copyEntries", transfer([file.id], roots["05"], "keepBoth")),
      refusal("restoreFileVersion", { params: { id: earlier.versionId } }),
    ]),
  );
  expect(outcomes.toSorted()).toEqual([...Array(4).fill("none"), ...Array(5).fill("quotaExceeded")]);

  await setQuota(server, spaceId, 1);
  expect(String(await client.download("file-version", earlier.versionId))).toBe("x".repeat(10));
  await client.call("moveEntries", transfer([file.id], roots["06"]));
  await drive.discard(file.id);
  await drive.restore(file.id);
  await drive.discard(file.id);
  await drive.purge(file.id);
});

it("restores an earlier version as a new one, and shows what the space is used for", async () => {
  const { client, roots, spaceId } = drive;
  const project = await client.createProject("Bridge");
  const first = await drive.file(await drive.folder(project.id, "docs"), "a.pdf", "1");
  await drive.file(first.folderId, "a.pdf", "22");
  await drive.file(roots["03"], "b.bin", "4444");
  await drive.discard((await drive.file(roots["03"], "c.bin", "88888888")).id);
  const { file } = await client.call("restoreFileVersion", { params: { id: first.versionId } });
  expect(String(await client.download("file-version", file.version.id))).toBe("1");
  const { items } = await client.call("listFileVersions", { params: first, query: {} });
  expect(items.map(({ number, size }) => [number, size])).toEqual([
    [3, 1],
    [2, 2],
    [1, 1],
  ]);
  expect(await client.call("getSpaceUsage", { params: { id: spaceId } })).toEqual({
    projects: [{ id: project.id, name: "Bridge", bytes: 1 }],
    otherFiles: 4,
    earlierVersions: 3,
    trash: 8,
  });
});

it("files an export under its project's name while there is room, and exports all the same when there is none", async () => {
  const { client, roots, spaceId } = drive;
  const { project, layer } = await createSite(client);
  const request = { projectId: project.id, name: "out", format: "csv", layers: [{ versionId: layer.version.id }] };
  const exported = await client.export(request);
  await client.export(request);
  await setQuota(server, spaceId, 1);
  expect((await client.export(request)).job.status).toBe("done");

  const [folder] = await drive.list(roots["04"]);
  const copies = await drive.list(folder.id);
  expect([folder, ...copies].map(({ name }) => name)).toEqual([project.name, "out.csv", "out (2).csv"]);
  expect(await client.download("file-version", copies[0].version.id)).toEqual(
    await client.download("export", exported.id),
  );
});

it("lets a viewer copy out of a space, but neither move out of it nor file an export in it", async () => {
  const { client, roots, spaceId } = drive;
  const { project, layer } = await createSite(client);
  const [file] = await drive.list(project.id);
  const viewer = await driveOf(await server.addUser(randomUUID()));
  await sql`insert into members ("spaceId", "userId", role, "createdAt")
    values (${spaceId}, ${viewer.client.userId}, 'viewer', ${new Date().toISOString()})`.execute(
    server.running.platform.db,
  );

  expect(await viewer.refusal("moveEntries", transfer([file.id], viewer.roots["03"]))).toBe("moveBetweenSpaces");
  await viewer.client.call("copyEntries", transfer([file.id], viewer.roots["03"]));
  expect(await viewer.list(viewer.roots["03"])).toMatchObject([{ name: "points.csv", footprint: null }]);
  expect(await exportedRows(viewer.client, project.id, { versionId: layer.version.id })).toEqual(ROWS);
  expect(await drive.list(roots["04"])).toEqual([]);
});

it("lists what was done in a project, and announces each change", async () => {
  const { client } = drive;
  const author = (await client.call("listSpaces")).items[0].name;
  const { project, layer } = await createSite(client);
  const heard: string[] = [];
  onTestFinished(server.running.platform.events.subscribe(({ subject, id }) => void heard.push(`${subject} ${id}`)));
  const docs = await drive.folder(project.id, "docs");
  await drive.file(project.id, "a.pdf");
  const file = await drive.file(project.id, "a.pdf");
  for (const change of [
    () => client.call("updateFile", { params: file, body: { name: "b.pdf" } }),
    () => client.call("moveEntries", transfer([file.id], docs)),
    () => drive.discard(file.id),
    () => drive.restore(file.id),
  ]) {
    heard.length = 0;
    await change();
    expect(heard).toContain(`file ${file.id}`);
  }
  await client.call("copyEntries", transfer([file.id], docs, "keepBoth"));
  expect(heard).toContain(`folder ${docs}`);
  const system = await client.system(4548);
  await client.call("placeLayer", { params: layer, body: { system } });
  await client.call("updateProject", { params: project, body: { system } });
  await client.export({ projectId: project.id, name: "out", format: "csv", layers: [{ versionId: layer.version.id }] });

  const { items } = await client.call("listActivity", { params: project, query: {} });
  expect(items.toReversed().map(({ action, subject, detail }) => [action, subject, detail])).toEqual([
    ["created", project.name, ""],
    ["uploaded", "points.csv", ""],
    ["imported", "points", "1"],
    ["created", "docs", ""],
    ["uploaded", "a.pdf", ""],
    ["versioned", "a.pdf", "2"],
    ["renamed", "b.pdf", "a.pdf"],
    ["moved", "b.pdf", "docs"],
    ["deleted", "b.pdf", ""],
    ["restored", "b.pdf", ""],
    ["copied", "b (2).pdf", "docs"],
    ["placed", "points", system.name],
    ["systemChanged", project.name, system.name],
    ["exported", "out.csv", ""],
  ]);
  expect(new Set(items.map((item) => item.author))).toEqual(new Set([author]));
});
