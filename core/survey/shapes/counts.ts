import { type FeatureTable, type Shape, SHAPES } from "#core/survey/features.ts";

const known = new WeakMap<Uint8Array, Record<Shape, number>>();

export function shapeCountsOf({ shapes }: FeatureTable): Record<Shape, number> {
  if (!known.has(shapes)) {
    const counts = new Uint32Array(SHAPES.length);
    for (let row = 0; row < shapes.length; row++) counts[shapes[row]!]!++;
    known.set(shapes, Object.fromEntries(SHAPES.map((shape, i) => [shape, counts[i]])) as Record<Shape, number>);
  }
  return known.get(shapes)!;
}

export const isAllPoints = (table: FeatureTable): boolean => shapeCountsOf(table).point === table.count;
