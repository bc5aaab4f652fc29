import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { byId, id, name, nothing, pageOf, paging } from "#core/contract/schemas/common.ts";
import {
  change,
  feature,
  featureId,
  historyEntry,
  lastChanges,
  layer,
  layerContent,
  layerStyle,
  layerVersion,
  setupRequest,
  versionChanges,
} from "#core/contract/schemas/layers.ts";
import { coordinateSystem } from "#core/contract/schemas/systems.ts";

export const layerEndpoints = {
  listLayers: {
    method: "GET",
    area: "survey",
    path: "layers",
    summary: "A project's layers, the oldest first",
    access: "viewer",
    query: paging.extend({ projectId: id }),
    reply: pageOf(layer),
  },
  createLayer: {
    method: "POST",
    area: "survey",
    path: "layers",
    summary: "Make a layer, empty or with features, once per clientId",
    access: "editor",
    body: z.strictObject({
      clientId: id.optional().describe("Becomes the layer's id."),
      projectId: id,
      name,
      system: coordinateSystem.nullable(),
      setup: setupRequest.optional(),
      style: layerStyle.partial().optional(),
      features: z
        .array(feature.partial({ id: true }))
        .optional()
        .describe("They are numbered from 1, in this order."),
    }),
    bodyBytes: LIMITS.featureBodyBytes,
    reply: layer,
  },
  setUpLayer: {
    method: "POST",
    area: "survey",
    path: "layers/{id}/actions/set-up",
    summary: "Give a layer other columns or another code set, as a new version",
    access: "editor",
    params: byId,
    body: z.strictObject({
      setup: setupRequest,
      baseVersionId: id.optional().describe("Refuses if those parts of the setup have changed since this version."),
    }),
    bodyBytes: LIMITS.featureBodyBytes,
    reply: layer,
  },
  updateLayer: {
    method: "PATCH",
    area: "survey",
    path: "layers/{id}",
    summary: "Rename or restyle a layer",
    access: "editor",
    params: byId,
    body: z.strictObject({ name, style: layerStyle.partial() }).partial(),
    reply: layer,
  },
  deleteLayer: {
    method: "DELETE",
    area: "survey",
    path: "layers/{id}",
    summary: "Move a layer to the trash; its files stay",
    access: "editor",
    params: byId,
    reply: nothing,
  },
  restoreLayer: {
    method: "POST",
    area: "survey",
    path: "layers/{id}/actions/restore",
    summary: "Bring a layer back from the trash",
    access: "editor",
    params: byId,
    reply: layer,
  },
  placeLayer: {
    method: "POST",
    area: "survey",
    path: "layers/{id}/actions/place",
    summary: "Say which system the numbers are in, as a new version; no number changes",
    access: "editor",
    params: byId,
    body: z.strictObject({ system: coordinateSystem.nullable() }),
    reply: layer,
  },
  editLayer: {
    method: "POST",
    area: "survey",
    path: "layers/{id}/edits",
    summary: "Apply changes once per clientId; edits to different features merge, and a clash is refused",
    access: "editor",
    params: byId,
    body: z.strictObject({ clientId: id, baseVersionId: id, changes: z.array(change).min(1) }),
    bodyBytes: LIMITS.featureBodyBytes,
    reply: layer,
  },
  getLastChanges: {
    method: "POST",
    area: "survey",
    path: "layers/{id}/actions/last-changes",
    summary: "The layer as it is now, and who last changed each of these features",
    access: "viewer",
    params: byId,
    body: z.strictObject({ featureIds: z.array(featureId).max(LIMITS.changesPerEdit) }),
    bodyBytes: LIMITS.featureBodyBytes,
    reply: lastChanges,
  },
  listLayerHistory: {
    method: "GET",
    area: "survey",
    path: "layers/{id}/history",
    summary: "Who did what to a layer and when, the newest first",
    access: "viewer",
    params: byId,
    query: paging,
    reply: pageOf(historyEntry),
  },
  getVersionChanges: {
    method: "GET",
    area: "survey",
    path: "layer-versions/{id}/changes",
    summary: "The features that a version changed, before and after",
    access: "viewer",
    params: byId,
    query: paging,
    reply: versionChanges,
  },
  listLayerVersions: {
    method: "GET",
    area: "survey",
    path: "layers/{id}/versions",
    summary: "A layer's history, the newest first",
    access: "viewer",
    params: byId,
    query: paging,
    reply: pageOf(layerVersion),
  },
  restoreLayerVersion: {
    method: "POST",
    area: "survey",
    path: "layer-versions/{id}/actions/restore",
    summary: "Make a layer what it was at this version, as a new version",
    access: "editor",
    params: byId,
    query: z.object({
      unlessOthersAfter: z.coerce
        .number<number>()
        .int()
        .optional()
        .describe("Refuses if someone else has made a version after this number."),
    }),
    reply: layer,
  },
  getLayerContent: {
    method: "GET",
    area: "survey",
    path: "layer-versions/{id}/content",
    summary: "A layer version's base, edits and steps",
    access: "viewer",
    params: byId,
    query: z.object({
      since: id
        .optional()
        .describe("A version that the caller has: if this one builds on it, only later changes come."),
      changes: z.enum(["all", "last"]).default("all").describe("`last` leaves out a change that a later one replaces."),
    }),
    reply: layerContent,
  },
} as const satisfies Record<string, Endpoint>;
