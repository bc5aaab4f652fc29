import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { type Entry, openPromise, type ZipFile } from "yauzl";
import { formatSize } from "#core/contract/format-size.ts";
import { ARCHIVE_FORMAT, ARCHIVE_VERSION, type Manifest } from "#core/contract/schemas/archive-manifest.ts";
import { checkJsonDepth } from "#core/formats/json-depth.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { BlobRef, BlobStore } from "#server/platform/blobs/blob-store.ts";
import { fileSource } from "#server/platform/file-io.ts";
import { checkManifest, checkPath, shortened } from "./check-manifest.ts";
import { CHECKSUMS_PATH, MANIFEST_PATH } from "./layout.ts";
import { checkPartCount, checkTextSize, expansionLimitOf, sizeOf } from "./limits.ts";
import { sha256Of } from "./write-archive.ts";

export interface OpenArchive {
  manifest: Manifest;
  /** It throws at the end if these were not the bytes that the manifest lists. */
  read: (part: Manifest["parts"][number]) => AsyncIterable<Buffer>;
}

/** Packed again by hand, an archive gains entries for folders and for macOS's notes on each file. */
const ENTRIES_PER_PART = 3;
const ZIP_HEADER_BYTES = 30;

const damaged = (part: string) => new Refusal("archivePartDamaged", { part: shortened(part) });

/** A ZIP is read from its end, so one that was cut short is known by its first entry alone. */
async function whyUnreadable(path: string): Promise<Refusal> {
  const firstName = await (await fileSource(path, "")).read(ZIP_HEADER_BYTES, MANIFEST_PATH.length);
  return new Refusal(Buffer.from(firstName).toString() === MANIFEST_PATH ? "archiveCutShort" : "notAnArchive");
}

/** By their paths from the manifest's folder, which is one level down if the unpacked folder was packed again. */
async function entriesOf(zip: ZipFile): Promise<Map<string, Entry>> {
  checkPartCount(zip.entryCount / ENTRIES_PER_PART);
  const named: [string, Entry][] = [];
  for await (const entry of zip.eachEntry()) {
    const path = entry.fileNameRaw.toString().normalize("NFC").replaceAll("\\", "/");
    checkPath(path);
    named.push([path, entry]);
  }
  const tops = named.flatMap(([path]) => /^([^/]+\/)?manifest\.json$/.exec(path)?.[0] ?? []);
  const top = (tops.includes(MANIFEST_PATH) ? MANIFEST_PATH : tops[0])?.slice(0, -MANIFEST_PATH.length);
  if (top === undefined) {
    const isOurs = named.some(([path]) => path === CHECKSUMS_PATH) && named.some(([path]) => path.startsWith("files/"));
    throw isOurs ? new Refusal("archivePartMissing", { part: MANIFEST_PATH }) : new Refusal("notAnArchive");
  }
  return new Map(named.flatMap(([path, entry]) => (path.startsWith(top) ? [[path.slice(top.length), entry]] : [])));
}

function entryAt(entries: Map<string, Entry>, path: string): Entry {
  const entry = entries.get(path);
  if (!entry) throw new Refusal("archivePartMissing", { part: shortened(path) });
  if (entry.isEncrypted()) throw new Refusal("archiveEncrypted");
  return entry;
}

/** yauzl stops an entry that runs past the size that it declares. */
async function* bytesOf(zip: ZipFile, entry: Entry, path: string): AsyncIterable<Buffer> {
  try {
    yield* await zip.openReadStreamPromise(entry);
  } catch {
    throw damaged(path);
  }
}

function parseJson(bytes: Buffer): unknown {
  const text = bytes.toString();
  checkJsonDepth(text);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function readManifest(zip: ZipFile, entries: Map<string, Entry>): Promise<Manifest> {
  function readWhole(path: string): Promise<Buffer> {
    const entry = entryAt(entries, path);
    checkTextSize(path, entry.uncompressedSize);
    return buffer(bytesOf(zip, entry, path));
  }
  const bytes = await readWhole(MANIFEST_PATH);
  const given = parseJson(bytes);
  if (given === undefined && entries.has(CHECKSUMS_PATH)) throw damaged(MANIFEST_PATH);
  const { format, version }: { format?: unknown; version?: unknown } = Object(given);
  if (format !== ARCHIVE_FORMAT) throw new Refusal("notAnArchive");
  if (typeof version === "number" && version > ARCHIVE_VERSION) {
    throw new Refusal("archiveNewer", { version, known: ARCHIVE_VERSION });
  }
  if (!(await readWhole(CHECKSUMS_PATH)).includes(`${sha256Of(bytes)}  ${MANIFEST_PATH}`)) throw damaged(MANIFEST_PATH);
  return checkManifest(given);
}

async function inspect(zip: ZipFile, entries: Map<string, Entry>): Promise<OpenArchive> {
  const manifest = await readManifest(zip, entries);
  const [size, limit] = [sizeOf(manifest.parts), expansionLimitOf(zip.fileSize)];
  if (size > limit) throw new Refusal("archiveExpandsTooFar", { size: formatSize(size), limit: formatSize(limit) });
  for (const { path, size } of manifest.parts)
    if (entryAt(entries, path).uncompressedSize !== size) throw damaged(path);

  async function* read({ path, sha256 }: Manifest["parts"][number]) {
    const hash = createHash("sha256");
    for await (const chunk of bytesOf(zip, entryAt(entries, path), path)) {
      hash.update(chunk);
      yield chunk;
    }
    if (hash.digest("hex") !== sha256) throw damaged(path);
  }
  return { manifest, read };
}

/** All that can be refused without unpacking is refused before `use` is called. */
export function withArchive<T>(blobs: BlobStore, archive: BlobRef, use: (open: OpenArchive) => Promise<T>): Promise<T> {
  return blobs.withLocalCopies([archive.sha256], async ([path]) => {
    const unreadable = async (error: unknown): Promise<never> => {
      throw error instanceof Refusal ? error : await whyUnreadable(path!);
    };
    const zip = await openPromise(path!, { autoClose: false, decodeStrings: false }).catch(unreadable);
    try {
      return await use(await inspect(zip, await entriesOf(zip).catch(unreadable)));
    } finally {
      zip.close();
    }
  });
}
