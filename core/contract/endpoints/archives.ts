import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { archiveRun } from "#core/contract/schemas/archives.ts";
import { byId, id } from "#core/contract/schemas/common.ts";

export const archiveEndpoints = {
  backUpProject: {
    method: "POST",
    area: "survey",
    path: "archives/actions/back-up",
    summary: "Start writing a whole project into one archive, in the caller's personal folder 16",
    access: "viewer",
    body: z.strictObject({ projectId: id }),
    reply: archiveRun,
  },
  restoreArchive: {
    method: "POST",
    area: "survey",
    path: "archives/actions/restore",
    summary: "Start making a new project in a space, from a stored archive that the caller may read",
    access: "editor",
    body: z.strictObject({ fileVersionId: id, spaceId: id }),
    reply: archiveRun,
  },
  getArchiveRun: {
    method: "GET",
    area: "survey",
    path: "archives/runs/{id}",
    summary: "How far a backup or a restore has come, and what came of it",
    access: "viewer",
    params: byId,
    reply: archiveRun,
  },
} as const satisfies Record<string, Endpoint>;
