import { changedFields, type Field, keyOfField, valueOf, withFields } from "#core/survey/editing/merge.ts";
import { storedChanges } from "#core/survey/editing/stored-form.ts";
import { featureAt, rowsOf } from "#core/survey/feature-table.ts";
import type { Feature } from "#core/survey/features.ts";
import { CHANGE_ORIGINS, type Change, type ChangeOrigin, type Step } from "#core/survey/layer.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { cellOfShots, meanOf, shotsBehind, type Weighed } from "./means.ts";
import type { Additions, Repeat, RepeatChoice } from "./plan-additions.ts";
import { compact, incomingAt, type Merging, rowsById } from "./prepare.ts";
import { layerMadeBy } from "./provenance.ts";

export interface AddChoices {
  choiceOf: (repeat: Repeat) => RepeatChoice;
  newId: () => number;
  /** The key of the column that lists the shots that a point is the mean of. */
  meanKey: string;
  /** Those that the new positions will go through. */
  steps: Step[];
  /** Of the features with new names. */
  origin: ChangeOrigin;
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

/**
 * In stored form, each with a new position. A replacement and a mean keep their point's id, and new points the source's
 * order, since linework follows the order. `idOfRow` has the source rows that are stored as they are.
 */
export function addingChanges(merging: Merging, { fresh, repeats }: Additions, choices: AddChoices) {
  const { stored, columns, target, qualityKeys } = merging;
  const { choiceOf, newId, meanKey, steps, origin } = choices;
  const rename = renamer(merging);
  const unedited = layerMadeBy(CHANGE_ORIGINS, target.base, target.changes);
  const uneditedRows = rowsById(unedited);
  const isDecision = (key: string) => key === columns.decision || key === columns.reason;
  const shotsOf = (feature: Feature) => shotsBehind(feature, meanKey);

  /** What a user wrote stays, and so does what the new shot leaves blank, unless it was about the earlier shot. */
  function replacing({ present, shot }: Repeat, id: number): Feature {
    const [now, row] = [featureAt(stored, present.row), uneditedRows.get(present.id)];
    const edited = row === undefined ? [] : changedFields(featureAt(unedited, row), now);
    const feature = incomingAt(merging, shot.row, id);
    function stays(field: Field): boolean {
      const key = keyOfField(field);
      if (key !== null && (key === meanKey || qualityKeys.has(key))) return false;
      const own = key !== null ? valueOf(feature, key) : field === "look" ? feature.look : feature.code;
      return field !== "geometry" && (edited.includes(field) || !own);
    }
    return compact(withFields(feature, now, changedFields(feature, now).filter(stays)));
  }

  const averaged = new Map<number, Weighed[]>();
  for (const { present, shot } of repeats.filter((repeat) => choiceOf(repeat) === "average")) {
    if (!averaged.has(present.row))
      averaged.set(present.row, [{ ...present, shots: shotsOf(featureAt(stored, present.row)) }]);
    averaged.get(present.row)!.push({ ...shot, shots: shotsOf(featureAt(merging.incoming, shot.row)) });
  }
  const means = [...averaged].map(([row, positions]): Change => {
    const now = featureAt(stored, row);
    const shots = cellOfShots(positions.flatMap((each) => each.shots));
    const cells = Object.entries(now.attributes).filter(([key]) => !isDecision(key));
    const attributes = Object.fromEntries([...cells, [meanKey, shots]]);
    return { id: now.id, feature: compact({ ...now, attributes, vertices: [meanOf(positions)] }) };
  });

  const changes = storedChanges(means, new Map(), { steps }).map((change): Change => ({ ...change, origin: "merge" }));
  const idOfRow = new Map<number, number>();
  function add(row: number, feature: Feature, by: ChangeOrigin = "merge"): void {
    changes.push({ id: feature.id, feature, origin: by });
    idOfRow.set(row, feature.id);
  }
  const taken = new Set(averaged.keys());
  const repeatAt = new Map(repeats.map((repeat) => [repeat.shot.row, repeat]));
  for (const row of [...fresh, ...repeatAt.keys()].sort((a, b) => a - b)) {
    const repeat = repeatAt.get(row);
    if (!repeat) add(row, incomingAt(merging, row, newId()), origin);
    else if (choiceOf(repeat) === "both") add(row, incomingAt(merging, row, newId()));
    else if (choiceOf(repeat) === "rename")
      add(row, { ...incomingAt(merging, row, newId()), name: rename(repeat.shot.name) });
    else if (choiceOf(repeat) === "replace") {
      add(row, replacing(repeat, taken.has(repeat.present.row) ? newId() : repeat.present.id));
      taken.add(repeat.present.row);
    }
  }
  return { changes, idOfRow };
}
