import type { SetupRequest } from "#core/contract/schemas/layers.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { applyChanges, latestOf, storedFeatures, tableOfFeatures } from "#core/survey/editing/apply-changes.ts";
import { featureChecker } from "#core/survey/editing/checks.ts";
import { isSameFeature } from "#core/survey/editing/merge.ts";
import { type AskedColumn, settleColumns as settle } from "#core/survey/editing/setup.ts";
import { shownFeatures, storedChanges } from "#core/survey/editing/stored-form.ts";
import type { Feature } from "#core/survey/features.ts";
import { type LayerSetup, NO_SETUP } from "#core/survey/layer.ts";
import { applyKeepingPositions } from "#core/survey/steps/effect.ts";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import {
  indexFeatures,
  loadBase,
  loadVersion,
  measureFeatures,
  type StoredVersion,
  storeFeatures,
} from "#server/platform/blobs/feature-blobs.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { pageFrom, type Paging } from "#server/platform/paging.ts";

type Placed = { system: CoordinateSystem | null };

/** The extent of a version that is about to be added, and the index of its base. */
async function measureVersion({ system, ...version }: StoredVersion & Placed, { blobs }: TaskContext) {
  const { bytes, extent } = indexFeatures(await loadBase(blobs, version.base), system);
  const isBase = version.changes.length + version.steps.length === 0;
  const index = await writeChunks(blobs, [bytes]);
  return { extent: isBase ? extent : await measureExtent({ ...version, system }, { blobs }), index };
}

async function measureExtent({ system, ...version }: StoredVersion & Placed, { blobs }: Pick<TaskContext, "blobs">) {
  return measureFeatures(await loadVersion(blobs, { ...version, setup: NO_SETUP }), system);
}

async function measureSteps({ base, changes, steps, system }: StoredVersion & Placed, { blobs }: TaskContext) {
  return measureFeatures(applyKeepingPositions(applyChanges(await loadBase(blobs, base), changes), steps), system);
}

async function settleColumns(input: StoredVersion & { columns: AskedColumn[] }, { blobs }: TaskContext) {
  const stored = applyChanges(await loadBase(blobs, input.base), input.changes);
  return settle(input.columns, input.setup ?? NO_SETUP, stored);
}

async function readOriginals({ base, ids }: { base: string; ids: number[] }, { blobs }: TaskContext) {
  return storedFeatures(await loadBase(blobs, base), new Map(), ids);
}

interface NewLayer extends Placed {
  features: Omit<Feature, "id">[];
  setup: SetupRequest;
  coordinates: "grid" | "geographic";
}

async function storeNewLayer({ features, setup: asked, system, coordinates }: NewLayer, { blobs }: TaskContext) {
  // A new layer has no stored names to keep, whatever keys a template has brought along.
  const columns = asked.columns?.map((column) => ({ ...column, key: undefined }));
  const settled = columns ? settle(columns, NO_SETUP, tableOfFeatures([])) : NO_SETUP;
  const setup: LayerSetup = { ...settled, codeSet: asked.codeSet ?? null };
  const changes = features.map((feature, at) => ({ id: at + 1, feature: { ...feature, id: at + 1 } }));
  const stored = storedChanges(changes, new Map(), { steps: [], setup }).map(({ feature }) => feature!);
  stored.forEach(featureChecker(setup, coordinates));
  return { features: await storeFeatures(blobs, tableOfFeatures(stored), system), setup };
}

/** Of two versions on one base. */
async function compareVersions(input: Paging & Record<"before" | "after", StoredVersion>, { blobs }: TaskContext) {
  const { before, after, page, pageSize } = input;
  const [base, was, is] = [await loadBase(blobs, after.base), latestOf(before.changes), latestOf(after.changes)];
  const touched = [...new Set([...was.keys(), ...is.keys()])];
  const [from, to] = [storedFeatures(base, was, touched), storedFeatures(base, is, touched)];
  const differing = touched.filter((id) => !isSameFeature(from.get(id) ?? null, to.get(id) ?? null));
  const shown = (stored: Feature | undefined, version: StoredVersion) => stored && shownFeatures([stored], version)[0];
  const { items: ids, total } = pageFrom(differing, { page, pageSize });
  const items = ids.map((id) => ({
    id,
    before: shown(from.get(id), before) ?? null,
    after: shown(to.get(id), after) ?? null,
  }));
  return { items, total };
}

export const layerTasks = {
  measureVersion,
  measureExtent,
  measureSteps,
  settleColumns,
  readOriginals,
  storeNewLayer,
  compareVersions,
};

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    measureVersion: typeof measureVersion;
    measureExtent: typeof measureExtent;
    measureSteps: typeof measureSteps;
    settleColumns: typeof settleColumns;
    readOriginals: typeof readOriginals;
    storeNewLayer: typeof storeNewLayer;
    compareVersions: typeof compareVersions;
  }
}
