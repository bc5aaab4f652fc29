import type { Gauge, Offset } from "#core/survey/compare/gauge.ts";
import { changedFields, type Field, keyOfField, withFields } from "#core/survey/editing/merge.ts";
import { featureAt, rowsOf } from "#core/survey/feature-table.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { compact, geometryKey, incomingAt, type Merging, rowsById } from "./prepare.ts";

/** A feature that the new file has moved, or that a user has edited where the file says otherwise. In stored form. */
export interface Differing {
  now: Feature;
  file: Feature;
  /** Those that a user has edited. */
  fields: Field[];
  /** Whether the file has changed one of those fields too, or has moved a shot that a user had judged. */
  contested: boolean;
  /** Whether the file has it elsewhere than when it was last read. */
  moved: boolean;
  /** From a point's present position to the file's, where they differ. */
  offset: Offset | null;
}

export interface Replacement {
  /** Those that the file changes but does not move, and no user has edited. */
  updated: Feature[];
  unchanged: number;
  differing: Differing[];
  /** How many the file still has, that a user deleted. */
  deleted: number;
  /** The ids of imported features that the file lacks, and how many of them a user has edited. */
  lacking: number[];
  lackingEdited: number;
  /** The target's rows that came from no version of this file. They stay. */
  ownRows: number[];
  /** The source's rows that all the above account for. */
  pairedRows: Set<number>;
}

type KeyAt = (row: number) => string;

/**
 * For each source row, the imported row that it is a newer reading of. A name that occurs twice is paired first where
 * nothing has moved and then in order, not by distance: processing again may move two shots further than they lie apart.
 */
function pairRows({ imported, incoming, stored }: Merging, storedRows: Map<number, number>): Map<number, number> {
  const pairs = new Map<number, number>();
  let [earlier, later] = [rowsOf(imported), rowsOf(incoming)];
  function pair(keyOfEarlier: KeyAt, keyOfLater: KeyAt): void {
    if (later.length === 0) return;
    const waiting = new Map<string, number[]>();
    for (const row of earlier.toReversed()) {
      const key = keyOfEarlier(row);
      if (!waiting.get(key)?.push(row)) waiting.set(key, [row]);
    }
    later = later.filter((row) => {
      const match = waiting.get(keyOfLater(row))?.pop();
      return match === undefined || !pairs.set(row, match);
    });
    const paired = new Set(pairs.values());
    earlier = earlier.filter((row) => !paired.has(row));
  }
  function named(table: FeatureTable): KeyAt {
    const nameAt = bulkReader(table.names);
    return (row) => `${table.shapes[row]}|${nameAt(row)}`;
  }
  const [wasNamed, isNamed, nowNamed] = [named(imported), named(incoming), named(stored)];
  const [wasAt, isAt] = [(row: number) => geometryKey(imported, row), (row: number) => geometryKey(incoming, row)];
  pair(
    (row) => `${wasAt(row)}|${wasNamed(row)}`,
    (row) => `${isAt(row)}|${isNamed(row)}`,
  );
  pair(wasNamed, isNamed);
  // Renamed on the controller, or both there and here.
  pair(wasAt, isAt);
  pair((row) => (storedRows.has(imported.ids[row]!) ? nowNamed(storedRows.get(imported.ids[row]!)!) : ""), isNamed);
  return pairs;
}

/** In metres. Writing the same observation with other decimals, or in another system, moves it less than this. */
const RESPELLING = 0.001;

function isMoved(from: Feature, to: Feature, gauge: Gauge): boolean {
  if (from.vertices.length !== to.vertices.length) return true;
  return from.vertices.some((vertex, at) => {
    const other = to.vertices[at]!;
    const { horizontal, height } = gauge.offset(vertex, other);
    return (
      Math.max(horizontal, Math.abs(height ?? 0)) > RESPELLING || (vertex.height === null) !== (other.height === null)
    );
  });
}

export const sizeOf = ({ offset }: Pick<Differing, "offset">): number =>
  Math.hypot(offset?.horizontal ?? 0, offset?.height ?? 0);

/** Takes the source for a newer state of the file that the target came from. Paired features keep their ids. */
export function planReplacement(merging: Merging): Replacement {
  const { stored, imported, incoming, columns, storedGauge } = merging;
  const storedRows = rowsById(stored);
  const pairs = pairRows(merging, storedRows);
  const inFile = new Set(incoming.attributes.map(({ name }) => name));
  const isTold = (field: Field) => keyOfField(field) === null || inFile.has(keyOfField(field)!);
  const plan = { updated: [] as Feature[], unchanged: 0, differing: [] as Differing[], deleted: 0 };

  for (const [row, importedRow] of pairs) {
    const id = imported.ids[importedRow]!;
    if (!storedRows.has(id)) {
      plan.deleted++;
      continue;
    }
    const [was, now] = [featureAt(imported, importedRow), featureAt(stored, storedRows.get(id)!)];
    const offered = incomingAt(merging, row, id);
    // A column that the new file lacks keeps what the earlier one had in it.
    const byFile = changedFields(was, offered).filter(isTold);
    const file = compact(withFields(was, offered, byFile));
    const unlike = changedFields(now, file);
    const fields = changedFields(was, now).filter((field) => unlike.includes(field));
    const isElsewhere = unlike.includes("geometry");
    const moved = isElsewhere && isMoved(was, file, storedGauge);
    if (fields.length > 0 || moved) {
      const contested = fields.some(
        (field) => byFile.includes(field) || (moved && keyOfField(field) === columns.decision),
      );
      const isPoint = now.vertices.length === 1 && file.vertices.length === 1;
      const offset = isElsewhere && isPoint ? storedGauge.offset(now.vertices[0]!, file.vertices[0]!) : null;
      plan.differing.push({ now: compact(now), file, fields, contested, moved, offset });
    } else if (unlike.length > 0) plan.updated.push(file);
    else plan.unchanged++;
  }

  const [paired, fromFiles] = [new Set(pairs.values()), new Set(imported.ids)];
  const touched = new Set(merging.target.changes.map(({ id }) => id));
  const lacking = rowsOf(imported).filter((row) => !paired.has(row) && storedRows.has(imported.ids[row]!));
  const lackingEdited = lacking.filter((row) => {
    const id = imported.ids[row]!;
    return (
      touched.has(id) && changedFields(featureAt(imported, row), featureAt(stored, storedRows.get(id)!)).length > 0
    );
  }).length;
  return {
    ...plan,
    lacking: lacking.map((row) => imported.ids[row]!),
    lackingEdited,
    ownRows: rowsOf(stored).filter((row) => !fromFiles.has(stored.ids[row]!)),
    pairedRows: new Set(pairs.keys()),
  };
}

/** `edits` takes the file's feature, with the user's fields laid over it. `keep` leaves the feature alone. */
export const DIFFERING_CHOICES = ["edits", "file", "keep"] as const;
export type DifferingChoice = (typeof DIFFERING_CHOICES)[number];

/** The first is the usual one. */
export const choicesOfDiffering = ({ fields }: Differing): DifferingChoice[] =>
  fields.length > 0 ? ["edits", "file", "keep"] : ["file", "keep"];

/** A file that lacks most of the layer is more likely another day's work than a newer state. */
export const usuallyRemoves = ({ lacking, lackingEdited, pairedRows }: Replacement): boolean =>
  lackingEdited === 0 && lacking.length < pairedRows.size;

export interface ReplaceChoices {
  settle: (differing: Differing) => DifferingChoice;
  removesLacking: boolean;
}

/** In stored form, and without the additions. `moved` has the ids of those that take a new position from the file. */
export function replacingChanges(plan: Replacement, { settle, removesLacking }: ReplaceChoices) {
  const [features, moved] = [[...plan.updated], [] as number[]];
  for (const each of plan.differing) {
    const choice = settle(each);
    const kept = choice === "edits" ? each.fields : [];
    const feature = compact(withFields(each.file, each.now, kept));
    if (choice === "keep" || changedFields(each.now, feature).length === 0) continue;
    features.push(feature);
    if (each.moved && !kept.includes("geometry")) moved.push(feature.id);
  }
  const changes = features.map((feature): Change => ({ id: feature.id, feature, origin: "file" }));
  if (removesLacking) for (const id of plan.lacking) changes.push({ id, feature: null, origin: "file" });
  return { changes, moved };
}
