import { featureAt, rowsOfIds } from "#core/survey/feature-table.ts";
import { queryRows } from "#core/survey/run-query.ts";
import { loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import type { Paging } from "#server/platform/database/db.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";

type Asked = Paging & { content: StoredVersion; search?: string; featureId?: number };

async function findFeatures({ content, search, featureId, page, pageSize }: Asked, { blobs }: TaskContext) {
  const table = await loadVersion(blobs, content);
  const rows = featureId === undefined ? queryRows(table, { search }) : rowsOfIds(table, [featureId]);
  const items = Array.from(rows.subarray((page - 1) * pageSize, page * pageSize), (row) => featureAt(table, row));
  return { items, total: rows.length };
}

export const projectMapTasks = { findFeatures };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    findFeatures: typeof findFeatures;
  }
}
