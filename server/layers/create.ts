import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { ValidInput } from "#core/contract/endpoints.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder, readProject } from "#server/projects/public.ts";
import { layerOf, readLayerRow } from "./layers.ts";
import { addBase, insertLayer } from "./new-base.ts";

type Request = ValidInput<"createLayer">["body"];

export async function createLayer(
  platform: Platform,
  spaceId: string,
  body: Request,
  createdBy: string,
): Promise<Layer> {
  const { clientId: id = randomUUID(), projectId, name, system, style, features: given = [] } = body;
  const coordinates = system && checkSystem(system).kind === "geographic" ? "geographic" : "grid";
  const input = { features: given, setup: body.setup ?? {}, system, coordinates } as const;
  const { features, setup } = await platform.tasks.runForRequest("storeNewLayer", input);
  if (system && system.kind !== "local" && given.length > 0 && !features.extent.footprint) {
    throw new Refusal("landsNowhere", { system: system.name });
  }

  return platform.transact(async (tx) => {
    const made = await readLayerRow(tx.db, id);
    if (made && made.projectId !== projectId) throw new ApiError("invalidRequest", { field: "clientId" });
    if (made) return layerOf(tx.db, made);

    found(await findProjectFolder(tx.db, projectId));
    const origin = isDeepStrictEqual(system, (await readProject(tx.db, projectId)).system) ? "project" : "user";
    const placement = system && ({ system, origin } as const);
    await insertLayer(tx, { spaceId, projectId, kind: "features", name }, id, style);
    const ids = { first: 1, next: given.length + 1 };
    return addBase(tx, id, 1, { importId: null, coordinates, placement, features, ids, createdBy }, setup);
  });
}
