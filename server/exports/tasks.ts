import type { Language } from "#core/contract/languages.ts";
import { exportLayers } from "#core/formats/export-layers.ts";
import type { LayerToExport } from "#core/formats/export/place-layer.ts";
import { rowsOfIds, takeRows } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { queryRows } from "#core/survey/run-query.ts";
import { loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import { encodeText } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import type { ExportPlan } from "./tables.ts";

type PlannedLayer = ExportPlan["layers"][number];

export interface ExportInput extends Omit<ExportPlan, "layers"> {
  layers: (PlannedLayer & Pick<LayerToExport, "coordinates" | "system"> & { content: StoredVersion })[];
  language: Language;
}

/** With both a selection and a query: the selected features that pass, in the query's order. */
function chosenFeatures(table: FeatureTable, { featureIds, query }: PlannedLayer): FeatureTable {
  if (!query) return featureIds ? takeRows(table, rowsOfIds(table, featureIds)) : table;
  // The whole table is queried, as in the browser, because a column's order depends on all of its cells.
  const rows = queryRows(table, query);
  const selected = featureIds && new Set(featureIds);
  return takeRows(table, selected ? rows.filter((row) => selected.has(table.ids[row]!)) : rows);
}

async function writeExport(input: ExportInput, { blobs, onProgress }: TaskContext) {
  const layers: LayerToExport[] = [];
  for (const layer of input.layers) {
    layers.push({ ...layer, table: chosenFeatures(await loadVersion(blobs, layer.content), layer) });
  }
  const { blob, result } = await blobs.write((sink) =>
    exportLayers({ ...input, layers, sink, encodeText, onProgress }),
  );
  return { blob, ...result };
}

export const exportTasks = { writeExport };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    writeExport: typeof writeExport;
  }
}
