import type { Language } from "#core/contract/languages.ts";
import { exportLayers } from "#core/formats/export-layers.ts";
import { isPlainPoints } from "#core/formats/export/geometry.ts";
import type { LayerToExport } from "#core/formats/export/place-layer.ts";
import type { Note } from "#core/survey/note.ts";
import { withoutRejected } from "#core/survey/quality/decisions.ts";
import { loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import { loadModel } from "#server/platform/blobs/model-blobs.ts";
import { encodeText } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";
import { checkColumns, chosenFeatures, missingIdNotes, withoutGroups } from "./choose-features.ts";
import type { ExportPlan, PlannedLayer } from "./tables.ts";

interface ExportInput extends Omit<ExportPlan, "layers"> {
  layers: (PlannedLayer & Pick<LayerToExport, "coordinates" | "system"> & { content: StoredVersion })[];
  language: Language;
  /** Used instead of `format` where there is more than points. */
  formatForShapes?: string;
}

async function writeExport(input: ExportInput, { blobs, onProgress }: TaskContext) {
  const layers: LayerToExport[] = [];
  const notes: Note[] = [];
  for (const layer of input.layers) {
    const table = await loadVersion(blobs, layer.content);
    checkColumns(table, layer);
    notes.push(...missingIdNotes(table, layer));
    const shown = withoutGroups(chosenFeatures(table, layer), layer);
    const kept = layer.withRejected ? shown.table : withoutRejected(shown.table);
    const params = { layer: layer.name, number: shown.table.count - kept.count };
    notes.push(...shown.notes);
    if (params.number > 0) notes.push({ code: "exportRejectedLeftOut", level: "info", params });
    layers.push({ ...layer, table: kept, model: await loadModel(blobs, layer.content.parts) });
  }
  const hasShapes = !layers.every(({ table }) => isPlainPoints(table));
  const format = (hasShapes && input.formatForShapes) || input.format;
  const { blob, result } = await blobs.write((sink) =>
    exportLayers({ ...input, format, layers, madeAt: new Date().toISOString(), sink, encodeText, sqlite, onProgress }),
  );
  return { blob, format, ...result, notes: [...notes, ...result.notes] };
}

export const exportTasks = { writeExport };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    writeExport: typeof writeExport;
  }
}
