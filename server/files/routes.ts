import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findFileVersion, listFiles } from "./files.ts";
import { findFolder } from "./folders.ts";
import { findUpload } from "./upload-store.ts";
import { createUploads, type OnFileStored } from "./uploads.ts";

export function filesDomain(platform: Platform, onStored: OnFileStored): Domain {
  const { db } = platform;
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
    ],
    streams: [uploads.chunks],
    contents: {
      async "file-version"(id) {
        const file = await findFileVersion(db, id);
        return file && { spaceId: file.spaceId, blob: file, fileName: file.name };
      },
    },
    sweep: uploads.sweep,
  };
}
