import type { TerrainRequest } from "#core/contract/schemas/terrain.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { contentOf, findVersion, versionOf } from "#server/layers/public.ts";
import type { StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import type { Db } from "#server/platform/database/db.ts";

/** A layer version that a run works from. */
export interface Input {
  layerId: string;
  name: string;
  version: number;
  system: CoordinateSystem | null;
  geographic: boolean;
  content: StoredVersion;
}

function versionIdsIn(request: TerrainRequest): (string | undefined)[] {
  if (request.make === "placement") return [request.mesh];
  if (request.make === "surface")
    return [...request.sources, request.boundaries?.versionId, request.exclusions?.versionId];
  if (request.make !== "volume") return [request.surface];
  const { surface, base, boundaries } = request;
  return [surface, typeof base === "string" && base !== "toe" ? base : undefined, boundaries?.versionId];
}

/** Undefined for one that is gone, or in another space. */
export async function findInput(db: Db, versionId: string, spaceId: string): Promise<Input | undefined> {
  const found = await findVersion(db, versionId);
  if (found?.spaceId !== spaceId) return undefined;
  const { number, placement, coordinates } = versionOf(found.version);
  const { id: layerId, name } = found.layer;
  return {
    layerId,
    name,
    version: number,
    system: placement?.system ?? null,
    geographic: coordinates === "geographic",
    content: await contentOf(db, found.version),
  };
}

/** By version id. */
export async function inputsOf(db: Db, request: TerrainRequest, spaceId: string): Promise<Record<string, Input>> {
  const inputs: Record<string, Input> = {};
  for (const id of versionIdsIn(request).filter((each) => each !== undefined)) {
    const input = await findInput(db, id, spaceId);
    if (!input) throw new Refusal("terrain.sourceGone");
    inputs[id] = input;
  }
  return inputs;
}
