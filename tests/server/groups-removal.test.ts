import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, it } from "vitest";
import { type Client, until } from "./support/client.ts";
import { createOffice } from "./support/office.ts";
import { createSite } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";
import { arrivedOf } from "./support/stored.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());

/** Gives a way to read the events up to the first that names an id. */
async function listen(client: Client) {
  const reader = (await client.fetch("/v1/api/events")).body.getReader();
  return async (id: string) => {
    let text = "";
    while (!text.includes(id)) text += Buffer.from((await reader.read()).value).toString();
    return [...text.matchAll(/^data: (.*)$/gm)].map(([, json]) => JSON.parse(json));
  };
}

it("starts a stream's events for a group at joining, and ends them at removal", async () => {
  const { groupId, owner, addUser, invite, about } = await createOffice(server);
  const guest = await addUser();
  const readUpTo = await listen(guest);
  await guest.call("joinGroup", { body: { code: (await invite("viewer")).code } });
  const seen = await owner.createProject("Seen");
  await owner.call("removeMember", about(guest));
  const unseen = await owner.createProject("Unseen");
  const own = await guest.createProject("Own");

  const events = await readUpTo(own.id);
  expect(events[0]).toEqual({ subject: "group", id: groupId, spaceId: groupId, projectId: null });
  expect(events.filter(({ spaceId }) => spaceId === groupId).at(-1).subject).toBe("group");
  expect(JSON.stringify(events)).toContain(seen.id);
  expect(JSON.stringify(events)).not.toContain(unseen.id);
});

it("closes the API, signed addresses and open uploads to a removed member, and frees their reservation", async () => {
  const { owner, add, about } = await createOffice(server);
  const editor = await add("editor");
  const { project, imported } = await createSite(editor);
  const { url } = await editor.call("getDownloadUrl", {
    body: { kind: "file-version", id: imported.files[0].versionId },
  });
  const { uploadId, uploadUrl } = await editor.call("initUpload", {
    body: { folderId: project.id, name: "a.bin", size: 8 },
  });
  expect((await editor.sendChunk(uploadUrl, 0, Buffer.alloc(4))).status).toBe(204);
  await editor.bytesAt(url);

  await owner.call("removeMember", about(editor));
  expect((await editor.attempt("getProject", { params: { id: project.id } })).status).toBe(404);
  expect((await fetch(editor.url + url)).status).toBe(404);
  expect((await editor.sendChunk(uploadUrl, 4, Buffer.alloc(4))).status).toBe(404);
  expect((await editor.attempt("commitUpload", { body: { uploadId } })).status).toBe(404);
  await until(async () => (await owner.call("listSpaces")).items[1].reservedBytes === 0);
  expect(await owner.layers(project.id)).toHaveLength(1);
});

it("cuts a removed member's download that is under way, and nobody else's", async () => {
  const { owner, add, about } = await createOffice(server);
  const viewer = await add("viewer");
  // More than the sockets' buffers hold.
  const size = 32 * 2 ** 20;
  const { file } = await owner.upload((await owner.createProject("Large")).id, "cloud.mp4", Buffer.alloc(size));
  const start = async (client: Client) =>
    fetch(
      client.url + (await client.call("getDownloadUrl", { body: { kind: "file-version", id: file.versionId } })).url,
    );
  const [kept, cut] = [await start(owner), await start(viewer)];

  await owner.call("removeMember", about(viewer));
  await expect(cut.arrayBuffer().then(() => "whole")).rejects.toThrow("terminated");
  expect((await kept.arrayBuffer()).byteLength).toBe(size);
});

it("cuts an upload that is under way when its editor becomes a viewer", async () => {
  const { owner, add, about } = await createOffice(server);
  const editor = await add("editor");
  const body = { folderId: (await owner.createProject("Slow")).id, name: "a.bin", size: 8 };
  const { uploadId, uploadUrl } = await editor.call("initUpload", { body });
  const headers = {
    Authorization: editor.token,
    "Tus-Resumable": "1.0.0",
    "Upload-Offset": "0",
    "Content-Type": "application/offset+octet-stream",
    "Content-Length": "8",
  };
  const sending = request(editor.url + uploadUrl, { method: "PATCH", headers });
  const broken = once(sending, "error");
  sending.write(Buffer.alloc(4));
  await until(() => arrivedOf(server, uploadId) === 4);

  await owner.call("updateMember", about(editor, "viewer"));
  expect((await broken)[0].code).toBe("ECONNRESET");
});
