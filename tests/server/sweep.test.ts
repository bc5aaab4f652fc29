import { randomBytes, randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { findUpload } from "#server/files/upload-store.ts";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import { referencedBlobs, retainBlob } from "#server/platform/blobs/references.ts";
import type { Platform } from "#server/platform/platform.ts";
import { startSweeper } from "#server/platform/sweeper.ts";
import { DAY, HOUR, timestamp } from "#server/platform/time.ts";
import { type Client, until } from "./support/client.ts";
import { type Drive, driveOf, expectBooksToBalance } from "./support/drive.ts";
import { exportedRows, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

vi.mock("#server/platform/sweeper.ts", { spy: true });

let server: TestServer;
let platform: Platform;
let client: Client;
let drive: Drive;
let chores: (() => Promise<void>)[];

beforeAll(async () => {
  // The server hands over its chores, so that they run only when a test says so.
  vi.mocked(startSweeper).mockImplementationOnce((given) => {
    chores = given;
    return async () => {};
  });
  server = await TestServer.start();
  [platform, client] = [server.running.platform, server.admin];
  drive = await driveOf(client);
});
afterAll(() => server.remove());
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function sweep(): Promise<void> {
  for (const chore of chores) await chore();
}

const store = async (bytes: Uint8Array = randomBytes(8)) => (await writeChunks(platform.blobs, [bytes])).sha256;
const listBlobs = (): Promise<string[]> => Readable.from(platform.blobs.list()).toArray();
const commit = ({ uploadId }) => client.call("commitUpload", { body: { uploadId } });
const send = (bytes: Uint8Array) => client.send(drive.roots["03"], `${randomUUID()}.bin`, bytes);
const bytesOf = ({ file }) => client.download("file-version", file.versionId);

/**
 * Makes every blob so far a day old, but none that is stored later. A store dates blobs by its own clock, in whole seconds
 * if it is S3. Resolves to a stray blob, whose end shows that a sweep did its work.
 */
async function ageBlobs(): Promise<string> {
  const stray = await store();
  const storedAt = await platform.blobs.storedAt(stray);
  await until(async () => +(await platform.blobs.storedAt(await store(Buffer.from("clock")))) > +storedAt + 1);
  vi.setSystemTime(+storedAt + 1 + DAY);
  return stray;
}

async function waitDays(days: number): Promise<void> {
  vi.setSystemTime(Date.parse(timestamp()) + days * DAY);
  await client.signIn();
}

/** Stands in for the next call of a method. `around` says when the real one runs. */
function intercept(owner, method: string, around: (proceed: () => Promise<unknown>) => Promise<unknown>): void {
  const real = owner[method].bind(owner);
  vi.spyOn(owner, method).mockImplementationOnce((...given) => around(() => real(...given)));
}

/** A commit stores by one method from a folder, and by the other from a bucket. */
function interceptStoring(around: Parameters<typeof intercept>[2]): void {
  for (const method of ["addFile", "write"]) intercept(platform.blobs, method, around);
}

const thenSweep = (proceed: () => Promise<unknown>) => proceed().finally(sweep);

function gate() {
  let open: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

it("runs the chores at the start and each hour, past one that fails, until it is stopped", async () => {
  vi.useFakeTimers();
  const chore = vi.fn(async () => {});
  vi.spyOn(console, "error").mockImplementation(() => {});
  const stop = startSweeper([() => Promise.reject(new Error("A chore that fails")), chore]);
  await vi.advanceTimersByTimeAsync(3 * HOUR - 1);
  await stop();
  await vi.advanceTimersByTimeAsync(DAY);
  expect(chore).toHaveBeenCalledTimes(3);
});

it("spares an old stray blob whose bytes a commit has just stored again", async () => {
  const bytes = randomBytes(1000);
  await store(bytes);
  const upload = await send(bytes);
  const stray = await ageBlobs();
  interceptStoring(thenSweep);
  const committed = await commit(upload);
  expect(await platform.blobs.storedAt(stray)).toBeNull();
  await sweep();
  expect(await bytesOf(committed)).toEqual(bytes);
});

/** Wraps a step that stores the blob, so that it runs after the sweep has doomed the old one and before that goes. */
function crossRemovalOf(sha256: string) {
  const [decided, storedAgain] = [gate(), gate()];
  const remove = platform.blobs.remove.bind(platform.blobs);
  vi.spyOn(platform.blobs, "remove").mockImplementation(async (doomed, olderThan) => {
    if (doomed === sha256) {
      decided.open();
      await storedAgain.opened;
    }
    await remove(doomed, olderThan);
  });
  return async (proceed: () => Promise<unknown>) => {
    const sweeping = sweep();
    await decided.opened;
    return proceed()
      .finally(storedAgain.open)
      .finally(() => sweeping);
  };
}

it("makes no file without its bytes when they are stored again just as the sweep removes them", async () => {
  const bytes = randomBytes(1000);
  const sha256 = await store(bytes);
  const upload = await send(bytes);
  await ageBlobs();
  interceptStoring(crossRemovalOf(sha256));
  expect(await bytesOf(await commit(upload))).toEqual(bytes);
  await expectBooksToBalance(server, drive);
});

it("finishes an import whose features are stored again just as the sweep removes them", async () => {
  const project = await client.createProject("Crossed", 4547);
  const before = await listBlobs();
  intercept(platform.tasks, "runForJob", (proceed) => proceed().then(() => Promise.reject(new Refusal("jobFailed"))));
  // Other codes than any earlier import had, so that its blobs are its own.
  const failed = await client.importFile(project.id, "points.csv", POINTS.replaceAll("CP", "BM"));
  const needed = (await referencedBlobs(platform.db)).map(({ sha256 }) => sha256);
  const [left] = (await listBlobs()).filter((sha256) => !before.includes(sha256) && !needed.includes(sha256));
  await ageBlobs();

  intercept(platform.tasks, "runForJob", crossRemovalOf(left));
  expect((await client.runImport(failed.id, { settings: {} })).status).toBe("done");
  expect(await platform.blobs.storedAt(left)).not.toBeNull();
});

it("refers to no blob that was never stored", async () => {
  const absent = { sha256: randomBytes(32).toString("hex"), size: 1 };
  await expect(platform.transact((tx) => retainBlob(tx, absent, randomUUID()))).rejects.toThrow("is not in the store");
});

it("spares what a running import reads and writes, though a failed one left the same blobs a day ago", async () => {
  const project = await client.createProject("Site", 4547);
  intercept(platform.tasks, "runForJob", (proceed) => proceed().then(() => Promise.reject(new Refusal("jobFailed"))));
  const failed = await client.importFile(project.id, "points.csv", POINTS);
  expect(failed.status).toBe("refused");
  const stray = await ageBlobs();

  intercept(platform.tasks, "runForJob", thenSweep);
  expect((await client.runImport(failed.id, { settings: {} })).status).toBe("done");
  expect(await platform.blobs.storedAt(stray)).toBeNull();
  await sweep();
  const [{ version }] = await client.layers(project.id);
  expect(await exportedRows(client, project.id, { versionId: version.id })).toEqual(ROWS);
  expect(String(await client.download("file-version", failed.files[0].versionId))).toBe(POINTS);
});

it("clears old trash and an abandoned upload in the middle of a chunk of an upload that is as old", async () => {
  const bytes = randomBytes(3000);
  await drive.discard((await drive.file(drive.roots["03"], "same.bin", bytes)).id);
  const abandoned = await send(randomBytes(500));
  const body = { folderId: drive.roots["03"], name: "resumed.bin", size: bytes.length };
  const upload = await client.call("initUpload", { body });
  await client.sendChunk(upload.uploadUrl, 0, bytes.subarray(0, 1000));
  await waitDays(31);

  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const headers = {
    "Tus-Resumable": "1.0.0",
    "Upload-Offset": "1000",
    "Content-Type": "application/offset+octet-stream",
  };
  const sending = client.fetch(upload.uploadUrl, { method: "PATCH", headers, body: readable, duplex: "half" } as never);
  await writer.write(bytes.subarray(1000, 2000));
  await until(async () => Date.parse((await findUpload(platform.db, upload.uploadId)).touchedAt) >= Date.now());
  await sweep();
  expect(await drive.trash()).toEqual([]);
  expect((await client.call("listSpaces")).items[0].reservedBytes).toBe(bytes.length);
  await writer.write(bytes.subarray(2000));
  await writer.close();
  expect((await sending).status).toBe(204);

  const committed = await commit(upload);
  const refusal = await client.attempt("commitUpload", { body: { uploadId: abandoned.uploadId } });
  expect(refusal.code).toBe(ERRORS.uploadGone.code);
  // By now the purged file's claim on the same blob has run out.
  await waitDays(2);
  await sweep();
  expect(await bytesOf(committed)).toEqual(bytes);
  await expectBooksToBalance(server, drive);
});

it("spares an idle upload that is taken up again after the sweep has listed it", async () => {
  const bytes = randomBytes(2000);
  const first = await send(randomBytes(10));
  const upload = await client.call("initUpload", {
    body: { folderId: drive.roots["03"], name: "late.bin", size: 2000 },
  });
  await client.sendChunk(upload.uploadUrl, 0, bytes.subarray(0, 1000));
  await waitDays(8);

  // The sweep waits for the first upload's commit before it comes to the second.
  let sweeping: Promise<unknown>;
  interceptStoring(async (proceed) => {
    sweeping = Promise.all(chores.map((chore) => chore()));
    await client.call("listSpaces");
    await client.sendChunk(upload.uploadUrl, 1000, bytes.subarray(1000));
    return proceed();
  });
  await commit(first);
  await sweeping;
  expect(await bytesOf(await commit(upload))).toEqual(bytes);
});
