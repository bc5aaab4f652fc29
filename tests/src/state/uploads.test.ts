import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { FileStore } from "@tus/file-store";
import { Server, Upload } from "@tus/server";
import { expect, it, onTestFinished, vi } from "vitest";
import { LIMITS } from "#core/contract/limits.ts";
import { listedItems } from "#machines/upload/upload-rows.ts";
import { type Handler, openFakeBrowser, reply, success, until } from "#tests/src/fake-browser.ts";

/** IndexedDB, shared by the tabs of a test. */
const databases = vi.hoisted(() => new Map<string, Map<string, unknown>>());
vi.mock("idb-keyval", () => ({
  createStore: (_name: string, store: string) => databases.get(store) ?? databases.set(store, new Map()).get(store),
  keys: async (store) => [...store.keys()],
  get: async (key, store) => store.get(key),
  setMany: async (entries, store) => entries.forEach(([key, value]) => store.set(key, value)),
  delMany: async (keys, store) => keys.forEach((key) => store.delete(key)),
}));

const CHUNK = LIMITS.uploadChunkBytes;
const BYTES = Buffer.from(Uint8Array.from({ length: 2 * CHUNK + 77 }, (_, index) => index % 251));
const pick = () => [new File([BYTES], "topo.csv", { lastModified: 1 })];

/** A real tus server. The second chunk goes to `interrupt`, once. */
async function openSite(interrupt: Handler) {
  for (const store of databases.values()) store.clear();
  const directory = await mkdtemp(join(tmpdir(), "uploads-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  const datastore = new FileStore({ directory });
  const tus = new Server({ path: "/v1/file/uploads", datastore });
  const offsets: number[] = [];
  const stored: Buffer[] = [];
  let count = 0;

  const browser = await openFakeBrowser(async (request, response) => {
    if (request.headers.authorization !== "secret") return reply(response, 401, {});
    if (request.method === "PATCH" && offsets.push(Number(request.headers["upload-offset"])) === 2) {
      return interrupt(request, response);
    }
    if (request.method !== "POST") return tus.handle(request, response);
    const { size, uploadId = `upload-${++count}` } = await json(request);
    if (size) await datastore.create(new Upload({ id: uploadId, size, offset: 0 }));
    else stored.push(await readFile(join(directory, uploadId)));
    reply(response, 200, success({ uploadId, uploadUrl: `/v1/file/uploads/${uploadId}`, importId: "i1" }));
  });
  browser.localStorage.setItem("token", "secret");
  const arrivedWhole = async () => {
    await until(() => expect(stored).toHaveLength(1));
    return stored[0].equals(BYTES);
  };
  return { ...browser, offsets, datastore, arrivedWhole };
}

async function openTab(userId = "u1") {
  vi.resetModules();
  const { uploadsActor, setUploader } = await import("#src/state/uploads-actor.ts");
  const { uploads } = await import("#src/state/uploads.ts");
  uploadsActor.start();
  setUploader(userId);
  const close = () => setUploader(null);
  onTestFinished(close);
  const items = () => listedItems(uploadsActor.getSnapshot().context.rows);
  const reach = async (phase: string) => {
    await until(() => expect(items()[0]?.phase).toBe(phase));
    return items()[0];
  };
  return { uploads, items, reach, close };
}

async function stalledMidway() {
  const site = await openSite(() => {});
  const tab = await openTab();
  tab.uploads.add(pick(), "folder");
  await until(() => expect(site.offsets).toHaveLength(2));
  return { site, tab };
}

it("resumes after a lost connection, announces the file and leaves nothing stored", async () => {
  const site = await openSite((request) => request.socket.destroy());
  const { uploads, reach } = await openTab();
  const committed = new Promise((resolve) => uploads.onCommitted(resolve));
  uploads.add(pick(), "folder");
  await reach("done");
  expect([await site.arrivedWhole(), site.offsets, site.toasts]).toEqual([true, [0, CHUNK, CHUNK, 2 * CHUNK], []]);
  expect([await committed, ...[...databases.values()].map(({ size }) => size)]).toMatchObject([
    { importId: "i1" },
    0,
    0,
  ]);
});

it("resumes after a reload, for the same user only", async () => {
  const { site, tab } = await stalledMidway();
  tab.close();
  const stranger = await openTab("u2");
  await openTab();
  expect([await site.arrivedWhole(), site.offsets, stranger.items()]).toEqual([true, [0, CHUNK, CHUNK, 2 * CHUNK], []]);
});

it("stays paused across a reload, and starts again if the server has dropped it meanwhile", async () => {
  const { site, tab } = await stalledMidway();
  tab.uploads.pause(tab.items()[0].fid);
  tab.close();
  await site.datastore.remove("upload-1");
  const { uploads, reach } = await openTab();
  const { fid, sentBytes } = await reach("paused");
  uploads.resume(fid);
  expect([sentBytes, await site.arrivedWhole(), site.offsets.slice(2)]).toEqual([CHUNK, true, [0, CHUNK, 2 * CHUNK]]);
});

it("asks for a file that the browser has lost, and carries on when it is added again", async () => {
  const { site, tab } = await stalledMidway();
  tab.close();
  databases.get("files").clear();
  const { uploads, reach, items } = await openTab();
  expect((await reach("failed")).error).toMatch(/Add the same file again/);
  uploads.add(pick(), "folder");
  expect([await site.arrivedWhole(), site.offsets.slice(2), items().length]).toEqual([true, [CHUNK, 2 * CHUNK], 1]);
});

it("lets a second tab have an upload only once the first has closed", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const answers = vi.spyOn(BroadcastChannel.prototype, "postMessage");
  const { site, tab } = await stalledMidway();
  const second = await openTab();
  // Each round is the second tab's question and the first tab's answer.
  for (let round = 1; round <= 3; round++) {
    const settle = () => new Promise((resolve) => setImmediate(resolve));
    while (answers.mock.calls.length < 1 + 2 * round) await settle();
    await settle().then(settle);
    vi.advanceTimersByTime(500);
  }
  expect(second.items()).toEqual([]);
  tab.close();
  await second.reach("done");
  expect(site.offsets).toEqual([0, CHUNK, CHUNK, 2 * CHUNK]);
});
