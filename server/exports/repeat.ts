import { isDeepStrictEqual } from "node:util";
import type { ExportRequest } from "#core/contract/schemas/exports.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import { findVersion, newestVersion, versionOf } from "#server/layers/public.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import { readProject } from "#server/projects/public.ts";
import { type PlannedLayer, tables } from "./tables.ts";

/** North and east are written as degrees where the system has them, and latitude is refused on a grid. */
const IN_ANY_SYSTEM: Partial<Record<ColumnRole, ColumnRole>> = { latitude: "north", longitude: "east" };

async function thenAndNow(db: Db, { name, colour: _colour, ...asked }: PlannedLayer) {
  const live = await findVersion(db, asked.versionId);
  if (!live) throw new Refusal("exportLayerGone", { layer: name });
  const [was, now] = [versionOf(live.version), versionOf(await newestVersion(db, live.layer.id))];
  if (asked.featureIds && was.baseId !== now.baseId) throw new Refusal("exportSelectionGone", { layer: name });
  return { was, now, asked: { ...asked, versionId: now.id } };
}

/** The same export of its layers' newest versions. A system that was the project's or the layer's follows that one. */
export async function requestToRepeat(db: Db, id: string) {
  const row = await tables(db).selectFrom("exports").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  const { projectId, fileName, language, projectSystem } = row;
  const plan = fromJson(row.request);
  const layers = await Promise.all(plan.layers.map((layer) => thenAndNow(db, layer)));
  const request: ExportRequest = {
    ...plan,
    projectId,
    name: fileName.replace(/\.[^.]*$/, ""),
    layers: layers.map(({ asked }) => asked),
  };

  const { system: projectNow } = await readProject(db, projectId);
  const wasProjects = projectSystem !== null && isDeepStrictEqual(plan.system, fromJson(projectSystem));
  const owner = layers.find(({ was }) => plan.system && isDeepStrictEqual(plan.system, was.placement?.system));
  if (wasProjects && projectNow && !isDeepStrictEqual(plan.system, projectNow)) request.system = projectNow;
  else if (owner) request.system = owner.now.placement?.system;
  const columns = plan.layout?.columns?.map((role) => IN_ANY_SYSTEM[role] ?? role);
  if (columns) request.layout = { ...plan.layout, columns };
  return { request, language };
}
