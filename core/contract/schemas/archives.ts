import { z } from "zod";
import { id, note } from "./common.ts";
import { job } from "./files.ts";

/** The making or the restoring of a project's archive. */
export const archiveRun = z.object({
  id,
  job,
  /** Why its job failed. */
  failure: note.nullable(),
  /** Once a backup is done: the archive, in folder 16 of its maker. */
  file: z.object({ id, folderId: id, versionId: id, name: z.string(), size: z.int() }).nullable(),
  /** Once a restore is done: the new project. */
  project: z.object({ id, spaceId: id, name: z.string() }).nullable(),
});
export type ArchiveRun = z.infer<typeof archiveRun>;
