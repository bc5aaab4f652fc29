import type { Rebuilding } from "#core/survey/photos/task.ts";
import { liveLayers, newestVersion } from "#server/layers/public.ts";
import type { Db } from "#server/platform/database/db.ts";

/** By its id, or after a restore or a copy by its name. A cloud that came from a file is never taken for it. */
export async function findCloud(db: Db, projectId: string, wanted: Rebuilding["cloud"]) {
  if (!wanted) return undefined;
  const clouds = await liveLayers(db, projectId).where("kind", "=", "cloud").selectAll().execute();
  const own = clouds.find(({ id }) => id === wanted.id);
  if (own) return own;
  for (const cloud of clouds)
    if (cloud.name === wanted.name && !(await newestVersion(db, cloud.id)).importId) return cloud;
  return undefined;
}
