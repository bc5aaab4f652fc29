import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { byId, id, nothing, pageOf, paging } from "#core/contract/schemas/common.ts";
import { fileInfo } from "#core/contract/schemas/files.ts";
import { feature, layer } from "#core/contract/schemas/layers.ts";
import { placement } from "#core/contract/schemas/systems.ts";

export const MOST_MAPPED = 50;

const subjects = z.strictObject({
  spaceId: id,
  projectIds: z.array(id).max(MOST_MAPPED).default([]),
  fileIds: z.array(id).max(MOST_MAPPED).default([]).describe("Each stands for the layers that were made of it."),
});

const kmlInfo = fileInfo.extend({ chosen: z.boolean() });
export type KmlInfo = z.infer<typeof kmlInfo>;

const source = { layerId: id, versionId: id, placement: placement.nullable() };
const layerOrFile = id.describe("A layer, or a file that has become one layer.");
const common = { area: "survey", access: "viewer" } as const;

export const projectMapEndpoints = {
  listKmlOverlays: {
    ...common,
    method: "GET",
    path: "kml-infos",
    summary: "The KML and KMZ files of a project's space, by name, and whether the project shows each under its layers",
    query: paging.extend({ projectId: id, chosen: z.enum(["true", "false"]).optional() }),
    reply: pageOf(kmlInfo),
  },
  chooseKmlOverlay: {
    ...common,
    method: "POST",
    path: "kml-infos/actions/choose",
    summary: "Show a KML or KMZ file of the same space under a project's layers, or stop showing it",
    access: "editor",
    body: z.strictObject({ projectId: id, fileId: id, chosen: z.boolean().default(true) }),
    reply: nothing,
  },
  getMapInfo: {
    ...common,
    method: "POST",
    path: "files/actions/mapinfoMultiple",
    summary: "The layers of several projects and files of one space, for one map; what is gone is left out",
    body: subjects,
    reply: z.object({ projects: z.array(z.object({ id, name: z.string(), layers: z.array(layer) })) }),
  },
  listSurveyDates: {
    ...common,
    method: "POST",
    path: "files/actions/projects-time",
    summary: "When the layers of several projects and files were surveyed, the earliest first",
    body: subjects,
    reply: z.object({
      layers: z.array(
        z.object({
          layerId: id,
          projectId: id,
          surveyDate: z.iso.date(),
          stated: z.boolean().describe("False where it is only the day, in UTC, on which the layer was made."),
        }),
      ),
    }),
  },
  listPoints: {
    ...common,
    method: "GET",
    path: "files/point/{id}/list",
    summary: "A layer's features in its own coordinates, in table order",
    params: byId.extend({ id: layerOrFile }),
    query: paging.extend({ search: z.string().max(255).optional() }),
    reply: pageOf(feature).extend(source),
  },
  getPoint: {
    ...common,
    method: "GET",
    path: "file/{id}/point/{featureId}",
    summary: "One feature of a layer, in its own coordinates",
    params: z.object({ id: layerOrFile, featureId: z.coerce.number<number>().int().positive() }),
    reply: z.object({ ...source, feature }),
  },
} as const satisfies Record<string, Endpoint>;
