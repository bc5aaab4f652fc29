import { expect, test } from "vitest";
import { resolveVersion } from "#core/survey/resolve.ts";
import { featuresOf, point, tableOf } from "./support.ts";

const original = [point(1, "A", 100, 200, 10), point(2, "B", 110, 210), point(3, "C", 120, 220, 12)];
const summary = (table) =>
  featuresOf(table).map(({ id, name, vertices: [v] }) => [id, name, v.north, v.east, v.height]);

test("edits replace in place, delete and add, and the last edit of a feature wins", () => {
  const changes = [
    { id: 2, feature: point(2, "first", 0, 0) },
    { id: 1, feature: null },
    { id: 9e15, feature: point(9e15, "new", 1, 2, 3, { attributes: { remark: "added" } }) },
    { id: 2, feature: point(2, "second", 111, 211) },
  ];
  const table = resolveVersion({ base: tableOf(original), changes, steps: [] });
  expect(summary(table)).toEqual([
    [2, "second", 111, 211, null],
    [3, "C", 120, 220, 12],
    [9e15, "new", 1, 2, 3],
  ]);
  expect(featuresOf(table).map(({ attributes }) => attributes.remark)).toEqual(["", "", "added"]);
});

test("steps apply in order after the edits, invent no height, and leave the base alone", () => {
  const base = tableOf(original);
  const steps = [
    { kind: "shift", north: 0.5, east: 0, height: -1, featureIds: null },
    { kind: "shift", north: 0, east: 2, height: 0, featureIds: [3] },
  ];
  const table = resolveVersion({ base, changes: [{ id: 1, feature: point(1, "A", 101, 200, 10) }], steps });
  expect(summary(table)).toEqual([
    [1, "A", 101.5, 200, 9],
    [2, "B", 110.5, 210, null],
    [3, "C", 120.5, 222, 11],
  ]);
  resolveVersion({ base, changes: [], steps });
  expect(featuresOf(base)).toEqual(original);
});
