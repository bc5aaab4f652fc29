import { featureAt, rowsOfIds } from "#core/survey/feature-table.ts";
import { queryRows } from "#core/survey/run-query.ts";
import { loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { pageFrom, type Paging } from "#server/platform/paging.ts";

type Asked = Paging & { content: StoredVersion; search?: string; featureId?: number };

async function findFeatures({ content, search, featureId, ...paging }: Asked, { blobs }: TaskContext) {
  const table = await loadVersion(blobs, content);
  const rows = featureId === undefined ? queryRows(table, { search }) : rowsOfIds(table, [featureId]);
  const { items, total } = pageFrom(rows, paging);
  return { items: Array.from(items, (row) => featureAt(table, row)), total };
}

export const projectMapTasks = { findFeatures };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    findFeatures: typeof findFeatures;
  }
}
