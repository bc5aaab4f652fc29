import { Refusal } from "#core/geodesy/refusal.ts";
import { type Gauge, gaugeOf, type Reading } from "#core/survey/compare/gauge.ts";
import { applyChanges } from "#core/survey/editing/apply-changes.ts";
import { columnsOf } from "#core/survey/editing/setup.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import type { Change, LayerColumn, LayerSetup, Placement, Step } from "#core/survey/layer.ts";
import type { Note } from "#core/survey/note.ts";
import { decisionColumnsOf, rejectedRows } from "#core/survey/quality/decisions.ts";
import { qualityColumnsOf } from "#core/survey/quality/headings.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
import { reverseSteps } from "#core/survey/steps/apply-step.ts";
import { observedCoordinates, observedPlacement } from "#core/survey/steps/chain.ts";
import { canCarry, stepsToCarry } from "./carried-steps.ts";
import { conversionsBehind } from "./entry.ts";
import { withColumnsAsIn } from "./observed-columns.ts";
import { placesLayer } from "./reaches.ts";
import { inSystemOf, type TargetColumns, underKeysOf } from "./incoming.ts";
import { layerMadeBy } from "./provenance.ts";

/** `add` takes the source for further work, and `replace` for a newer state of the file that the target came from. */
export const MERGE_MODES = ["add", "replace"] as const;
export type MergeMode = (typeof MERGE_MODES)[number];

export interface MergeSide {
  name: string;
  placement: Placement | null;
  coordinates: "grid" | "geographic";
  base: FeatureTable;
  /** Oldest first. The target's must be all of them, and not only each feature's last. */
  changes: Change[];
  steps: Step[];
  setup: LayerSetup;
}

/** Two layers, ready to be merged. */
export interface Merging {
  mode: MergeMode;
  target: MergeSide;
  /** The target before its steps, with its values by key. */
  stored: FeatureTable;
  /** The same rows, as the user sees them. */
  shown: FeatureTable;
  /** The target as its files gave it, without the users' edits. */
  imported: FeatureTable;
  /** The source, in the form of `stored`. */
  incoming: FeatureTable;
  /** The source's corrections: those that go along as steps over `incoming`, and those that are in its numbers. */
  carried: Step[];
  baked: Step[];
  rejectedIncoming: Set<number>;
  /** With those that the source brings, which are also in `addedColumns`. */
  columns: TargetColumns;
  addedColumns: LayerColumn[];
  /** Of the columns that describe a shot and not its mark: its solution, its RMS, a decision on it. */
  qualityKeys: Set<string>;
  reading: Reading;
  /** For shown positions, and for stored ones. */
  gauge: Gauge;
  storedGauge: Gauge;
  notes: Note[];
}

/** A look that comes from a code is not the feature's own, and is not carried over. */
const shownOf = (side: MergeSide) => resolveVersion({ ...side, setup: { ...side.setup, codeSet: null } });

const readingOf = (name: string, placement: Placement | null, coordinates: MergeSide["coordinates"]) => ({
  name,
  system: placement?.system ?? null,
  geographic: coordinates === "geographic",
});

/** It throws a `Refusal` where the source cannot be brought into the target's system. */
export function prepareMerge(target: MergeSide, source: MergeSide, mode: MergeMode): Merging {
  const { name, base, changes, steps, setup, placement, coordinates } = target;
  const stored = applyChanges(base, changes);
  const shown = shownOf({ ...target, base: stored, changes: [] });
  const carries = mode === "add" && canCarry(source.steps);
  const offered = withColumnsAsIn(
    { table: shown, system: observedPlacement(steps, placement)?.system ?? null },
    {
      table: shownOf(carries ? { ...source, steps: source.steps.filter(placesLayer) } : source),
      system: observedPlacement(source.steps, source.placement)?.system ?? null,
    },
  );
  const reading = readingOf(name, placement, coordinates);
  const observed = readingOf(name, observedPlacement(steps, placement), observedCoordinates(steps, coordinates));
  const behind = conversionsBehind(steps, source.placement?.system ?? null);
  const entry = behind.at(-1)?.to;
  const converted = inSystemOf(
    entry ? { name, system: entry, geographic: entry.kind === "geographic" } : observed,
    readingOf(source.name, source.placement, source.coordinates),
    offered,
  );
  const asObserved = reverseSteps(converted.table, behind);
  if (asObserved.north.some(Number.isNaN)) throw new Refusal("mergeOutside", { system: observed.system!.name });

  const present = columnsOf(setup, stored);
  const keyOf = (column?: { name: string }) => present.find((each) => each.name === column?.name)?.key;
  const { decision, reason } = decisionColumnsOf(shown);
  const columns = { columns: present, dropped: setup.dropped ?? [], decision: keyOf(decision), reason: keyOf(reason) };
  const { table: incoming, added } = underKeysOf(columns, asObserved);
  const notes = [...converted.notes];
  const carried = carries ? stepsToCarry(source, incoming, observed.system) : [];
  const baked = carries ? [] : source.steps.filter((step) => !placesLayer(step));
  if (carried.length > 0) notes.push({ code: "mergeCarriesSteps", level: "info", params: { layer: source.name } });
  if (baked.length > 0) notes.push({ code: "mergeAsCorrected", level: "warning", params: { layer: source.name } });
  if (behind.length < steps.filter(placesLayer).length)
    notes.push({ code: "mergeFollowsPlacement", level: "info", params: { layer: name } });
  return {
    mode,
    target,
    stored,
    shown,
    imported: layerMadeBy(["file"], base, changes),
    incoming,
    carried,
    baked,
    rejectedIncoming: rejectedRows(offered),
    columns: { ...columns, columns: [...present, ...added] },
    addedColumns: added,
    qualityKeys: new Set(qualityColumnsOf(shown).flatMap(({ column }) => keyOf(column) ?? [])),
    reading,
    gauge: gaugeOf(reading),
    storedGauge: gaugeOf(observed),
    notes,
  };
}

/** A row's shape and every one of its numbers, whatever places they were written with. */
export function geometryKey({ shapes, vertexStarts, north, east, height }: FeatureTable, row: number): string {
  let key = String(shapes[row]);
  for (let at = vertexStarts[row]!; at < vertexStarts[row + 1]!; at++) key += ` ${north[at]} ${east[at]} ${height[at]}`;
  return key;
}

export function rowsById({ ids }: FeatureTable): Map<number, number> {
  const rows = new Map<number, number>();
  ids.forEach((id, row) => rows.set(id, row));
  return rows;
}

/** Empty cells are left out, since an edit is sent and stored as text. */
export function compact(feature: Feature, id = feature.id): Feature {
  const filled = Object.entries(feature.attributes).filter(([, value]) => value !== "");
  return { ...feature, id, attributes: Object.fromEntries(filled) };
}

export const incomingAt = ({ incoming }: Merging, row: number, id: number): Feature =>
  compact(featureAt(incoming, row), id);
