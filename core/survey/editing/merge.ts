import { COMPUTED, type Feature, type Vertex } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import type { Look } from "#core/survey/look.ts";

/** A change that knows what it replaces, and so can be merged and undone. */
export interface Revision extends Change {
  before: Feature | null;
}

/** What merges as one. Half of each of two geometries would be a position that nobody measured. */
export type Field = "name" | "code" | "geometry" | "look" | `column:${string}`;

export const inverseOf = (revisions: Revision[]): Revision[] =>
  revisions.map(({ id, before, feature }) => ({ id, before: feature, feature: before }));

const lookKey = (look: Look = {}) => JSON.stringify(look, Object.keys(look).sort());
export const isSameLook = (a?: Look, b?: Look): boolean => a === b || lookKey(a) === lookKey(b);

const placesOf = ({ decimals }: Vertex, axis: number) => decimals?.[axis] ?? COMPUTED;

export const isSameVertex = (a: Vertex, b: Vertex): boolean =>
  a.north === b.north &&
  a.east === b.east &&
  a.height === b.height &&
  (a.join ?? "continue") === (b.join ?? "continue") &&
  (a.height === null ? [0, 1] : [0, 1, 2]).every((axis) => placesOf(a, axis) === placesOf(b, axis));

export const isSameGeometry = (a: Feature, b: Feature): boolean =>
  a.shape === b.shape &&
  a.vertices.length === b.vertices.length &&
  a.vertices.every((vertex, at) => isSameVertex(vertex, b.vertices[at]!));

export const valueOf = ({ attributes }: Feature, key: string): string =>
  Object.hasOwn(attributes, key) ? attributes[key]! : "";

export const keyOfField = (field: Field): string | null => (field.startsWith("column:") ? field.slice(7) : null);

export function changedFields(a: Feature, b: Feature): Field[] {
  const fields: Field[] = [];
  if (a.name !== b.name) fields.push("name");
  if (a.code !== b.code) fields.push("code");
  if (!isSameGeometry(a, b)) fields.push("geometry");
  if (!isSameLook(a.look, b.look)) fields.push("look");
  for (const key of Object.keys({ ...a.attributes, ...b.attributes })) {
    if (valueOf(a, key) !== valueOf(b, key)) fields.push(`column:${key}`);
  }
  return fields;
}

export const isSameFeature = (a: Feature | null, b: Feature | null): boolean =>
  a === b || (a !== null && b !== null && changedFields(a, b).length === 0);

export function withFields(into: Feature, from: Feature, fields: Field[]): Feature {
  const pick = (field: Field) => (fields.includes(field) ? from : into);
  const taken = fields.flatMap((field) => keyOfField(field) ?? []).map((key) => [key, valueOf(from, key)] as const);
  const [{ shape, vertices }, { look }] = [pick("geometry"), pick("look")];
  const attributes = { ...into.attributes, ...Object.fromEntries(taken) };
  return {
    id: into.id,
    shape,
    name: pick("name").name,
    code: pick("code").code,
    attributes,
    vertices,
    ...(look && { look }),
  };
}

/** The outcome if the user's own values win where the two differ, and if the other's do. */
export interface Merge {
  clashes: boolean;
  mine: Feature | null;
  theirs: Feature | null;
}

/** Lays a revision over what its feature has become meanwhile. Deleting against changing is a clash. */
export function merge({ before, feature }: Revision, now: Feature | null): Merge {
  if (isSameFeature(before, now)) return { clashes: false, mine: feature, theirs: feature };
  if (isSameFeature(feature, now)) return { clashes: false, mine: now, theirs: now };
  if (!before || !feature || !now) return { clashes: true, mine: feature, theirs: now };

  const [own, others, differing] = [
    changedFields(before, feature),
    changedFields(before, now),
    changedFields(feature, now),
  ];
  const free = own.filter((field) => !others.includes(field) || !differing.includes(field));
  return {
    clashes: free.length < own.length,
    mine: withFields(now, feature, own),
    theirs: withFields(now, feature, free),
  };
}

/** Each revision as it applies to `now`, without those that would change nothing; and those that clash, as they were. */
export function rebase(revisions: Revision[], now: Map<number, Feature>): { merged: Revision[]; clashing: Revision[] } {
  const [merged, clashing]: [Revision[], Revision[]] = [[], []];
  for (const revision of revisions) {
    const before = now.get(revision.id) ?? null;
    const { clashes, mine } = merge(revision, before);
    if (clashes) clashing.push(revision);
    else if (!isSameFeature(mine, before)) merged.push({ id: revision.id, before, feature: mine });
  }
  return { merged, clashing };
}
