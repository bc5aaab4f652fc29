import { randomUUID } from "node:crypto";
import type { Client } from "./client.ts";

/** In EPSG:4547. */
export const POINTS = `Name,Northing,Easting,Elevation,Code
A,3362400.120,541200.500,21.000,CP
Б,3362410.125,541260.250,22.50,树
C,3362450.000,541230.000,,CP
`;

/** West, south, east and north of `POINTS`, from PROJ: `cs2cs EPSG:4547 EPSG:4326`. */
export const FOOTPRINT = [114.428652744, 30.380754369, 114.429274766, 30.381203291];

/** A new project in EPSG:4547, with `POINTS` as its one layer. */
export async function createSite(client: Client) {
  const project = await client.createProject(randomUUID(), 4547);
  const imported = await client.importFile(project.id, "points.csv", POINTS);
  const [layer] = await client.layers(project.id);
  return { project, imported, layer };
}

/** The lines of a CSV export, below its header. */
export async function exportedRows(client: Client, projectId: string, layer: object, more: object = {}) {
  const { id } = await client.export({ projectId, name: "out", format: "csv", layers: [layer as never], ...more });
  const text = String(await client.download("export", id));
  return text.trim().split(/\r?\n/).slice(1);
}

export const ROWS = POINTS.trim().split("\n").slice(1);
