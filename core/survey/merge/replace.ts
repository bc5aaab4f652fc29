import type { Offset } from "#core/survey/compare/gauge.ts";
import { changedFields, type Field, keyOfField, withFields } from "#core/survey/editing/merge.ts";
import { shownFeatures } from "#core/survey/editing/stored-form.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { type Additions, findRepeats, unseenRows } from "./plan-additions.ts";
import { compact, geometryKey, incomingAt, type Merging, rowsById, rowsOf } from "./prepare.ts";

/** A feature that a user has edited, in fields where the new file says otherwise. All are in stored form. */
export interface Edited {
  /** With the user's fields, and the file's others. */
  mine: Feature;
  file: Feature;
  fields: Field[];
  /** Whether the file has changed one of those fields too, since it was last read. */
  contested: boolean;
  /** Whether `mine` differs from what is there now. */
  changes: boolean;
  /** From the user's position to the file's, for a point that the user moved. */
  offset: Offset | null;
}

export interface Replacement {
  /** Those that the file changes and no user has. */
  updated: Feature[];
  unchanged: number;
  edited: Edited[];
  /** How many the file still has, that a user deleted. */
  deleted: number;
  /** The ids of imported features that the file lacks, and how many of them a user has edited. */
  lacking: number[];
  lackingEdited: number;
  /** How many features came from no version of this file. They stay. */
  own: number;
  additions: Additions;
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

function withOffsets({ target: { steps }, gauge }: Merging, edited: Edited[]): void {
  const moved = edited.filter(
    ({ mine, file, fields }) => fields.includes("geometry") && mine.vertices.length === 1 && file.vertices.length === 1,
  );
  const [mine, file] = (["mine", "file"] as const).map((side) =>
    shownFeatures(
      moved.map((each) => each[side]),
      { steps },
    ),
  );
  moved.forEach((each, at) => (each.offset = gauge.offset(mine![at]!.vertices[0]!, file![at]!.vertices[0]!)));
}

/** Takes the source for a newer state of the file that the target came from. Paired features keep their ids. */
export function planReplacement(merging: Merging): Replacement {
  const { stored, imported, incoming } = merging;
  const storedRows = rowsById(stored);
  const pairs = pairRows(merging, storedRows);
  const inFile = new Set(incoming.attributes.map(({ name }) => name));
  const isTold = (field: Field) => keyOfField(field) === null || inFile.has(keyOfField(field)!);
  const plan = { updated: [] as Feature[], unchanged: 0, edited: [] as Edited[], deleted: 0 };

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
    const differing = changedFields(now, file);
    const fields = changedFields(was, now).filter((field) => differing.includes(field));
    const changes = differing.length > fields.length;
    if (fields.length > 0) {
      const contested = fields.some((field) => byFile.includes(field));
      plan.edited.push({
        mine: compact(withFields(file, now, fields)),
        file,
        fields,
        contested,
        changes,
        offset: null,
      });
    } else if (changes) plan.updated.push(file);
    else plan.unchanged++;
  }
  withOffsets(merging, plan.edited);
  plan.edited.sort((a, b) => Number(b.contested) - Number(a.contested));

  const [paired, fromFiles] = [new Set(pairs.values()), new Set(imported.ids)];
  const touched = new Set(merging.target.changes.map(({ id }) => id));
  const lacking = rowsOf(imported).filter((row) => !paired.has(row) && storedRows.has(imported.ids[row]!));
  const lackingEdited = lacking.filter((row) => {
    const id = imported.ids[row]!;
    return (
      touched.has(id) && changedFields(featureAt(imported, row), featureAt(stored, storedRows.get(id)!)).length > 0
    );
  }).length;

  const own = rowsOf(stored).filter((row) => !fromFiles.has(stored.ids[row]!));
  const left = unseenRows(merging).filter((row) => !pairs.has(row));
  const additions = { ...findRepeats(merging, left, own), known: incoming.count - pairs.size - left.length };
  return { ...plan, lacking: lacking.map((row) => imported.ids[row]!), lackingEdited, own: own.length, additions };
}

export interface ReplaceChoices {
  takesFile: (edited: Edited) => boolean;
  removesLacking: boolean;
}

/** In stored form, and without the additions. */
export function replacingChanges(plan: Replacement, { takesFile, removesLacking }: ReplaceChoices): Change[] {
  const settled = plan.edited.flatMap((each) => (takesFile(each) ? each.file : each.changes ? each.mine : []));
  return [
    ...[...plan.updated, ...settled].map((feature) => ({ id: feature.id, feature })),
    ...(removesLacking ? plan.lacking.map((id) => ({ id, feature: null })) : []),
  ];
}
