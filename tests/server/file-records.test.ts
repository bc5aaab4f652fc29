import { afterAll, beforeAll, expect, it } from "vitest";
import { type Drive, driveOf } from "./support/drive.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let drive: Drive;
beforeAll(async () => void (drive = await driveOf((server = await TestServer.start()).admin)));
afterAll(() => server.remove());

it("lists, gives, renames, remarks on and deletes a file", async () => {
  const { client, roots, spaceId } = drive;
  const folderId = await drive.folder(roots["03"], "Notes");
  const [params, kept] = [await drive.file(folderId, "a.pdf", "12345"), await drive.file(folderId, "b.pdf")];
  const listed = async () =>
    (await client.call("listFiles", { query: { spaceId, folderId } })).items.map(({ name }) => name);

  await client.call("updateFile", { params, body: { name: "Акт.pdf" } });
  await client.call("updateFile", { params, body: { remark: "已签字" } });
  expect(await client.call("getFile", { params })).toMatchObject({
    name: "Акт.pdf",
    remark: "已签字",
    parentName: "Notes",
    version: { number: 1, size: 5 },
  });
  expect((await listed()).sort()).toEqual([kept.name, "Акт.pdf"]);

  await client.call("deleteFile", { params });
  expect(await listed()).toEqual([kept.name]);
  expect(await drive.trash()).toMatchObject([{ id: params.id, kind: "file", size: 5 }]);
});

it("makes, gives, renames and deletes a folder, and the tree follows", async () => {
  const { client, roots, spaceId } = drive;
  const outer = await client.call("createFolder", { body: { parentId: roots["04"], name: "2026" } });
  const inner = await client.call("createFolder", { body: { parentId: outer.id, name: "May" } });
  async function branches() {
    const { items } = await client.call("getFolderTree", { query: { spaceId } });
    return items
      .filter(({ type, parentId }) => type === "04" && parentId)
      .map(({ name, parentId }) => [name, parentId]);
  }

  await client.call("updateFolder", { params: outer, body: { name: "2027" } });
  const { path } = await client.call("getFolder", { params: inner });
  expect(path).toMatchObject([{ id: roots["04"] }, { name: "2027" }, { name: "May" }]);
  expect(await branches()).toEqual([
    ["2027", roots["04"]],
    ["May", outer.id],
  ]);

  await client.call("deleteFolder", { params: outer });
  expect(await branches()).toEqual([]);
});

it("deletes files and folders by their ids, and no others", async () => {
  const parent = await drive.folder(drive.roots["03"], "Mixed");
  const ids = [await drive.folder(parent, "Old"), (await drive.file(parent, "old.pdf")).id];
  await drive.file(parent, "new.pdf");
  await drive.client.call("deleteEntries", { body: { ids } });
  const { items } = await drive.client.call("listEntries", { query: { folderId: parent } });
  expect(items).toMatchObject([{ name: "new.pdf", kind: "file", parentName: "Mixed" }]);
});
