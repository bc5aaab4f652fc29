import { createHash } from "node:crypto";
import { request } from "node:http";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { type Client, until } from "./support/client.ts";
import { TestServer } from "./support/test-server.ts";
import { arrivedOf, loseUpload, uploadsHeldBy } from "./support/stored.ts";

const MIB = 2 ** 20;
const options = { environment: { DEFAULT_QUOTA_MB: "1" } };
let server: TestServer;
let client: Client;
let folderId: string;
beforeAll(async () => {
  server = await TestServer.start(options);
  client = server.admin;
  folderId = (await client.createProject("Uploads")).id;
});
afterAll(() => server.remove());
afterEach(() => void vi.useRealTimers());

const init = (name: string, size: number) => client.attempt("initUpload", { body: { folderId, name, size } });
const commit = (uploadId: string) => client.attempt("commitUpload", { body: { uploadId } });
const head = (url: string) => client.fetch(url, { method: "HEAD", headers: { "Tus-Resumable": "1.0.0" } });
const space = async () => (await client.call("listSpaces")).items[0];
const addressOf = async ({ versionId: id }) =>
  client.url + (await client.call("getDownloadUrl", { body: { kind: "file-version", id } })).url;

it("resumes after a restart, and commits once however often it is asked", async () => {
  const { uploadId, uploadUrl } = (await init("resumed.bin", 10)).data;
  await client.sendChunk(uploadUrl, 0, Buffer.from("0123"));
  expect((await commit(uploadId)).code).toBe(ERRORS.uploadIncomplete.code);
  await server.restart(options);

  expect((await head(uploadUrl)).headers.get("Upload-Offset")).toBe("4");
  expect((await client.sendChunk(uploadUrl, 2, Buffer.from("23"))).status).toBe(409);
  expect((await client.sendChunk(uploadUrl, 4, Buffer.from("456789-too-much"))).status).toBe(413);
  expect((await client.sendChunk(uploadUrl, 4, Buffer.from("456789"))).status).toBe(204);
  const [first, ...again] = [...(await Promise.all([commit(uploadId), commit(uploadId)])), await commit(uploadId)];
  expect(again).toEqual([first, first]);
  const sha256 = createHash("sha256").update("0123456789").digest("hex");
  expect(first.data.file).toMatchObject({ name: "resumed.bin", versionNumber: 1, size: 10, sha256 });

  expect((await head(uploadUrl)).headers.get("Upload-Offset")).toBe("10");
  expect((await client.sendChunk(uploadUrl, 0, Buffer.from("x"))).status).toBe(409);
  expect(String(await client.download("file-version", first.data.file.versionId))).toBe("0123456789");
  expect(await space()).toMatchObject({ usedBytes: 10, reservedBytes: 0 });
  expect(await uploadsHeldBy(server)).toEqual([]);
});

/** A chunk whose body the test writes by hand. */
function openChunk(uploadUrl: string, more = {}) {
  const tus = { "Tus-Resumable": "1.0.0", "Upload-Offset": "0", "Content-Type": "application/offset+octet-stream" };
  const headers = { ...tus, ...more, Authorization: client.token };
  return request(client.url + uploadUrl, { method: "PATCH", headers }).on("error", () => {});
}

it("keeps what arrived of a chunk whose connection was lost", async () => {
  const { uploadId, uploadUrl } = (await init("cut.bin", 10)).data;
  const chunk = openChunk(uploadUrl, { "Content-Length": "10" });
  chunk.write("012");
  await until(() => arrivedOf(server, uploadId) === 3);
  chunk.destroy();

  await until(async () => (await head(uploadUrl)).headers.get("Upload-Offset") === "3");
  await client.sendChunk(uploadUrl, 3, Buffer.from("3456789"));
  expect(String(await client.download("file-version", (await commit(uploadId)).data.file.versionId))).toBe(
    "0123456789",
  );
});

it("takes no more than the declared size from a chunk of unstated length", async () => {
  const { uploadId, uploadUrl } = (await init("small.bin", 10)).data;
  const chunk = openChunk(uploadUrl, { "Transfer-Encoding": "chunked" });
  const { statusCode } = await new Promise<{ statusCode? }>((resolve) =>
    chunk.on("response", resolve).end(Buffer.alloc(11)),
  );
  expect(statusCode).toBe(413);
  expect((await commit(uploadId)).code).toBe(ERRORS.uploadIncomplete.code);
  await client.call("cancelUpload", { body: { uploadId } });
});

it("reserves the quota at the start, and frees it on cancelling", async () => {
  const free = MIB - (await space()).usedBytes;
  const replies = await Promise.all([init("a.bin", free), init("b.bin", free)]);
  expect(replies.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
  expect(await init("c.bin", 1)).toMatchObject({
    code: ERRORS.quotaExceeded.code,
    data: { params: { free: "0.00 B" } },
  });

  const { uploadId, uploadUrl } = replies.find(({ status }) => status === 200).data;
  await client.call("cancelUpload", { body: { uploadId } });
  expect(await space()).toMatchObject({ reservedBytes: 0, quotaBytes: MIB });
  expect([(await head(uploadUrl)).status, (await commit(uploadId)).status]).toEqual([410, 410]);
});

it("makes a version of a name in another case or composition, and keeps the earlier one", async () => {
  const first = (await client.upload(folderId, "Новый_%.txt", "one")).file;
  const second = (await client.upload(folderId, "НОВЫЙ_%.TXT".normalize("NFD"), "two")).file;
  expect(second).toMatchObject({ id: first.id, name: "Новый_%.txt", versionNumber: 2 });
  expect(String(await client.download("file-version", first.versionId))).toBe("one");
  for (const search of ["новый", "%"]) {
    expect((await client.call("listFiles", { query: { spaceId: client.spaceId, search } })).items).toEqual([second]);
  }
});

it.each(["", " ", "..", "a\nb.csv", "\ud800.csv", "x".repeat(256)])("refuses the name %j", async (name) =>
  expect((await init(name, 1)).code).toBe(ERRORS.nameInvalid.code),
);

it.each(["a/b.csv", "a\\b.csv", "../b.csv"])("refuses the path %j as a name", async (name) =>
  expect((await init(name, 1)).code).toBe(ERRORS.nameHasPath.code),
);

it("refuses a file over the limit", async () => {
  expect((await init("huge.bin", LIMITS.uploadBytes + 1)).code).toBe(ERRORS.fileTooLarge.code);
});

it("stores and returns an empty file", async () => {
  const { file } = await client.upload(folderId, "empty.csv", "");
  expect(await client.download("file-version", file.versionId)).toHaveLength(0);
});

it("serves ranges as an attachment under the file's own name, until the address expires", async () => {
  const name = '控制点 "Сеть".html';
  const url = await addressOf((await client.upload(folderId, name, "0123456789")).file);
  const { headers } = await fetch(url, { method: "HEAD" });
  const [, encoded] = /^attachment; filename="[ -~]+"; filename\*=UTF-8''(\S+)$/.exec(
    headers.get("Content-Disposition"),
  );
  expect(decodeURIComponent(encoded)).toBe(name);
  expect([headers.get("Content-Type"), headers.get("Content-Length")]).toEqual(["application/octet-stream", "10"]);

  const ranged = async (Range: string, more = {}) => {
    const response = await fetch(url, { headers: { Range, ...more } });
    return [response.status, response.headers.get("Content-Range"), await response.text()];
  };
  expect(await ranged("bytes=2-4")).toEqual([206, "bytes 2-4/10", "234"]);
  expect(await ranged("bytes=-2")).toEqual([206, "bytes 8-9/10", "89"]);
  expect(await ranged("bytes=10-")).toEqual([416, "bytes */10", ""]);
  expect(await ranged("bytes=2-4", { "If-Range": '"another"' })).toEqual([200, null, "0123456789"]);

  expect((await fetch(url.slice(0, -4))).status).toBe(404);
  vi.setSystemTime(Date.now() + 16 * 60_000);
  expect((await (await fetch(url)).json()).code).toBe(ERRORS.addressExpired.code);
});

it("says that an upload is gone when its bytes are, and frees its reservation", async () => {
  const { uploadId } = await client.send(folderId, "lost.bin", "lost");
  await loseUpload(server, uploadId);
  expect((await commit(uploadId)).code).toBe(ERRORS.uploadGone.code);
  expect((await space()).reservedBytes).toBe(0);
});

it.each([
  ["08:00-20:00", { "07:59": 409, "08:00": 200, "19:59": 200, "20:00": 409 }],
  ["22:00-06:00", { "21:59": 409, "00:30": 200, "06:00": 409 }],
])("keeps to the upload window %s", async (UPLOAD_WINDOW, expected) => {
  await server.restart({
    environment: { UPLOAD_WINDOW, UPLOAD_WINDOW_TIME_ZONE: "Asia/Shanghai", SUPPORT_PHONE: "555-0100" },
  });
  const day = new Date().toISOString().slice(0, 10);
  for (const [time, status] of Object.entries(expected)) {
    vi.setSystemTime(`${day}T${time}+08:00`);
    const reply = await init("timed.bin", 0);
    expect([time, reply.status, reply.msg.includes("555-0100")]).toEqual([time, status, status === 409]);
  }
});
