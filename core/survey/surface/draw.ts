import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { EXACT, type FeatureTable, JOINS } from "#core/survey/features.ts";
import type { Tin } from "./tin.ts";

const NEW_PART = JOINS.indexOf("newPart");
/** More would be a solid patch at any scale that shows the surface. */
const MOST_DRAWN_FACES = 4000;
export const TRIANGLE_GROUP = "SURFACE-TRIANGLE";

/** Its triangles are not among its features. */
export const isDense = ({ faces }: Pick<Tin, "faces">): boolean => faces.length > 3 * MOST_DRAWN_FACES;

/** The edges that one face has, and those that several share. Each is `low * count + high` of its vertices. */
function edgesOf({ faces, north: { length: count } }: Tin): { outer: number[]; inner: number[] } {
  const keys = new Float64Array(faces.length);
  for (let at = 0; at < faces.length; at++) {
    const [from, to] = [faces[at]!, faces[at % 3 === 2 ? at - 2 : at + 1]!];
    keys[at] = Math.min(from, to) * count + Math.max(from, to);
  }
  keys.sort();
  const [outer, inner]: [number[], number[]] = [[], []];
  for (let at = 0; at < keys.length; at++) {
    if (keys[at] === keys[at - 1]) continue;
    if (keys[at] !== keys[at + 1]) outer.push(keys[at]!);
    else if (!isDense({ faces })) inner.push(keys[at]!);
  }
  return { outer, inner };
}

/** Joins edges end to end, each once. */
function* pathsOf(keys: number[], count: number): Generator<number[]> {
  const links = new Map<number, Set<number>>();
  const link = (from: number, to: number) => links.set(from, (links.get(from) ?? new Set()).add(to));
  for (const key of keys) {
    link(Math.floor(key / count), key % count);
    link(key % count, Math.floor(key / count));
  }
  for (const [start, onward] of links) {
    while (onward.size > 0) {
      const path = [start];
      for (let [at, [next]] = [start, onward]; next !== undefined; [at, [next]] = [next, links.get(next)!]) {
        links.get(at)!.delete(next);
        links.get(next)!.delete(at);
        path.push(next);
      }
      yield path;
    }
  }
}

/** A surface as features: its outline, and while they are few its triangles. */
export function drawSurface(tin: Tin): FeatureTable {
  const { north, east, height } = tin;
  const builder = new FeatureTableBuilder([]);
  const { outer, inner } = edgesOf(tin);
  const groups = [
    [inner, { group: TRIANGLE_GROUP, weight: 0.09 }],
    [outer, { group: "SURFACE-OUTLINE", weight: 0.35 }],
  ] as const;
  for (const [keys, look] of groups) {
    let parts = 0;
    for (const path of pathsOf(keys, north.length)) {
      for (const [nth, at] of path.entries())
        builder.addVertex(
          north[at]!,
          east[at]!,
          height[at]!,
          EXACT,
          EXACT,
          EXACT,
          nth === 0 && parts > 0 ? NEW_PART : 0,
        );
      parts++;
    }
    if (parts > 0) builder.endFeature("line", "", "", [], look);
  }
  return builder.finish();
}
