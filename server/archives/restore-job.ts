import { randomUUID } from "node:crypto";
import type { Destination, Manifest } from "#core/contract/schemas/archive-manifest.ts";
import { restoreArchivedAuthors } from "#server/accounts/public.ts";
import { recordActivity, restoreArchivedActivity } from "#server/activity/public.ts";
import { findFileVersion, fitName, restoreArchivedFile, restoreArchivedFolders } from "#server/files/public.ts";
import { restoreArchivedImport } from "#server/imports/public.ts";
import { restoreArchivedLayer } from "#server/layers/public.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { JobKind } from "#server/platform/jobs/job-queue.ts";
import type { JobRow } from "#server/platform/jobs/job-rows.ts";
import type { Platform } from "#server/platform/platform.ts";
import { createProject, freeProjectName } from "#server/projects/public.ts";
import { changeReviewSettings } from "#server/review/public.ts";
import { keepRoad } from "#server/roads/public.ts";
import { freeBytesOf } from "#server/spaces/public.ts";
import { chargedSizeOf, checkRoom } from "./limits.ts";
import { abandonRun, endRun, sourceIdOf, stillAdmitted } from "./runs.ts";

/** Every id is new, so that no manifest can point at a row that is here already. */
function destinationOf({ project }: Manifest, spaceId: string, projectId: string): Destination {
  const ids = new Map([[project.id, projectId]]);
  return { spaceId, projectId, idOf: (key) => ids.get(key) ?? ids.set(key, randomUUID()).get(key)! };
}

async function insertProject(tx: Tx, { spaceId, createdBy }: JobRow, manifest: Manifest, indexes: BlobRef[]) {
  const { system, synthetic } = manifest.project;
  const name = await freeProjectName(tx, spaceId, fitName(manifest.project.name));
  const { id } = await createProject(tx, { spaceId, name, system, synthetic }, createdBy);
  const to = destinationOf(manifest, spaceId, id);

  if (manifest.review) await changeReviewSettings(tx, id, manifest.review);
  await restoreArchivedAuthors(tx, manifest.authors, to);
  await restoreArchivedFolders(tx, manifest, to);
  for (const file of manifest.files) await restoreArchivedFile(tx, file, to);
  for (const [at, layer] of manifest.layers.entries()) await restoreArchivedLayer(tx, layer, indexes[at]!, to);
  for (const { id: layerId, kind, name, bases, versions } of manifest.layers) {
    if (kind !== "road") continue;
    const states = versions.map(({ baseId }) => bases.find((base) => base.id === baseId)!.parts.road!);
    await keepRoad(tx, { layerId: to.idOf(layerId), spaceId, projectId: id, name, createdBy }, states);
  }
  for (const fileImport of manifest.imports) await restoreArchivedImport(tx, fileImport, to);
  await restoreArchivedActivity(tx, manifest.activity, to);
  await recordActivity(tx, { projectId: id, userId: createdBy, action: "restored", subject: name });
  return { id, spaceId, name };
}

export function restoreJob({ config }: Platform): JobKind {
  return {
    name: "restore",

    async run(job, { db, runTask }) {
      const room = (reader: Db) => freeBytesOf(reader, job.spaceId, config.defaultQuotaBytes);
      const stored = await findFileVersion(db, await sourceIdOf(db, job));
      const { sha256, size } = await stillAdmitted(db, job, stored, "viewer");
      const input = { archive: { sha256, size }, freeBytes: await room(db) };
      const { manifest, indexes } = await runTask("unpackArchive", input);

      return async (tx) => {
        await stillAdmitted(tx.db, job, job, "editor");
        checkRoom(chargedSizeOf(manifest), await room(tx.db), "restoreOverQuota");
        await endRun(tx, job, { project: await insertProject(tx, job, manifest, indexes) });
      };
    },

    abandon: abandonRun,
  };
}
