export { archiveFiles, archiveFolders, restoreArchivedFile, restoreArchivedFolders } from "./archive.ts";
export { ensureFolders, relabel } from "./changes.ts";
export {
  addFileVersion,
  fileIdsInProject,
  type FileVersion,
  filesEndingIn,
  filesIn,
  findFile,
  findFileVersion,
  readFile,
  readFileVersion,
  versionIdsOfFile,
} from "./files.ts";
export {
  createFolder,
  createProjectFolder,
  createRootFolders,
  findFolder,
  listProjectFolders,
  pathOf,
  readFolder,
  rootFolderOf,
  touchFolder,
} from "./folders.ts";
export { followLayerFootprint, recordFootprint } from "./footprints.ts";
export { findItems, type Item, readItems, walkFolder } from "./items.ts";
export { checkName, fitName, freeName, holderOf, numbered } from "./names.ts";
export type { Folder } from "./tables.ts";
export { copyEntries } from "./transfer.ts";
export { purgeItem, purgeRoots, type Release, restoreItems, trashItems } from "./trash.ts";
export { photoIn } from "./photos.ts";
export { zipOf } from "./zip.ts";
export { inBulk } from "./bulk.ts";
export { awaitFootprint } from "./footprint-job.ts";
export { idsTrashedBefore, trashedIn } from "./usage.ts";
export { listEntries } from "./listing.ts";
export { partsOf } from "./parts.ts";
export { fileUsedBy, recordUse, usesOf } from "./uses.ts";
