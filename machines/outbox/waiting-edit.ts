import { isSameFeature, merge, rebase, type Revision } from "#core/survey/editing/merge.ts";
import type { Feature } from "#core/survey/features.ts";
import type { LayerSetup, Step } from "#core/survey/layer.ts";
import type { Failure } from "#machines/failure.ts";

export interface VersionMark {
  id: string;
  number: number;
}

interface Author {
  name: string;
  at: string;
}

/** A revision that cannot be merged with what its feature is at `version`. */
export interface Clash extends Revision {
  theirs: Feature | null;
  version: VersionMark;
  by: Author | null;
}

/** An edit that the server does not have yet. Its features are as they are stored. */
export interface WaitingEdit {
  /** The server applies it once under this id, however often and from however many tabs it comes. */
  id: string;
  /** Milliseconds. Edits go in this order. */
  madeAt: number;
  /** What it takes to show or save the edit when the layer is out of reach. */
  layer: { id: string; name: string; baseId: string; geographic: boolean; steps: Step[]; setup: LayerSetup };
  /** The version that it builds on. */
  start: VersionMark;
  /** An undo, whose features that are not there are old ones coming back and not new ones. */
  reverses: boolean;
  changes: Revision[];
  clashes: Clash[];
  refusal: Failure | null;
}

/** The features of an edit as the server has them now. */
export interface Current {
  version: VersionMark;
  features: Feature[];
  authors: (Author & { featureIds: number[] })[];
  /** As many unused ids as the edit adds features. */
  freeIds: number[];
}

export type Side = "mine" | "theirs";

export const needsUser = ({ clashes, refusal }: WaitingEdit): boolean => clashes.length > 0 || refusal !== null;
export const isUnderWay = ({ changes, refusal }: WaitingEdit): boolean => changes.length > 0 && refusal === null;

/** The oldest that can go. One that the user must decide holds back only later edits to the same features. */
export function nextToSend(edits: WaitingEdit[]): WaitingEdit | undefined {
  const held = new Set<string>();
  return edits.find((edit) => {
    const keyOf = ({ id }: Revision) => `${edit.layer.id} ${id}`;
    if (isUnderWay(edit) && (held.size === 0 || !edit.changes.some((change) => held.has(keyOf(change))))) return true;
    for (const change of [...edit.changes, ...edit.clashes]) held.add(keyOf(change));
    return false;
  });
}

export const withEdit = (edits: WaitingEdit[], edit: WaitingEdit): WaitingEdit[] =>
  edits.some(({ id }) => id === edit.id)
    ? edits.map((each) => (each.id === edit.id ? edit : each))
    : [...edits, edit].sort((a, b) => a.madeAt - b.madeAt);

const isLeft = ({ changes, clashes }: WaitingEdit) => changes.length + clashes.length > 0;

/** Edits that were made on top of the one just saved now start from its version, unless someone came between. */
export function afterSaving(edits: WaitingEdit[], sent: WaitingEdit, version: VersionMark): WaitingEdit[] {
  const saved = new Map(sent.changes.map(({ id, feature }) => [id, feature]));
  const followsOn = ({ start, changes }: WaitingEdit) =>
    start.id === sent.start.id &&
    version.number === start.number + 1 &&
    changes.every(({ id, before }) => !saved.has(id) || isSameFeature(before, saved.get(id)!));
  return edits
    .map((edit) =>
      edit.id === sent.id ? { ...edit, changes: [] } : followsOn(edit) ? { ...edit, start: version } : edit,
    )
    .filter(isLeft);
}

/** Their clashes stay, since those are still to be decided. */
export const afterDiscarding = (edits: WaitingEdit[], ids: string[]): WaitingEdit[] =>
  edits.map((edit) => (ids.includes(edit.id) ? { ...edit, changes: [], refusal: null } : edit)).filter(isLeft);

function renumbered(edit: WaitingEdit, ids: Map<number, number>): WaitingEdit {
  if (!edit.changes.some(({ id }) => ids.has(id))) return edit;
  const changes = edit.changes.map(({ id: was, before, feature }) => {
    const id = ids.get(was) ?? was;
    return { id, before: before && { ...before, id }, feature: feature && { ...feature, id } };
  });
  return { ...edit, changes };
}

/** Merges what can be merged and sets the rest aside. A new feature whose id someone else took gets another. */
export function afterComparing(edits: WaitingEdit[], sent: WaitingEdit, current: Current): WaitingEdit[] {
  // Another tab may have done this already.
  if (!edits.some(({ id, start }) => id === sent.id && start.id === sent.start.id)) return edits;
  const { version, freeIds } = current;
  const now = new Map(current.features.map((feature) => [feature.id, feature]));
  const isTaken = ({ id, before, feature }: Revision) =>
    !before && now.has(id) && !isSameFeature(feature, now.get(id)!);
  const newIds = new Map(
    sent.changes.filter((change) => !sent.reverses && isTaken(change)).map(({ id }, at) => [id, freeIds[at]!]),
  );
  const authors = new Map(
    current.authors.flatMap(({ featureIds, ...by }) => featureIds.map((id) => [id, by] as const)),
  );

  return edits
    .map((each) => {
      const edit = each.layer.id === sent.layer.id && each.madeAt >= sent.madeAt ? renumbered(each, newIds) : each;
      if (edit.id !== sent.id) return edit;
      const { merged, clashing } = rebase(edit.changes, now);
      const clashes = clashing.map((change) => ({
        ...change,
        theirs: now.get(change.id) ?? null,
        version,
        by: authors.get(change.id) ?? null,
      }));
      return { ...edit, start: version, changes: merged, clashes: [...edit.clashes, ...clashes] };
    })
    .filter(isLeft);
}

/** The choice becomes an edit of its own, in the place of the first. Fields that only one side changed are kept. */
export function afterChoosing(
  edits: WaitingEdit[],
  id: string,
  featureIds: number[],
  side: Side,
  newId: string,
): WaitingEdit[] {
  const [edit, wanted] = [edits.find((each) => each.id === id), new Set(featureIds)];
  const chosen = edit?.clashes.filter((clash) => wanted.has(clash.id)) ?? [];
  if (!edit || chosen.length === 0) return edits;
  const changes = chosen
    .map((clash) => ({ id: clash.id, before: clash.theirs, feature: merge(clash, clash.theirs)[side] }))
    .filter(({ before, feature }) => !isSameFeature(before, feature));
  const rest = { ...edit, clashes: edit.clashes.filter((clash) => !wanted.has(clash.id)) };
  const choice = { ...edit, id: newId, start: chosen[0]!.version, reverses: true, changes, clashes: [], refusal: null };
  return withEdit(withEdit(edits, rest), choice).filter(isLeft);
}
