import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { PUBLIC_PAGES } from "#core/contract/public-pages.ts";
import { byId, nothing, pageOf, paging } from "#core/contract/schemas/common.ts";
import {
  pageLanguage,
  publicPage,
  sensorEntry,
  sensorFilter,
  sensorInfo,
} from "#core/contract/schemas/public-pages.ts";

/** It names a folder, and so has no dot or slash. */
const brand = z.string().regex(/^[\w-]{1,40}$/);

export const publicPageEndpoints = {
  getPublicPage: {
    method: "GET",
    area: "config",
    path: "public-pages/{name}",
    summary: "A public page's Markdown, for a brand and in the nearest language",
    access: "public",
    params: z.object({ name: z.enum(PUBLIC_PAGES) }),
    query: z.object({ brand: brand.optional(), language: pageLanguage.optional() }),
    reply: publicPage,
  },
  submitSensorInfo: {
    method: "POST",
    area: "sim",
    path: "sensor-infos",
    summary: "Ask for a device's SIM card to be updated",
    access: "public",
    body: sensorInfo.extend({ brand: brand.optional() }),
    reply: nothing,
  },
  listSensorEntries: {
    method: "GET",
    area: "sim",
    path: "sensor-infos",
    summary: "List the requests for a SIM update, newest first",
    access: "administrator",
    query: paging.extend(sensorFilter.shape),
    reply: pageOf(sensorEntry),
  },
  exportSensorEntries: {
    method: "GET",
    area: "sim",
    path: "sensor-infos/actions/export",
    summary: "The requests for a SIM update as the text of a CSV file, in the request's language",
    access: "administrator",
    query: sensorFilter,
    reply: z.object({ fileName: z.string(), text: z.string() }),
  },
  markSensorEntry: {
    method: "PATCH",
    area: "sim",
    path: "sensor-infos/{id}",
    summary: "Mark a request for a SIM update as done, or open it again",
    access: "administrator",
    params: byId,
    body: z.strictObject({ done: z.boolean() }),
    reply: sensorEntry,
  },
  deleteSensorEntry: {
    method: "DELETE",
    area: "sim",
    path: "sensor-infos/{id}",
    summary: "Delete a request for a SIM update, for good",
    access: "administrator",
    params: byId,
    reply: nothing,
  },
} as const satisfies Record<string, Endpoint>;
