import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { byId, id, nothing, pageOf, paging, timestamp } from "#core/contract/schemas/common.ts";
import { fileInfo, job } from "#core/contract/schemas/files.ts";

export const fileEndpoints = {
  initUpload: {
    method: "POST",
    area: "file",
    path: "files/init-upload",
    summary: "Check a name and the quota, reserve the size, and open a tus upload",
    access: "editor",
    body: z.strictObject({ folderId: id, name: z.string().max(2000), size: z.int().nonnegative() }),
    reply: z.object({ uploadId: id, uploadUrl: z.string() }),
  },
  commitUpload: {
    method: "POST",
    area: "file",
    path: "file-infos/actions/upload",
    summary:
      "Hash a finished upload and store it as a file version, once however often it is called; in a project this starts an import",
    access: "editor",
    body: z.strictObject({ uploadId: id }),
    reply: z.object({ file: fileInfo, importId: id.nullable() }),
  },
  cancelUpload: {
    method: "POST",
    area: "file",
    path: "files/actions/cancel-upload",
    summary: "Abandon an upload and release its reservation",
    access: "editor",
    body: z.strictObject({ uploadId: id }),
    reply: nothing,
  },
  listFiles: {
    method: "GET",
    area: "file",
    path: "file-infos",
    summary: "The files of a space or of one of its folders, the newest first",
    access: "viewer",
    query: paging.extend({ spaceId: id, folderId: id.optional(), search: z.string().max(255).optional() }),
    reply: pageOf(fileInfo),
  },
  getDownloadUrl: {
    method: "POST",
    area: "file",
    path: "files/url",
    summary: "A short-lived signed address of a file version or of a finished export",
    access: "viewer",
    body: z.strictObject({ kind: z.enum(["file-version", "preview", "export"]), id }),
    reply: z.object({ url: z.string(), fileName: z.string(), expiresAt: timestamp }),
  },
  getJob: {
    method: "GET",
    area: "api",
    path: "jobs/{id}",
    summary: "A job's state and progress",
    access: "viewer",
    params: byId,
    reply: job,
  },
  cancelJob: {
    method: "POST",
    area: "api",
    path: "jobs/{id}/actions/cancel",
    summary: "Stop a job",
    access: "editor",
    params: byId,
    reply: job,
  },
} as const satisfies Record<string, Endpoint>;
