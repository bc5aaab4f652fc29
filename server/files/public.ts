export { addFileVersion, type FileVersion, findFileVersion, readFileVersion } from "./files.ts";
export {
  createFolder,
  freeFolderName,
  listFolders,
  readFolder,
  renameFolder,
  restoreFolder,
  touchFolder,
  trashFolder,
} from "./folders.ts";
export { type Folder, FOLDER_TYPES } from "./tables.ts";
