import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { note, pageOf, paging } from "#core/contract/schemas/common.ts";
import { catalogueMatch, coordinateSystem } from "#core/contract/schemas/systems.ts";
import { LONGEST_SAVED_SYSTEM } from "#core/geodesy/system.ts";

const position = z.strictObject({ north: z.number(), east: z.number(), height: z.number().nullable() });

export const systemEndpoints = {
  searchSystems: {
    method: "GET",
    area: "survey",
    path: "coordinate-systems",
    summary: "Search the EPSG catalogue by code, name or area; with a place, the systems that cover it come first",
    access: "user",
    query: paging.extend({
      search: z.string().max(255).optional(),
      longitude: z.coerce.number<number>().min(-180).max(180).optional(),
      latitude: z.coerce.number<number>().min(-90).max(90).optional(),
    }),
    reply: pageOf(catalogueMatch),
  },
  parseSystem: {
    method: "POST",
    area: "survey",
    path: "coordinate-systems/actions/parse",
    summary: "Read an EPSG code, a PROJ string, WKT or a saved system",
    access: "user",
    body: z.strictObject({ definition: z.string().max(LONGEST_SAVED_SYSTEM) }),
    reply: coordinateSystem,
  },
  transformCoordinates: {
    method: "POST",
    area: "survey",
    path: "transf-coord",
    summary:
      "Convert coordinates; a point that cannot be converted comes back as null, and notes count those outside a system's area",
    access: "user",
    body: z.strictObject({
      from: coordinateSystem,
      to: coordinateSystem,
      points: z.array(position).max(LIMITS.transformPoints),
    }),
    reply: z.object({ points: z.array(position.nullable()), notes: z.array(note) }),
  },
} as const satisfies Record<string, Endpoint>;
