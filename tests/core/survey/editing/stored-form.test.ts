import { expect, it } from "vitest";
import { starterSet } from "#core/survey/codes/starter-set.ts";
import { shownFeatures, storedChanges } from "#core/survey/editing/stored-form.ts";
import { COMPUTED } from "#core/survey/features.ts";
import { point } from "#tests/core/survey/support.ts";

const at = (north, east, height) => ({ north, east, height, decimals: [3, 3, 2], join: "continue" });

/** Stores what `alter` makes of the feature as it is shown. */
function edited(stored, presentation, alter) {
  const [shown] = shownFeatures([stored], presentation);
  const feature = { ...shown, ...alter(shown) };
  return storedChanges([{ id: feature.id, feature }], new Map([[stored.id, stored]]), presentation)[0].feature;
}

it("stores a moved vertex before the steps, and leaves the other vertices their digits", () => {
  const line = { ...point(1, "L", 0, 0), shape: "line", vertices: [at(100.1, 200.2, 0.3), at(110.7, 210.9, 0.7)] };
  const shift = (north, height, featureIds) => ({ kind: "shift", north, east: 0, height, featureIds });
  const steps = [shift(3000000.25, 0.1, null), shift(0.25, 0, [1]), shift(99, 99, [2])];
  const moved = { north: 3000120.5, east: 220, height: 5.1, decimals: [1, 0, 1] };
  const { vertices } = edited(line, { steps }, (shown) => ({ vertices: [shown.vertices[0], moved] }));
  expect(vertices).toEqual([
    line.vertices[0],
    { north: 120, east: 220, height: expect.closeTo(5, 12), decimals: [COMPUTED, 0, COMPUTED] },
  ]);
});

it("stores values under their keys, and keeps those of a dropped column", () => {
  const setup = { columns: [{ key: "old", name: "New", type: "text" }], dropped: ["gone"], codeSet: null };
  const stored = point(1, "A", 1, 2, null, { attributes: { old: "1", gone: "kept" } });
  const change = (attributes) => edited(stored, { steps: [], setup }, () => ({ attributes })).attributes;
  expect(change({ New: "2" })).toEqual({ old: "2", gone: "kept" });
  expect(() => change({ Nwe: "2" })).toThrow("columnNotInLayer");
});

it("does not store the look that a code gives, which would outlive the code", () => {
  const codeSet = starterSet("en-US", "Set");
  const presentation = { steps: [], setup: { columns: null, codeSet } };
  const stored = point(1, "A", 1, 2, null, { code: codeSet.rules[0].code });
  expect(shownFeatures([stored as never], presentation)[0].look.colour).toBe(codeSet.rules[0].colour);
  expect(edited(stored, presentation, () => ({ code: "" }))).not.toHaveProperty("look");
  expect(edited(stored, presentation, () => ({ id: 2 }))).not.toHaveProperty("look");
  expect(edited(stored, presentation, () => ({ look: { weight: 1 } })).look).toEqual({ weight: 1 });
});
