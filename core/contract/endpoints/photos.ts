import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { byId } from "#core/contract/schemas/common.ts";

const cell = z.strictObject({
  cell: z.string().min(1).max(1000).describe("A file name, then if known # and the first 16 digits of its SHA-256."),
});

const photo = z.discriminatedUnion("state", [
  z.object({ state: z.literal("found"), name: z.string(), size: z.int(), url: z.string() }),
  z.object({ state: z.enum(["trashed", "missing", "several"]) }),
]);

export const photoEndpoints = {
  findPhoto: {
    method: "GET",
    area: "file",
    path: "projects/{id}/photo",
    summary: "A short-lived signed address of the project's picture that a photo cell names",
    access: "viewer",
    params: byId,
    query: cell,
    reply: photo,
  },
  findSharedPhoto: {
    method: "GET",
    area: "file",
    path: "shared/layer-versions/{id}/photo",
    summary: "A short-lived signed address of the picture that a photo cell of a link's layer names",
    access: "visitor",
    params: byId,
    query: cell,
    reply: photo,
  },
} as const satisfies Record<string, Endpoint>;
