export { archiveImports, restoreArchivedImport } from "./archive.ts";
export { importStoredFile } from "./stored-file.ts";
export { readImportRow } from "./imports.ts";
export { fileIdsWithLayers, layerIdsOfFile } from "./layers-of-file.ts";
export { importLaneOf } from "./import-job.ts";
