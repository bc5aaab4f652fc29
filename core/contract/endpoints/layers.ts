import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { byId, id, name, nothing, pageOf, paging } from "#core/contract/schemas/common.ts";
import { change, layer, layerContent, layerStyle, layerVersion } from "#core/contract/schemas/layers.ts";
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
  getLayerContent: {
    method: "GET",
    area: "survey",
    path: "layer-versions/{id}/content",
    summary: "A layer version's base, edits and steps",
    access: "viewer",
    params: byId,
    reply: layerContent,
  },
} as const satisfies Record<string, Endpoint>;
