export { importStoredFile } from "./import-job.ts";
export { readImportRow } from "./imports.ts";
