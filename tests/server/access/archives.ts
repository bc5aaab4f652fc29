import { archiveOf, backupsOf, ended } from "#tests/server/support/archives.ts";
import { type Area, of } from "./rules.ts";

export const archives: Area = async ({ owner, spaceId, project }) => {
  const archive = await archiveOf(owner, project.id);
  const { file } = await owner.upload((await backupsOf(owner)).id, "site.survey.zip", archive);
  const body = { fileVersionId: file.versionId, spaceId };
  const run = await ended(owner, await owner.call("restoreArchive", { body }));
  return {
    backUpProject: ["viewer", { body: { projectId: project.id } }],
    restoreArchive: ["editor", { body }],
    getArchiveRun: ["viewer", of(run)],
  };
};
