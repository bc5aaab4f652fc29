import { isDeepStrictEqual } from "node:util";
import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import type { Project } from "#core/contract/schemas/files.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Placement } from "#core/survey/layer.ts";
import { recordActivity } from "#server/activity/public.ts";
import {
  checkName,
  createProjectFolder,
  type Folder,
  freeName,
  readFolder,
  rootFolderOf,
  touchFolder,
} from "#server/files/public.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson, type Json, toJson, type Tx } from "#server/platform/database/db.ts";

/** What a project has beyond its folder, whose id it shares. */
interface ProjectRow {
  id: string;
  spaceId: string;
  system: Json<CoordinateSystem | null>;
  /** These two follow its layers. */
  footprint: Json<Bounds | null>;
  layerCount: number;
  synthetic: number;
}

const tables = (db: Db) => db.withTables<{ projects: ProjectRow }>();

/** `wanted`, or else with the first number that sets it apart. */
export async function freeProjectName(tx: Tx, spaceId: string, wanted: string): Promise<string> {
  return freeName(tx.db, (await rootFolderOf(tx, spaceId, FOLDER_TYPES.project)).id, wanted, "folder");
}

/** In the trash or not. */
export async function readProjectFolder(db: Db, id: string): Promise<Folder | undefined> {
  const folder = await readFolder(db, id);
  return folder?.projectId === id ? folder : undefined;
}

export async function findProjectFolder(db: Db, id: string): Promise<Folder | undefined> {
  const folder = await readProjectFolder(db, id);
  return folder?.trashedAt ? undefined : folder;
}

/** What lies in a trashed project is not found until the project is restored. */
export async function ifProjectLives<Row extends { projectId: string }>(db: Db, row: Row | undefined) {
  return row && (await findProjectFolder(db, row.projectId)) ? row : undefined;
}

export async function projectOf(db: Db, { id, spaceId, name, createdAt, updatedAt }: Folder): Promise<Project> {
  const row = await tables(db).selectFrom("projects").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  return {
    id,
    spaceId,
    name,
    system: fromJson(row.system),
    footprint: fromJson(row.footprint),
    synthetic: row.synthetic === 1,
    layerCount: row.layerCount,
    createdAt,
    updatedAt,
  };
}

export async function readProject(db: Db, id: string): Promise<Project> {
  return projectOf(db, found(await readProjectFolder(db, id)));
}

export async function findSampleProjectId(db: Db, spaceId: string): Promise<string | undefined> {
  const samples = tables(db).selectFrom("projects").select("id").where("synthetic", "=", 1);
  for (const { id } of await samples.where("spaceId", "=", spaceId).execute()) {
    if (await findProjectFolder(db, id)) return id;
  }
  return undefined;
}

export function announceProject(tx: Tx, { id, spaceId }: { id: string; spaceId: string }): void {
  tx.announce({ subject: "project", id, spaceId, projectId: id });
}

export async function createProject(
  tx: Tx,
  { spaceId, name, system, synthetic }: Pick<Project, "spaceId" | "name" | "system" | "synthetic">,
  createdBy: string,
): Promise<Folder> {
  const root = await rootFolderOf(tx, spaceId, FOLDER_TYPES.project);
  const folder = await createProjectFolder(tx, root, checkName(name), createdBy);
  const { id } = folder;
  const contents = { footprint: toJson(null), layerCount: 0, synthetic: Number(synthetic) };
  await tables(tx.db)
    .insertInto("projects")
    .values({ id, spaceId, system: toJson(system && checkSystem(system)), ...contents })
    .execute();
  announceProject(tx, { id, spaceId });
  await recordActivity(tx, { projectId: id, userId: createdBy, action: "created", subject: folder.name });
  return folder;
}

async function updateProject(tx: Tx, id: string, change: Partial<ProjectRow>): Promise<void> {
  const update = tables(tx.db).updateTable("projects").set(change).where("id", "=", id);
  announceProject(tx, await update.returning(["id", "spaceId"]).executeTakeFirstOrThrow());
  await touchFolder(tx, id);
}

export async function setProjectSystem(tx: Tx, id: string, system: CoordinateSystem | null, userId: string) {
  const { name, system: was } = await readProject(tx.db, id);
  await updateProject(tx, id, { system: toJson(system && checkSystem(system)) });
  if (isDeepStrictEqual(was, system)) return;
  await recordActivity(tx, { projectId: id, userId, action: "systemChanged", subject: name, detail: system?.name });
}

/**
 * A project with no system takes the first grid that a layer is placed in; degrees are no working system. While that
 * layer is its only one, it also follows a correction, or the next file would inherit the mistake.
 */
export async function followPlacement(
  tx: Tx,
  id: string,
  placed: CoordinateSystem,
  was: Placement | null,
  userId: string,
) {
  if (placed.kind === "geographic") return;
  const { system, layerCount } = await readProject(tx.db, id);
  const wasAdopted = layerCount === 1 && was?.origin !== "project" && isDeepStrictEqual(was?.system, system);
  if (!system || wasAdopted) await setProjectSystem(tx, id, placed, userId);
}

export function recordLayers(tx: Tx, id: string, layerCount: number, footprint: Bounds | null): Promise<void> {
  return updateProject(tx, id, { layerCount, footprint: toJson(footprint) });
}

export function removeProject({ db }: Tx, id: string) {
  return tables(db).deleteFrom("projects").where("id", "=", id).execute();
}

export async function projectFootprints(db: Db, ids: string[]): Promise<Map<string, Bounds | null>> {
  const rows = await tables(db).selectFrom("projects").select(["id", "footprint"]).where("id", "in", ids).execute();
  return new Map(rows.map(({ id, footprint }) => [id, fromJson(footprint)]));
}
