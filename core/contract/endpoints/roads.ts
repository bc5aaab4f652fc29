import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { byId, id, note, nothing, pageOf, paging } from "#core/contract/schemas/common.ts";
import { roadExport, roadInfo, roadName, roadUse, savedRoad } from "#core/contract/schemas/roads.ts";
import { roadSchema } from "#core/survey/road/road-file.ts";
import { ROAD_LIMITS } from "#core/survey/road/road.ts";

/** Spelt as the specification has it. */
const ONE_ROAD = { area: "survey", path: "roads/actons/{id}", params: byId } as const;

export const roadEndpoints = {
  listRoads: {
    method: "GET",
    area: "survey",
    path: "roads",
    summary: "A space's roads by name, each with the projects that use it",
    access: "viewer",
    query: paging.extend({ spaceId: id }),
    reply: pageOf(roadInfo),
  },
  createRoad: {
    method: "POST",
    area: "survey",
    path: "roads",
    summary: "Make a road, and bind it to a project if one is named",
    access: "editor",
    body: z.strictObject({ spaceId: id, name: roadName, road: roadSchema, projectId: id.optional() }),
    bodyBytes: ROAD_LIMITS.fileBytes,
    reply: roadInfo,
  },
  getRoad: {
    ...ONE_ROAD,
    method: "GET",
    summary: "A road's tables, as they are or as they were in one of its file's versions",
    access: "viewer",
    query: z.object({ versionId: id.optional() }),
    reply: savedRoad,
  },
  saveRoad: {
    ...ONE_ROAD,
    method: "PUT",
    summary: "Replace a road's tables, as a new version, in every project that uses it",
    access: "editor",
    body: z.strictObject({ baseVersionId: id.describe("It must still be the newest."), road: roadSchema }),
    bodyBytes: ROAD_LIMITS.fileBytes,
    reply: roadInfo,
  },
  renameRoad: {
    ...ONE_ROAD,
    method: "PATCH",
    summary: "Rename a road and its layers",
    access: "editor",
    body: z.strictObject({ name: roadName }),
    reply: roadInfo,
  },
  deleteRoad: {
    ...ONE_ROAD,
    method: "DELETE",
    summary: "Move a road to the trash. One that is in use is refused, unless `unbind` takes it out of its projects",
    access: "editor",
    query: z.object({ unbind: z.enum(["true", "false"]).optional() }),
    reply: nothing,
  },
  bindRoad: {
    method: "POST",
    area: "survey",
    path: "road/actions/bind",
    summary: "Put a road on a project's map as a layer, or take it off",
    access: "editor",
    body: z.strictObject({ roadId: id, projectId: id, bound: z.boolean().default(true) }),
    reply: roadInfo,
  },
  countRoads: {
    method: "GET",
    area: "survey",
    path: "roads/count",
    summary: "How many roads a space has, and how many of them a project uses",
    access: "viewer",
    query: z.object({ spaceId: id, projectId: id.optional().describe("Left out: any project.") }),
    reply: z.object({ count: z.int(), used: z.int() }),
  },
  judgeRoad: {
    method: "GET",
    area: "survey",
    path: "roads/actions/judge-use-count-name",
    summary: "Whether another road has a name, and where a road is used",
    access: "viewer",
    query: z.object({ spaceId: id, name: z.string().max(2000).optional(), roadId: id.optional() }),
    reply: z.object({ nameTaken: z.boolean(), useCount: z.int(), projects: z.array(roadUse) }),
  },
  exportRoad: {
    method: "POST",
    area: "survey",
    path: "roads/download/{id}",
    summary: "A signed address of a road in any format, of its curve table, or of a stake-out list",
    access: "viewer",
    params: byId,
    body: roadExport,
    reply: z.object({ url: z.string(), fileName: z.string(), count: z.int(), notes: z.array(note) }),
  },
} as const satisfies Record<string, Endpoint>;
