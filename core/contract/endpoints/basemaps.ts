import type { Endpoint } from "#core/contract/endpoint.ts";
import { basemap, basemapSource } from "#core/contract/schemas/basemaps.ts";
import { byId, nothing, pageOf, paging } from "#core/contract/schemas/common.ts";

export const basemapEndpoints = {
  listBasemaps: {
    method: "GET",
    area: "config",
    path: "basemaps",
    summary: "List the basemaps that the administrator has added",
    access: "user",
    query: paging,
    reply: pageOf(basemap),
  },
  listSharedBasemaps: {
    method: "GET",
    area: "config",
    path: "shared-basemaps",
    summary: "List the basemaps that are offered to the visitors of share links",
    access: "visitor",
    query: paging,
    reply: pageOf(basemap),
  },
  addBasemap: {
    method: "POST",
    area: "config",
    path: "basemaps",
    summary: "Add a basemap, and its hosts to the security policy",
    access: "administrator",
    body: basemapSource,
    reply: basemap,
  },
  replaceBasemap: {
    method: "PUT",
    area: "config",
    path: "basemaps/{id}",
    summary: "Replace a basemap's settings",
    access: "administrator",
    params: byId,
    body: basemapSource,
    reply: basemap,
  },
  removeBasemap: {
    method: "DELETE",
    area: "config",
    path: "basemaps/{id}",
    summary: "Remove a basemap",
    access: "administrator",
    params: byId,
    reply: nothing,
  },
} as const satisfies Record<string, Endpoint>;
