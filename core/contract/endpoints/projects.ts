import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { byId, id, name, nothing, pageOf, paging } from "#core/contract/schemas/common.ts";
import { project } from "#core/contract/schemas/files.ts";
import { coordinateSystem } from "#core/contract/schemas/systems.ts";

export const projectEndpoints = {
  listProjects: {
    method: "GET",
    area: "file",
    path: "projects",
    summary: "A space's projects, the last changed first",
    access: "viewer",
    query: paging.extend({ spaceId: id, search: z.string().max(255).optional() }),
    reply: pageOf(project),
  },
  createProject: {
    method: "POST",
    area: "file",
    path: "projects",
    summary: "Create a project",
    access: "editor",
    body: z.strictObject({ spaceId: id, name, system: coordinateSystem.nullable().default(null) }),
    reply: project,
  },
  openSampleProject: {
    method: "POST",
    area: "file",
    path: "projects/actions/sample",
    summary: "The space's synthetic sample project, generated on first use in the request's language",
    access: "editor",
    body: z.strictObject({ spaceId: id }),
    reply: project,
  },
  getProject: {
    method: "GET",
    area: "file",
    path: "projects/{id}",
    summary: "One project",
    access: "viewer",
    params: byId,
    reply: project,
  },
  updateProject: {
    method: "PATCH",
    area: "file",
    path: "projects/{id}",
    summary: "Rename a project or change its coordinate system, which rewrites no layer",
    access: "editor",
    params: byId,
    body: z.strictObject({ name, system: coordinateSystem.nullable() }).partial(),
    reply: project,
  },
  deleteProject: {
    method: "DELETE",
    area: "file",
    path: "projects/{id}",
    summary: "Move a project to the trash",
    access: "editor",
    params: byId,
    reply: nothing,
  },
  restoreProject: {
    method: "POST",
    area: "file",
    path: "projects/{id}/actions/restore",
    summary: "Bring a project back from the trash",
    access: "editor",
    params: byId,
    reply: project,
  },
} as const satisfies Record<string, Endpoint>;
