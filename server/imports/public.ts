export { archiveImports, restoreArchivedImport } from "./archive.ts";
export { importStoredFile } from "./import-job.ts";
export { readImportRow } from "./imports.ts";
