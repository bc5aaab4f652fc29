import { photoIn } from "#server/files/public.ts";
import { contentOf, readVersion } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { Platform } from "#server/platform/platform.ts";
import { sharedLayerAt } from "./scope.ts";
import type { ShareRow } from "./tables.ts";

const VERSIONS_KEPT = 16;
/** A page of the table asks for many pictures at once, and a version never changes. */
const cellsByVersion = new Map<string, Promise<Set<string>>>();

async function readCells({ db, tasks }: Platform, versionId: string): Promise<Set<string>> {
  const content = await contentOf(db, found(await readVersion(db, versionId)));
  return new Set(await tasks.runForRequest("listPhotoCells", content));
}

function cellsOf(platform: Platform, versionId: string): Promise<Set<string>> {
  let cells = cellsByVersion.get(versionId);
  if (cells) return cells;
  if (cellsByVersion.size === VERSIONS_KEPT) cellsByVersion.delete(cellsByVersion.keys().next().value!);
  cellsByVersion.set(versionId, (cells = readCells(platform, versionId)));
  cells.catch(() => cellsByVersion.delete(versionId));
  return cells;
}

/** Of a project's files, a link reaches only the pictures that its layers' photo cells name. */
export async function sharedPhoto(platform: Platform, share: ShareRow, versionId: string, cell: string) {
  await sharedLayerAt(platform.db, share, versionId);
  const isNamed = (await cellsOf(platform, versionId)).has(cell);
  const photo = isNamed ? await photoIn(platform.db, share.subjectId, cell) : "missing";
  return typeof photo === "string" ? undefined : photo;
}
