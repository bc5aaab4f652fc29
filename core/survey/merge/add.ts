import type { Position } from "#core/geodesy/transform.ts";
import { changedFields, keyOfField, withFields } from "#core/survey/editing/merge.ts";
import { storedChanges } from "#core/survey/editing/stored-form.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { Feature, Vertex } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import type { Additions, Repeat, RepeatChoice } from "./plan-additions.ts";
import { compact, incomingAt, type Merging, rowsById, rowsOf } from "./prepare.ts";

export interface AddChoices {
  choiceOf: (repeat: Repeat) => RepeatChoice;
  newId: () => number;
  /** The key of the column that says a point is a mean, and what it says of so many shots. */
  mean: { key: string; words: (shots: number) => string };
}

/** Gives P5 the first of P5_2, P5_3 and so on that neither layer has. */
function renamer({ stored, incoming }: Merging): (name: string) => string {
  const taken = new Set([stored, incoming].flatMap((table) => rowsOf(table).map(bulkReader(table.names))));
  const last = new Map<string, number>();
  return (name) => {
    let number = (last.get(name) ?? 1) + 1;
    while (taken.has(`${name}_${number}`)) number++;
    last.set(name, number);
    return `${name}_${number}`;
  };
}

/** A shot with no height adds nothing to the mean height. */
function meanOf(shots: Position[]): Vertex {
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const heights = shots.flatMap(({ height }) => height ?? []);
  const [north, east] = [mean(shots.map((shot) => shot.north)), mean(shots.map((shot) => shot.east))];
  return { north, east, height: heights.length > 0 ? mean(heights) : null };
}

/** How many changes `addingChanges` makes, without making them. */
export function countAdding({ fresh, repeats }: Additions, choiceOf: AddChoices["choiceOf"]): number {
  const [gone, means] = [new Set<number>(), new Set<number>()];
  let shots = fresh.length;
  for (const repeat of repeats) {
    const choice = choiceOf(repeat);
    if (choice === "replace" || choice === "average") gone.add(repeat.present.id);
    if (choice === "average") means.add(repeat.present.id);
    else if (choice !== "keep") shots++;
  }
  return shots + gone.size + means.size;
}

/**
 * In stored form. Whatever holds a new observation gets a new id, a replacement and a mean too, so that a step which
 * was made for the earlier shots does not move it. The source's order is kept, since linework follows it.
 */
export function addingChanges(merging: Merging, { fresh, repeats }: Additions, choices: AddChoices): Change[] {
  const { stored, imported, columns, target } = merging;
  const { choiceOf, newId, mean } = choices;
  const [rename, importedRows] = [renamer(merging), rowsById(imported)];
  /** A decision was about the earlier observation, and goes with it. */
  const isOfShot = (key: string | null) => [columns.decision, columns.reason, mean.key].includes(key ?? "");

  function replacing({ present, shot }: Repeat): Feature {
    const [now, row] = [featureAt(stored, present.row), importedRows.get(present.id)];
    const edited = row === undefined ? [] : changedFields(featureAt(imported, row), now);
    const feature = incomingAt(merging, shot.row, newId());
    // Of a point that no file gave, what the new shot leaves blank is kept.
    const blank = changedFields(feature, now).filter((field) => {
      const key = keyOfField(field);
      return key === null
        ? field === "code" && !feature.code
        : !merging.incoming.attributes.some(({ name }) => name === key);
    });
    const kept = (row === undefined ? blank : edited).filter(
      (field) => field !== "geometry" && !isOfShot(keyOfField(field)),
    );
    return compact(withFields(feature, now, kept));
  }

  const [repeatAt, rows] = [new Map(repeats.map((repeat) => [repeat.shot.row, repeat])), [...fresh]];
  for (const row of repeatAt.keys()) rows.push(row);
  const [added, gone, averaged] = [[] as Feature[], new Set<number>(), new Map<number, Position[]>()];
  for (const row of rows.sort((a, b) => a - b)) {
    const repeat = repeatAt.get(row);
    const choice = repeat && choiceOf(repeat);
    if (!repeat) added.push(incomingAt(merging, row, newId()));
    else if (choice === "rename") added.push({ ...incomingAt(merging, row, newId()), name: rename(repeat.shot.name) });
    else if (choice !== "keep") {
      const { present, shot } = repeat;
      gone.add(present.id);
      if (choice === "replace") added.push(replacing(repeat));
      else if (!averaged.get(present.row)?.push(shot)) averaged.set(present.row, [present, shot]);
    }
  }

  const means = [...averaged].map(([row, shots]): Change => {
    const [now, id] = [featureAt(stored, row), newId()];
    const cells = Object.entries(now.attributes).filter(([key]) => !isOfShot(key));
    const attributes = Object.fromEntries([...cells, [mean.key, mean.words(shots.length)]]);
    return { id, feature: compact({ ...now, id, attributes, vertices: [meanOf(shots)] }) };
  });
  return [
    ...[...gone].map((id) => ({ id, feature: null })),
    ...storedChanges(means, new Map(), { steps: target.steps }),
    ...added.map((feature) => ({ id: feature.id, feature })),
  ];
}
