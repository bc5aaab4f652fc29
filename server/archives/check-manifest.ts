import { type ArchivedLayer, type Manifest, manifest as schema } from "#core/contract/schemas/archive-manifest.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { nameKeyOf } from "#server/platform/names.ts";
import { ARCHIVE_LIMITS, checkPartCount, checkTextSize } from "./limits.ts";

const UNFIT_NAME = /[/\\\p{Cc}\p{Cs}]|^\.{0,2}$/u;
const UNFIT_PATH = /^\/|^[a-z]:|\\|(^|\/)\.\.(\/|$)/i;

export const shortened = (text: string): string => text.slice(0, 255);

function demand(holds: boolean, field: string): void {
  if (!holds) throw new Refusal("archiveInvalid", { field: shortened(field) });
}

export function checkPath(path: string): void {
  if (UNFIT_PATH.test(path)) throw new Refusal("archivePathInName", { name: shortened(path) });
}

const idsOf = (items: { id: string }[]) => new Set(items.map(({ id }) => id));
const isDistinct = (keys: string[]) => new Set(keys).size === keys.length;
const isRising = (versions: { number: number }[]) =>
  versions.every(({ number }, at) => at === 0 || number > versions[at - 1]!.number);

function checkTree({ project, folders, files }: Manifest): void {
  const [depths, names] = [new Map([[project.id, 1]]), new Set<string>()];
  function checkEntry(kind: string, parentId: string, { name, deletedAt }: Manifest["files" | "folders"][number]) {
    if (UNFIT_NAME.test(name)) throw new Refusal("archivePathInName", { name });
    demand(depths.has(parentId), `${kind}: ${name}`);
    if (deletedAt) return;
    const place = JSON.stringify([parentId, nameKeyOf(name)]);
    demand(!names.has(place), `${kind}: ${name}`);
    names.add(place);
  }
  // A parent comes before its children, so there is no cycle.
  for (const folder of folders) {
    checkEntry("folders", folder.parentId, folder);
    const depth = depths.get(folder.parentId)! + 1;
    demand(depth <= ARCHIVE_LIMITS.folderDepth, `folders: ${folder.name}`);
    depths.set(folder.id, depth);
  }
  for (const file of files) {
    checkEntry("files", file.folderId, file);
    demand(isRising(file.versions), `files: ${file.name}`);
  }
}

function checkLayer({ name, bases, edits, setups, versions }: ArchivedLayer, importIds: Set<string>): void {
  const [baseIds, versionIds, earlierEdits] = [idsOf(bases), idsOf(versions), new Set<string | null>([null])];
  for (const { id, previousId, startVersionId, size } of edits) {
    demand(earlierEdits.has(previousId) && versionIds.has(startVersionId), `layers: ${name}`);
    checkTextSize(shortened(name), size);
    earlierEdits.add(id);
  }
  const isLinked = ({ baseId, lastEditId, importId }: ArchivedLayer["versions"][number]) =>
    baseIds.has(baseId) && earlierEdits.has(lastEditId) && (importId === null || importIds.has(importId));
  const setupIds = idsOf(setups);
  const hasSetups = versions.every(({ setupId }) => setupId === null || setupIds.has(setupId));
  demand(isRising(versions) && versions.every(isLinked) && hasSetups, `layers: ${name}`);
}

function checkImports({ imports, files, layers }: Manifest): void {
  const [fileIds, layerIds] = [idsOf(files), idsOf(layers)];
  const versionIds = idsOf(files.flatMap(({ versions }) => versions));
  for (const [at, { fileId, sources, layerIds: made, replacedLayerId }] of imports.entries()) {
    for (const { path } of sources) if (/[/\\]/.test(path)) checkPath(path);
    const hasFiles = fileIds.has(fileId) && sources.every(({ fileVersionId }) => versionIds.has(fileVersionId));
    demand(hasFiles && made.concat(replacedLayerId ?? []).every((id) => layerIds.has(id)), `imports.${at}`);
  }
}

/** A hash is all that it takes to read a blob, so a manifest may name only bytes that come with it. */
function checkParts({ parts, files, layers }: Manifest): void {
  checkPartCount(parts.length);
  for (const { path } of parts) checkPath(path);
  demand(isDistinct(parts.map(({ path }) => path)), "parts");

  const held = new Set(parts.map(({ sha256, size }) => `${sha256} ${size}`));
  function checkHeld(name: string, claims: BlobRef[]) {
    if (claims.every(({ sha256, size }) => held.has(`${sha256} ${size}`))) return;
    throw new Refusal("archivePartMissing", { part: shortened(name) });
  }
  for (const { name, versions } of files) checkHeld(name, versions);
  for (const { name, bases, edits } of layers)
    checkHeld(name, [...bases, ...bases.flatMap(({ parts }) => Object.values(parts)), ...edits]);
}

type Records = Pick<Manifest, "project" | "folders" | "files" | "layers" | "activity">;

/** Every record that has an author. */
export function authoredOf({ project, folders, files, layers, activity }: Records) {
  const history = layers.flatMap(({ edits, versions }) => [...edits, ...versions]);
  return [project, ...folders, ...files.flatMap(({ versions }) => versions), ...history, ...activity];
}

/** Refuses all that the database would not take, or that would make no sense once it was there. */
export function checkManifest(given: unknown): Manifest {
  const parsed = schema.safeParse(given);
  demand(parsed.success, parsed.error?.issues[0]!.path.join(".") || "manifest");
  const manifest = parsed.data!;
  const { authors, files, layers, imports } = manifest;

  const [authored, authorIds, importIds] = [authoredOf(manifest), idsOf(authors), idsOf(imports)];
  const records = [
    authored,
    authors,
    files,
    layers,
    imports,
    layers.flatMap(({ bases, setups }) => [...bases, ...setups]),
  ];
  demand(isDistinct(records.flat().map(({ id }) => id)), "id");
  demand(
    authored.every(({ authorId }) => authorIds.has(authorId)),
    "authorId",
  );
  checkTree(manifest);
  for (const layer of layers) checkLayer(layer, importIds);
  checkImports(manifest);
  checkParts(manifest);
  return manifest;
}
