import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { byId, id, nothing, pageOf, paging, timestamp } from "#core/contract/schemas/common.ts";
import { project } from "#core/contract/schemas/files.ts";
import { layer, layerContent } from "#core/contract/schemas/layers.ts";
import {
  share,
  SHARE_PASSWORD_MIN_LENGTH,
  sharedEntry,
  shareKind,
  shareRights,
  visit,
} from "#core/contract/schemas/shares.ts";

const password = z.string().max(LIMITS.passwordMaxLength);

export const shareEndpoints = {
  createShare: {
    method: "POST",
    area: "file",
    path: "shares",
    summary: "Make a link to a file, a folder, or chosen layers of a project",
    access: "editor",
    body: z.strictObject({
      kind: shareKind,
      subjectId: id,
      rights: shareRights,
      password: password.min(SHARE_PASSWORD_MIN_LENGTH).optional(),
      expiresAt: timestamp.optional(),
      /** For a project, and for nothing else. */
      layers: z.strictObject({ ids: z.array(id).min(1).max(1000), frozen: z.boolean() }).optional(),
    }),
    reply: share,
  },
  listShares: {
    method: "GET",
    area: "file",
    path: "shares",
    summary: "A space's links, the newest first",
    access: "editor",
    query: paging.extend({ spaceId: id }),
    reply: pageOf(share),
  },
  listSharesOf: {
    method: "GET",
    area: "file",
    path: "shares/actions/fid",
    summary: "The links to one file, folder or project, the newest first",
    access: "editor",
    query: paging.extend({ fid: id }),
    reply: pageOf(share),
  },
  revokeShare: {
    method: "DELETE",
    area: "file",
    path: "shares/{id}",
    summary: "End a link for good, with its signed addresses and the downloads under way",
    access: "editor",
    params: byId,
    reply: nothing,
  },
  unlockShare: {
    method: "POST",
    area: "file",
    path: "shares/actions/unlock",
    summary: "Trade a link's password for the key that takes its token's place in `Share-Key`",
    access: "public",
    body: z.strictObject({ token: z.string().max(200), password }),
    reply: z.object({ key: z.string() }),
  },
  getVisit: {
    method: "GET",
    area: "file",
    path: "shared",
    summary: "What a link leads to",
    access: "visitor",
    reply: visit,
  },
  getSharedProject: {
    method: "GET",
    area: "file",
    path: "shared/project",
    summary: "A link's project, as far as its shared layers go",
    access: "visitor",
    reply: project,
  },
  listSharedLayers: {
    method: "GET",
    area: "file",
    path: "shared/layers",
    summary: "A link's layers, each at its one shared version",
    access: "visitor",
    query: paging,
    reply: pageOf(layer),
  },
  getSharedLayerContent: {
    method: "GET",
    area: "file",
    path: "shared/layer-versions/{id}/content",
    summary: "A shared version's features, with every edit already applied",
    access: "visitor",
    params: byId,
    reply: layerContent,
  },
  listSharedEntries: {
    method: "GET",
    area: "file",
    path: "shared/folders/{id}",
    summary: "What a link's folder, or one inside it, holds",
    access: "visitor",
    params: byId,
    query: paging,
    reply: pageOf(sharedEntry),
  },
  getSharedUrl: {
    method: "POST",
    area: "file",
    path: "shared/actions/url",
    summary:
      "A short-lived signed address of a file's preview or, with download rights, of a file, a folder's zip or a layer version's points as CSV",
    access: "visitor",
    body: z.strictObject({ kind: z.enum(["preview", "file", "zip", "points"]), id }),
    reply: z.object({ url: z.string(), fileName: z.string(), expiresAt: timestamp }),
  },
  saveSharedCopy: {
    method: "POST",
    area: "file",
    path: "shared/actions/save",
    summary: "With download rights, copy what a link leads to into the user's own folder 01; layers become CSV files",
    access: "guest",
    reply: z.object({ folderId: id }),
  },
} as const satisfies Record<string, Endpoint>;
