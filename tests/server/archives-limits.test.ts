import { rmSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { withArchive } from "#server/archives/open-archive.ts";
import { writeArchive } from "#server/archives/write-archive.ts";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import { openFolderStore } from "#server/platform/blobs/folder-store.ts";
import { temporaryFolder } from "./support/server-process.ts";

const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

const createdAt = "2026-01-02T03:04:05.000Z";

async function archiveOfZeros(size: number, copies: number) {
  const blobs = await openFolderStore(folder);
  const zeros = await writeChunks(blobs, [Buffer.alloc(size)]);
  const made = { authorId: "author", createdAt };
  const versions = Array.from({ length: copies }, (_, at) => ({ id: `v${at}`, number: at + 1, ...made, ...zeros }));
  const labels = { name: "blank.tif", remark: "", createdAt, updatedAt: createdAt, deletedAt: null };
  const contents = {
    format: "cloud-survey-project",
    version: 1,
    createdAt,
    project: { id: "project", name: "Blank", remark: "", system: null, synthetic: false, ...made },
    authors: [{ id: "author", name: "" }],
    files: [{ id: "file", folderId: "project", footprint: null, ...labels, versions }],
    folders: [],
    layers: [],
    imports: [],
    activity: [],
  };
  const archive = await writeArchive({ contents: contents as never, freeBytes: Infinity }, { blobs, onProgress() {} });
  return withArchive(blobs, archive, async ({ manifest }) => manifest.parts.length);
}

it("never shrinks files so far that a restore would refuse them", async () => {
  expect(await archiveOfZeros(2 ** 20, 257)).toBe(257);
});

it("refuses to write more parts than a restore would take", async () => {
  await expect(archiveOfZeros(0, 100_001)).rejects.toMatchObject({ code: "archiveTooManyParts" });
});
