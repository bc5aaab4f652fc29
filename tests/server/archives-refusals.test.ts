import { unzipSync, zipSync } from "fflate";
import { afterAll, beforeAll, expect, it } from "vitest";
import { setQuota } from "#server/spaces/public.ts";
import { archiveOf, backupsOf, createHistory, ended, repacked, restore, sha256 } from "./support/archives.ts";
import type { Client } from "./support/client.ts";
import { TestServer } from "./support/test-server.ts";

const SECRET = "%PDF-1.4 someone else's";
const PLAN = "files/план_ схема.pdf";

let server: TestServer, client: Client, archive: Buffer;
beforeAll(async () => {
  server = await TestServer.start();
  archive = await archiveOf(server.admin, await createHistory(server, server.admin, "Site"));
  await server.admin.upload((await backupsOf(server.admin)).id, "secret.pdf", SECRET);
  client = await server.addUser("restorer");
});
afterAll(() => server.remove());

const changed = (change: Parameters<typeof repacked>[1]) => () => repacked(archive, change);
const planOf = (manifest) => manifest.files.find(({ name }) => name.endsWith(".pdf"));
const partAt = (manifest, path: string) => manifest.parts.find((part) => part.path === path);
const secret = { sha256: sha256(SECRET), size: SECRET.length };

/** With checksums that fit. */
const replacing = (claimOf, bytesFrom: (old: Buffer) => Buffer) =>
  changed((manifest, entries) => {
    const claim = claimOf(manifest.layers[0]);
    const part = manifest.parts.find(({ sha256 }) => sha256 === claim.sha256);
    const bytes = (entries[part.path] = bytesFrom(Buffer.from(entries[part.path])));
    for (const record of [claim, part]) Object.assign(record, { sha256: sha256(bytes), size: bytes.length });
  });

function withFlippedBit(): Buffer {
  const copy = Buffer.from(archive);
  copy[copy.indexOf("%PDF-1.4 plan") + 10] ^= 1;
  return copy;
}

function withOtherMeridian() {
  const entries = unzipSync(archive);
  const text = String(Buffer.from(entries["manifest.json"])).replace("+lon_0=114", "+lon_0=117");
  return zipSync({ ...entries, "manifest.json": Buffer.from(text) });
}

const CASES: [what: string, code: string, make: () => Uint8Array, params?: object][] = [
  ["an empty file", "notAnArchive", () => Buffer.alloc(0)],
  ["a text", "notAnArchive", () => Buffer.from("Name,N,E\n".repeat(20))],
  ["another ZIP", "notAnArchive", () => zipSync({ "a.csv": Buffer.from("1,2") })],
  ["another program's manifest", "notAnArchive", () => zipSync({ "manifest.json": Buffer.from('{"version":3}') })],
  ["half a download", "archiveCutShort", () => archive.subarray(0, archive.length >> 1)],
  ["a flipped bit", "archivePartDamaged", withFlippedBit, { part: PLAN }],
  ["a changed manifest", "archivePartDamaged", withOtherMeridian, { part: "manifest.json" }],
  ["a longer part", "archivePartDamaged", changed((_, entries) => (entries[PLAN] = Buffer.alloc(99))), { part: PLAN }],
  ["a missing part", "archivePartMissing", changed((_, entries) => delete entries[PLAN]), { part: PLAN }],
  ["no checksums", "archivePartMissing", changed((_, entries) => delete entries.SHA256SUMS)],
  ["no manifest", "archivePartMissing", changed((_, entries) => delete entries["manifest.json"])],
  [
    "a newer format",
    "archiveNewer",
    changed((m) => Object.assign(m, { version: 5, files: 0 })),
    { version: 5, known: 4 },
  ],
  ["a bomb", "archiveExpandsTooFar", changed((m) => m.parts.push({ ...secret, path: "zeros", size: 2 ** 28 }))],
  ["a path in an entry", "archivePathInName", changed((_, entries) => (entries["../up"] = Buffer.alloc(1)))],
  ["a path in a file's name", "archivePathInName", changed((m) => (m.files[0].name = "a/b.csv")), { name: "a/b.csv" }],
  ["a path in a folder's name", "archivePathInName", changed((m) => (m.folders[0].name = ".."))],
  ["a path in a part", "archivePathInName", changed((m) => (m.parts[0].path = "/files/a"))],
  ["a path for a hash", "archiveInvalid", changed((m) => (m.parts[0].sha256 = "../x")), { field: "parts.0.sha256" }],
  ["a blob that it does not list", "archivePartMissing", changed((m) => Object.assign(planOf(m).versions[0], secret))],
  ["a base that it does not list", "archivePartMissing", changed((m) => Object.assign(m.layers[0].bases[0], secret))],
  [
    "a blob that it lists and does not hold",
    "archivePartDamaged",
    changed((m, entries) => {
      for (const record of [planOf(m).versions[0], partAt(m, PLAN)]) Object.assign(record, secret);
      entries[PLAN] = Buffer.alloc(secret.size);
    }),
  ],
  ["a false size", "archivePartMissing", changed((m) => (planOf(m).versions[0].size = 0))],
  ["a folder inside itself", "archiveInvalid", changed((m) => (m.folders[0].parentId = m.folders[0].id))],
  ["a folder from outside", "archiveInvalid", changed((m) => (m.files[0].folderId = client.spaceId))],
  ["one name twice", "archiveInvalid", changed((m) => (planOf(m).name = "EMPTY"))],
  ["one id twice", "archiveInvalid", changed((m) => (m.activity[0].id = m.activity[1].id)), { field: "id" }],
  ["an unknown author", "archiveInvalid", changed((m) => (m.authors = [])), { field: "authorId" }],
  ["edits in a ring", "archiveInvalid", changed(({ layers: [{ edits }] }) => (edits[0].previousId = edits[1].id))],
  [
    "another layer's base",
    "archiveInvalid",
    changed(({ layers }) => (layers[0].versions[0].baseId = layers[1].bases[0].id)),
  ],
  ["an import of no file", "archiveInvalid", changed((m) => (m.imports[0].fileId = "none")), { field: "imports.0" }],
  ["feature ids that would be given again", "archiveLayerInvalid", changed((m) => (m.layers[0].nextFeatureId = 2))],
  [
    "a base that is no features",
    "archiveLayerInvalid",
    replacing(
      ({ bases }) => bases[0],
      () => Buffer.from("text"),
    ),
  ],
  [
    "half a base",
    "archiveLayerInvalid",
    replacing(
      ({ bases }) => bases[0],
      (old) => old.subarray(0, -80),
    ),
  ],
  [
    "an edit that is no changes",
    "archiveLayerInvalid",
    replacing(
      ({ edits }) => edits[0],
      () => Buffer.from("[{}]"),
    ),
  ],
];

it.each(CASES)("refuses %s", async (_what, code, make, params = {}) => {
  expect(await restore(client, make())).toMatchObject({ job: { status: "failed" }, failure: { code, params } });
  expect((await client.call("listProjects", { query: { spaceId: client.spaceId } })).total).toBe(0);
});

it("refuses files that pass the quota by a byte, and takes them when they just fit", async () => {
  const tight = await server.addUser("tight");
  const { file } = await tight.upload((await backupsOf(tight)).id, "site.survey.zip", archive);
  const originals = Object.entries(unzipSync(archive)).filter(([path]) => /^(files|trash|earlier)/.test(path));
  const needed = originals.reduce((sum, [, bytes]) => sum + bytes.length, archive.length);
  async function attemptWith(quota: number) {
    await server.running.platform.transact((tx) => setQuota(tx, tight.spaceId, quota));
    const body = { fileVersionId: file.versionId, spaceId: tight.spaceId };
    return ended(tight, await tight.call("restoreArchive", { body }));
  }
  expect((await attemptWith(needed - 1)).failure.code).toBe("restoreOverQuota");
  expect((await attemptWith(needed)).project.name).toBe("Site");
});
