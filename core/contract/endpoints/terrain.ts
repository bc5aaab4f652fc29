import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { byId, note } from "#core/contract/schemas/common.ts";
import { surfaceExport, terrainRequest, terrainRun } from "#core/contract/schemas/terrain.ts";

export const terrainEndpoints = {
  startTerrainRun: {
    method: "POST",
    area: "survey",
    path: "terrain/runs",
    summary: "Start a job that makes a surface, contours or a volume as a layer, shifts a surface, or places a model",
    access: "editor",
    body: terrainRequest,
    reply: terrainRun,
  },
  getTerrainRun: {
    method: "GET",
    area: "survey",
    path: "terrain/runs/{id}",
    summary: "How such a job stands, and the layer that it made",
    access: "viewer",
    params: byId,
    reply: terrainRun,
  },
  exportSurface: {
    method: "POST",
    area: "survey",
    path: "terrain/download/{id}",
    summary: "A signed address of a surface's version as LandXML, as DXF faces or as a GeoTIFF",
    access: "viewer",
    params: byId,
    body: surfaceExport,
    reply: z.object({ url: z.string(), fileName: z.string(), notes: z.array(note) }),
  },
} as const satisfies Record<string, Endpoint>;
