import { posix } from "node:path";
import type { Manifest } from "#core/contract/schemas/archive-manifest.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { nameKeyOf } from "#server/platform/names.ts";

export const MANIFEST_PATH = "manifest.json";
/** As `sha256sum` writes and checks it. */
export const CHECKSUMS_PATH = "SHA256SUMS";

export type Contents = Omit<Manifest, "parts">;

/** Most file systems take 255 bytes, and a number may have to be added. */
const NAME_BYTES = 240;

/** A name that Windows, macOS and Linux can all unpack. The manifest keeps the true one. */
export function portableName(name: string): string {
  const plain = name
    .normalize("NFC")
    .replaceAll(/[/\\:*?"<>|\p{Cc}\p{Cs}\p{Zl}\p{Zp}]|[. ]$|^$/gu, "_")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_");
  const extension = /\.\w{1,10}$/.exec(plain)?.[0] ?? "";
  const stem = plain.slice(0, plain.length - extension.length);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(NAME_BYTES - extension.length));
  return stem.slice(0, read) + extension;
}

/** Gives each part a path at which a person would look for it. */
export function layOut({ project, folders, files, layers }: Contents): Manifest["parts"] {
  const taken = new Set<string>();
  function freePath(parent: string, name: string): string {
    const { name: stem, ext } = posix.parse(portableName(name));
    for (let number = 1; ; number++) {
      const path = `${parent}/${stem}${number > 1 ? ` (${number})` : ""}${ext}`;
      if (taken.has(nameKeyOf(path))) continue;
      taken.add(nameKeyOf(path));
      return path;
    }
  }

  const folderPaths = new Map([[project.id, "files"]]);
  const inTrash = (path: string) => path.replace(/^files/, "trash");
  function pathIn(parentId: string, { name, deletedAt }: { name: string; deletedAt: string | null }): string {
    const parent = folderPaths.get(parentId)!;
    return freePath(deletedAt ? inTrash(parent) : parent, name);
  }
  for (const folder of folders) folderPaths.set(folder.id, pathIn(folder.parentId, folder));

  const parts: Manifest["parts"] = [];
  const add = (path: string, { sha256, size }: BlobRef) => parts.push({ path, sha256, size });
  for (const file of files) {
    const path = pathIn(file.folderId, file);
    add(path, file.versions.at(-1)!);
    for (const version of file.versions.slice(0, -1)) add(`earlier-versions/${version.number}/${path}`, version);
  }
  for (const { name, bases, edits } of layers) {
    const path = freePath("layers", name);
    for (const [at, base] of bases.entries()) {
      add(`${path}/base-${at + 1}.arrows`, base);
      for (const [part, blob] of Object.entries(base.parts))
        add(`${path}/base-${at + 1}.${part === "road" ? "road.json" : part}`, blob);
    }
    for (const [at, edit] of edits.entries()) add(`${path}/edit-${at + 1}.json`, edit);
  }
  return parts;
}
