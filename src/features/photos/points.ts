import { useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { useShallow } from "zustand/shallow";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { heightClashes } from "#core/geodesy/datum-remarks.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { columnsOf } from "#core/survey/editing/setup.ts";
import { featureAt, rowsOfIds } from "#core/survey/feature-table.ts";
import type { Feature } from "#core/survey/features.ts";
import type { Fix } from "#core/survey/photos/intersect.ts";
import {
  MEASURED_COLUMNS,
  measuredFeature,
  measuredIn,
  type MarksRecord,
  resultOf,
} from "#core/survey/photos/measured.ts";
import type { Saving } from "#machines/marking/marking-machine.ts";
import { useDataOf } from "#src/map/use-drawn-layers.ts";
import { applyEdit, applySetup, createLayer, newFeatureIds } from "#src/state/editing.ts";
import { editsSaved } from "#src/state/edits-saved.ts";
import { savedLayer } from "#src/state/editing-layers.ts";
import { loadTable, tableOptions } from "#src/state/layer-data.ts";
import { useLayers } from "#src/state/project.ts";
import { isBeside } from "./use-fix.ts";
import type { OpenTask } from "./use-task.ts";

export interface MeasuredPoint {
  layer: Layer;
  feature: Feature;
  record: MarksRecord;
}

const COLUMNS = MEASURED_COLUMNS.map(({ key, type }) => ({ name: key, type }));

const hasMarks = ({ kind, version: { setup } }: Layer) =>
  kind === "features" && (setup.columns?.some(({ name }) => name === COLUMNS.at(-1)!.name) ?? true);

/** In whichever of the project's layers they are now. */
export function useMeasuredPoints({ task }: OpenTask): MeasuredPoint[] {
  const layers = useShallow((all: Layer[]) => all.filter(hasMarks))(useLayers().data ?? []);
  const queries = useQueries({ queries: layers.map(({ version }) => tableOptions(version)) });
  const tables = useDataOf(queries);
  return useMemo(
    () =>
      layers.flatMap((layer, at) =>
        (tables[at] ? measuredIn(tables[at], task) : []).map((point) => ({ layer, ...point })),
      ),
    [layers, tables, task],
  );
}

/** Whether a task's points can go into a layer without their numbers being guessed at. */
export const takesPoints = (open: OpenTask, layer: Layer): boolean =>
  layer.kind === "features" &&
  (open.grid.system
    ? isBeside(open, layer) && heightClashes(open.grid.system, layer.version.placement!.system).length === 0
    : !layer.version.placement && layer.version.coordinates === "grid");

async function withColumns(layer: Layer): Promise<Layer> {
  const present = columnsOf(layer.version.setup, await loadTable(layer.version));
  const lacking = COLUMNS.filter(({ name }) => present.every((column) => column.name !== name));
  if (lacking.length === 0) return layer;
  await editsSaved(layer.id);
  return applySetup(savedLayer(layer.id)!, { columns: [...present, ...lacking] }, { quiet: true });
}

/** A point keeps its id and its other cells when it is measured again. */
export function featureIn(
  layer: Layer,
  open: OpenTask,
  was: Parameters<typeof measuredFeature>[0],
  marks: Saving["marks"],
  fix: Fix,
): Feature {
  const system = layer.version.placement?.system ?? null;
  return measuredFeature(was, open.task, marks, resultOf(fix, open.grid, system), system);
}

/** With no layer, one is made by `fresh`. Says whether the edit was taken. */
export async function savePoint(
  open: OpenTask,
  { marks, reopened, name, code }: Saving,
  fix: Fix,
  into: Layer | undefined,
  fresh: { name: string; system: CoordinateSystem | null },
): Promise<boolean> {
  if (!into) {
    const feature = measuredFeature(
      { id: 1, name, code },
      open.task,
      marks,
      resultOf(fix, open.grid, fresh.system),
      fresh.system,
    );
    await createLayer(
      { projectId: open.layer.projectId, ...fresh, setup: { columns: COLUMNS }, features: [feature] },
      { quiet: true },
    );
    return true;
  }
  const layer = await withColumns(into);
  const table = await loadTable(layer.version);
  const [row] = rowsOfIds(table, reopened?.layerId === layer.id ? [reopened.id] : []);
  const was = row === undefined ? { id: newFeatureIds(layer, 1)[0]! } : featureAt(table, row);
  return applyEdit(layer, [{ id: was.id, feature: featureIn(layer, open, { ...was, name, code }, marks, fix) }]);
}
