import { ARCHIVE_ENDING } from "#core/contract/archive-name.ts";
import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { ARCHIVE_FORMAT, ARCHIVE_VERSION, type ArchivedLayer } from "#core/contract/schemas/archive-manifest.ts";
import { namesOf } from "#server/accounts/public.ts";
import { archiveActivity, recordActivity } from "#server/activity/public.ts";
import {
  addFileVersion,
  archiveFiles,
  archiveFolders,
  type Folder,
  freeName,
  rootFolderOf,
} from "#server/files/public.ts";
import { archiveImports } from "#server/imports/public.ts";
import { archiveLayer, outlineLayers } from "#server/layers/public.ts";
import type { Db } from "#server/platform/database/db.ts";
import type { JobKind } from "#server/platform/jobs/job-queue.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { findProjectFolder, readProject } from "#server/projects/public.ts";
import { readReviewSettings } from "#server/review/public.ts";
import { freeBytesOf } from "#server/spaces/public.ts";
import { authoredOf } from "./check-manifest.ts";
import { type Contents, portableName } from "./layout.ts";
import { checkRoom } from "./limits.ts";
import { abandonRun, endRun, sourceIdOf, stillAdmitted } from "./runs.ts";

/** Leaves room for the date, a number and the ending. */
const NAME_CHARACTERS = 60;

async function outlineProject(db: Db, folder: Folder) {
  const { id, name, remark, createdBy: authorId, createdAt } = folder;
  const { system, synthetic } = await readProject(db, id);
  return {
    project: { id, name, remark, system, synthetic, authorId, createdAt },
    review: await readReviewSettings(db, id),
    folders: await archiveFolders(db, folder),
    files: await archiveFiles(db, folder),
    layers: await outlineLayers(db, id),
    imports: await archiveImports(db, id),
    activity: await archiveActivity(db, id),
  };
}

/** A file that was moved out of the project is no longer part of it, nor is the record of its reading. */
function withoutStrayImports<Records extends Pick<Contents, "files" | "layers" | "imports">>(
  records: Records,
): Records {
  const versionIds = new Set(records.files.flatMap(({ versions }) => versions.map(({ id }) => id)));
  const imports = records.imports.filter(({ sources }) => sources.every((each) => versionIds.has(each.fileVersionId)));
  const kept = new Set<string | null>(imports.map(({ id }) => id));
  const layers = records.layers.map((layer) => ({
    ...layer,
    versions: layer.versions.map((version) => (kept.has(version.importId) ? version : { ...version, importId: null })),
  }));
  return { ...records, imports, layers };
}

async function gather({ db, blobs }: Platform, outline: Awaited<ReturnType<typeof outlineProject>>): Promise<Contents> {
  const layers: ArchivedLayer[] = [];
  for (const layer of outline.layers) layers.push(await archiveLayer(db, blobs, layer));
  const records = withoutStrayImports({ ...outline, layers });

  const authorIds = [...new Set(authoredOf(records).map(({ authorId }) => authorId))];
  const names = await namesOf(db, authorIds);
  const authors = authorIds.map((id) => ({ id, name: names.get(id)?.name ?? "" }));
  return { format: ARCHIVE_FORMAT, version: ARCHIVE_VERSION, createdAt: timestamp(), authors, ...records };
}

function fileNameOf({ project, createdAt }: Contents): string {
  const name = portableName(Array.from(project.name).slice(0, NAME_CHARACTERS).join(""));
  return `${name} ${createdAt.slice(0, 10)}${ARCHIVE_ENDING}`;
}

export function backupJob(platform: Platform): JobKind {
  return {
    name: "backup",

    async run(job, { runTask }) {
      const { spaceId, createdBy } = job;
      const projectId = await sourceIdOf(platform.db, job);
      const source = async (db: Db) => stillAdmitted(db, job, await findProjectFolder(db, projectId), "viewer");
      const room = (db: Db) => freeBytesOf(db, spaceId, platform.config.defaultQuotaBytes);

      // In one transaction, so that the archive shows the project at one moment.
      const contents = await gather(
        platform,
        await platform.transact(async ({ db }) => outlineProject(db, await source(db))),
      );
      const blob = await runTask("writeArchive", { contents, freeBytes: await room(platform.db) });

      return async (tx) => {
        await source(tx.db);
        checkRoom(blob.size, await room(tx.db), "backupOverQuota");
        const folder = await rootFolderOf(tx, spaceId, FOLDER_TYPES.backup);
        const name = await freeName(tx.db, folder.id, fileNameOf(contents), "file");
        const { id, folderId, versionId, size } = await addFileVersion(tx, folder, { name, blob, createdBy });
        await recordActivity(tx, { projectId, userId: createdBy, action: "backedUp", subject: contents.project.name });
        await endRun(tx, job, { file: { id, folderId, versionId, name, size } });
      };
    },

    abandon: abandonRun,
  };
}
