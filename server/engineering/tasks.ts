import type { FeatureFields } from "#core/contract/schemas/engineering.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { codeReader } from "#core/survey/codes/read-code.ts";
import { latestOf, storedFeatures } from "#core/survey/editing/apply-changes.ts";
import { columnsOf } from "#core/survey/editing/setup.ts";
import { shownFeatures, storedChanges } from "#core/survey/editing/stored-form.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import { type Shape, SHAPES } from "#core/survey/features.ts";
import { NO_SETUP } from "#core/survey/layer.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { loadBase, loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { pageFrom, type Paging } from "#server/platform/paging.ts";
import { withFields } from "./fields.ts";

const MOST_UNKNOWN = 500;

interface OfShapes {
  content: StoredVersion;
  shapes: Shape[];
}

async function listFeatures({ content, shapes, ...paging }: OfShapes & Paging, { blobs }: TaskContext) {
  const [table, wanted] = [await loadVersion(blobs, content), shapes.map((shape) => SHAPES.indexOf(shape))];
  const rows = Uint32Array.from(table.ids.keys()).filter((row) => wanted.includes(table.shapes[row]!));
  const { items, total } = pageFrom(rows, paging);
  return { items: Array.from(items, (row) => featureAt(table, row)), total };
}

/** The changes to store. Null fields delete. */
async function alterFeatures(
  input: OfShapes & { asked: { id: number; fields: FeatureFields | null }[] },
  { blobs }: TaskContext,
) {
  const { content, shapes, asked } = input;
  const ids = asked.map(({ id }) => id);
  const stored = storedFeatures(await loadBase(blobs, content.base), latestOf(content.changes), ids);
  const missing = ids.find((id) => !shapes.includes(stored.get(id)?.shape as Shape));
  if (missing) throw new Refusal("featureMissing", { feature: `#${missing}` });
  const shown = shownFeatures(
    ids.map((id) => stored.get(id)!),
    content,
  );
  const changes = asked.map(({ id, fields }, at) => ({ id, feature: fields && withFields(shown[at]!, fields) }));
  return storedChanges(changes, stored, content);
}

async function listColumns(content: StoredVersion, { blobs }: TaskContext) {
  return columnsOf(NO_SETUP, await loadVersion(blobs, { ...content, setup: NO_SETUP }));
}

/** How many features carry each code of the set, and each text that it does not know. */
async function countCodes(content: StoredVersion, { blobs }: TaskContext) {
  const table = await loadVersion(blobs, { ...content, setup: NO_SETUP });
  const [codeAt, read] = [bulkReader(table.codes), content.setup?.codeSet && codeReader(content.setup.codeSet)];
  const [known, unknown] = [new Map<string, number>(), new Map<string, number>()];
  const count = (counts: Map<string, number>, key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);
  for (let row = 0; row < table.count; row++) {
    const text = codeAt(row);
    const found = read ? read(text) : { uses: [], unknown: text ? [{ text }] : [] };
    for (const code of new Set(found.uses.map(({ rule }) => rule.code))) count(known, code);
    for (const each of found.unknown) count(unknown, each.text);
  }
  const commonest = [...unknown].sort((a, b) => b[1] - a[1]).slice(0, MOST_UNKNOWN);
  return { known, unknown: commonest.map(([text, total]) => ({ text, count: total })) };
}

export const engineeringTasks = { listFeatures, alterFeatures, listColumns, countCodes };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    listFeatures: typeof listFeatures;
    alterFeatures: typeof alterFeatures;
    listColumns: typeof listColumns;
    countCodes: typeof countCodes;
  }
}
