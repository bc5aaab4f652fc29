import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { entryRoutes } from "./entry-routes.ts";
import { findFileVersion, listFiles } from "./files.ts";
import { folderRoutes } from "./folder-routes.ts";
import { findFolder } from "./folders.ts";
import { awaitFootprint, footprintJob } from "./footprint-job.ts";
import { dropLayerFootprint } from "./footprints.ts";
import type { ProjectFootprints } from "./listing.ts";
import { photoRoute } from "./photos.ts";
import { tables } from "./tables.ts";
import { findUpload } from "./upload-store.ts";
import { createUploads, dropUploadsTo, type OnFileStored } from "./uploads.ts";
import { dropUse } from "./uses.ts";
import { findZip, forgetOldZips } from "./zip.ts";

export function filesDomain(
  platform: Platform,
  startImport: OnFileStored,
  projectFootprints: ProjectFootprints,
): Domain {
  const { db, jobs } = platform;
  const onStored: OnFileStored = async (tx, file, userId) => {
    const importId = await startImport(tx, file, userId);
    await awaitFootprint(tx, jobs, file, userId);
    return importId;
  };
  async function versionContent(id: string, inline: boolean) {
    const file = await findFileVersion(db, id);
    return file && { spaceId: file.spaceId, blob: file, fileName: file.name, inline };
  }
  const uploads = createUploads(platform, onStored);
  const namedUpload = ({ body }: { body: { uploadId: string } }) => findUpload(db, body.uploadId);
  return {
    routes: [
      spaceRoute(
        "initUpload",
        ({ body }) => findFolder(db, body.folderId),
        ({ subject, body, user }) => uploads.open(subject, body.name, body.size, user.id),
      ),
      spaceRoute("commitUpload", namedUpload, ({ subject }) => uploads.commit(subject)),
      spaceRoute("cancelUpload", namedUpload, async ({ subject }) => {
        await uploads.cancel(subject.id);
        return null;
      }),
      spaceRoute(
        "listFiles",
        async ({ query }) => query,
        ({ query }) => listFiles(db, query),
      ),
      photoRoute(platform),
      ...folderRoutes(platform, projectFootprints),
      ...entryRoutes(platform, onStored),
    ],
    streams: [uploads.chunks],
    jobs: [footprintJob(jobs)],
    contents: {
      "file-version": (id) => versionContent(id, false),
      preview: (id) => versionContent(id, true),
      zip: (id) => findZip(db, id),
    },
    letGo: {
      folder: dropUploadsTo,
      layer: (tx, id) => Promise.all([dropLayerFootprint(tx, id), dropUse(tx, id)]),
      space: (tx, id) => tables(tx.db).deleteFrom("awaitedFootprints").where("spaceId", "=", id).execute(),
    },
    async sweep() {
      await forgetOldZips(db);
      await uploads.sweep();
    },
  };
}
