import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "./ddl.ts";

const REVIEW = `
  create table reviewSettings (projectId text not null primary key, settings text not null);`;

/** An earlier export was made under its project's present system, unless the activity says otherwise. */
const EXPORTS = `
  alter table exports add column projectSystem text;
  alter table exports add column copyVersionId text;
  update exports set projectSystem = (select system from projects where projects.id = exports.projectId)
    where not exists (
      select 1 from activity where activity.projectId = exports.projectId and action = 'systemChanged'
        and activity.createdAt > exports.createdAt);
  update exports set copyVersionId = (
    select fileVersions.id from fileVersions
      join files on files.id = fileVersions.fileId join folders on folders.id = files.folderId
      where fileVersions.sha256 = exports.sha256 and fileVersions.createdAt >= exports.createdAt
        and folders.spaceId = exports.spaceId and folders.type = '04'
      order by fileVersions.createdAt limit 1);`;

export const addReview = (db: Db): Promise<void> => runStatements(db, REVIEW + EXPORTS);
