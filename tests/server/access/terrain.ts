import { randomUUID } from "node:crypto";
import { surfaceIn, terrainRun } from "#tests/server/support/terrain.ts";
import { type Area, of } from "./rules.ts";

export const terrain: Area = async ({ owner, project }) => {
  const { version } = await surfaceIn(owner, project.id);
  const body = () => ({
    make: "contours",
    projectId: project.id,
    name: randomUUID(),
    surface: version.id,
    interval: 1,
  });
  return {
    getTerrainRun: ["viewer", of(await terrainRun(owner, body()))],
    exportSurface: ["viewer", of(version, { format: "landxml" })],
    startTerrainRun: ["editor", () => ({ body: body() })],
  };
};
