import { createHash, randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { LIMITS } from "#core/contract/limits.ts";
import { addFileVersion, recordFootprint, rootFolderOf } from "#server/files/public.ts";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import { readConfig } from "#server/platform/config.ts";
import { openPlatform } from "#server/platform/platform.ts";
import { Client } from "#tests/server/support/client.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";
import { MEGABYTE, residentBytes, withPeak } from "./measure.ts";

const FILES = 10_000;
const CALLS = 100;
/** As the Files drawer asks. */
const PAGE_SIZE = LIMITS.pageSize;
const LARGE_BYTES = 2 ** 31;
const STEMS = ["Bridge", "Съёмка", "测量", "road"];

/** Through the server's own code, since ten thousand uploads would take minutes. */
export async function fillFolder(data: string, { spaceId, userId }: Client): Promise<string> {
  const platform = await openPlatform(readConfig({}, { data }));
  const blobs = await Promise.all(STEMS.map((stem) => writeChunks(platform.blobs, [Buffer.from(stem)])));
  const folder = await rootFolderOf(platform, spaceId, "03");
  await platform.transact(async (tx) => {
    for (let at = 0; at < FILES; at++) {
      const name = `${STEMS[at % STEMS.length]} ${(at * 7919) % FILES}.bin`;
      const { id } = await addFileVersion(tx, folder, { name, blob: blobs[at % STEMS.length], createdBy: userId });
      await recordFootprint(tx, id, id, [at / 1000, 30, at / 1000, 30]);
    }
  });
  await platform.close();
  return folder.id;
}

/** The 95th percentile, over pages from the first to the last. */
export async function listingMs(
  user: Client,
  query: { folderId: string },
  expected: number,
  pauseMs = 0,
): Promise<number> {
  const times: number[] = [];
  for (let call = 0; call < CALLS; call++) {
    const page = 1 + (call % Math.ceil(expected / PAGE_SIZE));
    if (pauseMs) await delay(pauseMs);
    const start = performance.now();
    const { data } = await user.attempt("listEntries", { query: { ...query, page, pageSize: PAGE_SIZE } });
    times.push(performance.now() - start);
    if (data.total !== expected || data.items.length === 0) throw new Error(`${data.total} found, not ${expected}.`);
  }
  return times.sort((a, b) => a - b)[Math.ceil(CALLS * 0.95) - 1];
}

/** Up in the client's chunks, and down both by itself and in a zip. */
async function sendAndFetch(user: Client, folderId: string): Promise<void> {
  const { uploadId, uploadUrl } = await user.call("initUpload", {
    body: { folderId, name: "large.bin", size: LARGE_BYTES },
  });
  const [chunk, sent, received] = [randomBytes(LIMITS.uploadChunkBytes), createHash("sha256"), createHash("sha256")];
  for (let at = 0; at < LARGE_BYTES; at += chunk.length) {
    chunk.writeDoubleBE(at);
    sent.update(chunk);
    await user.sendChunk(uploadUrl, at, chunk);
  }
  const { file } = await user.call("commitUpload", { body: { uploadId } });
  const bodyAt = async ({ url }) => (await fetch(user.url + url)).body as unknown as AsyncIterable<Uint8Array>;

  const plain = await user.call("getDownloadUrl", { body: { kind: "file-version", id: file.versionId } });
  for await (const bytes of await bodyAt(plain)) received.update(bytes);
  if (received.digest("hex") !== sent.digest("hex")) throw new Error("The file came back changed.");

  let zipped = 0;
  for await (const bytes of await bodyAt(await user.call("getZipUrl", { body: { ids: [file.id] } })))
    zipped += bytes.length;
  if (zipped <= LARGE_BYTES) throw new Error("The zip is cut short.");
}

export async function benchFiles(): Promise<void> {
  const data = temporaryFolder();
  let server = await spawnServer({ data });
  try {
    const user = await new Client(server.url).createAdministrator(server.setupUrl);
    await server.stop();
    const folderId = await fillFolder(data, user);
    server = await spawnServer({ data });
    user.url = server.url;

    const figures: Record<string, number> = {};
    const queries = [
      ["List by name", {}, FILES],
      ["List by date", { sort: "updatedAt", order: "descending" }, FILES],
      ["List by size", { sort: "size" }, FILES],
      ["Search by name", { search: "съемка" }, FILES / STEMS.length],
      ["Search by box", { box: "0,29,2.4995,31" }, 2500],
    ] as const;
    for (const [title, query, expected] of queries) {
      figures[`${title}, ms (95th percentile)`] = await listingMs(user, { folderId, ...query }, expected);
    }
    const resident = () => residentBytes(server.pid);
    const before = resident();
    const { peak } = await withPeak(resident, 50, () => sendAndFetch(user, folderId));
    figures["2 GB up and down, growth in MB"] = (peak - before) / MEGABYTE;

    const rows = Object.entries(figures).map(([title, ours]) => [
      title,
      { ours: Math.round(ours), target: "under 100", met: ours < 100 },
    ]);
    console.table(Object.fromEntries(rows));
    if (Object.values(figures).some((figure) => figure >= 100)) process.exitCode = 1;
  } finally {
    await server.stop();
    rmSync(data, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) await benchFiles();
