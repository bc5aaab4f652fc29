import fc from "fast-check";
import { expect, it } from "vitest";
import { applyChanges, latestOf, storedFeatures } from "#core/survey/editing/apply-changes.ts";
import { featuresOf, point, tableOf } from "#tests/core/survey/support.ts";

const text = fc.constantFrom("", "A", "树", "ось 1", "😀");
const vertex = fc.record({
  north: fc.integer(),
  east: fc.integer(),
  height: fc.option(fc.integer()),
  decimals: fc.tuple(fc.nat(4), fc.nat(4), fc.nat(4)),
  join: fc.constantFrom("continue", "newPart", "arcMiddle"),
});
const body = fc.record(
  {
    shape: fc.constantFrom("point", "line", "area"),
    name: text,
    code: text,
    attributes: fc.record({ note: text }),
    vertices: fc.array(vertex, { minLength: 1, maxLength: 4 }),
    look: fc.constantFrom({ colour: "#ff0000" }, { group: "Roads", dashes: [1, 2] }, { symbol: "tree" }),
  },
  { requiredKeys: ["shape", "name", "code", "attributes", "vertices"] },
);
const change = fc.record({ id: fc.integer({ min: 1, max: 16 }), feature: fc.option(body, { freq: 3 }) });

it("gives what changing a plain list one feature at a time gives", () => {
  const property = fc.property(
    fc.array(body, { maxLength: 12 }),
    fc.array(change, { maxLength: 12 }),
    (bodies, changes) => {
      const originals = bodies.map((each, at) => ({ ...each, id: at + 1 }));
      const list = new Map(originals.map((feature) => [feature.id, feature]));
      for (const { id, feature } of changes) list.set(id, feature && { ...feature, id });
      const expected = [...list.values()].filter(Boolean);

      const base = tableOf(originals, ["note"]);
      expect(featuresOf(applyChanges(base, changes as never))).toEqual(expected);
      expect(featuresOf(base)).toEqual(originals);
      const found = storedFeatures(base, latestOf(changes as never), [...list.keys(), 99]);
      expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected.map((feature) => [feature.id, feature])));
    },
  );
  fc.assert(property, { seed: 4, numRuns: 200 });
});

it("keeps a column's type, and appends a column that only a change has", () => {
  const base = tableOf([point(7, "A", 1, 2, null, { attributes: { depth: "1.5" } }), point(3, "B", 3, 4)], ["depth"]);
  base.attributes[0].type = "number";
  const table = applyChanges(base, [
    { id: 3, feature: point(3, "B", 3, 4, null, { attributes: { note: "x" } }) as never },
  ]);
  expect(table.attributes.map(({ name, type }) => [name, type])).toEqual([
    ["depth", "number"],
    ["note", undefined],
  ]);
  expect(featuresOf(table).map(({ attributes }) => attributes)).toEqual([
    { depth: "1.5", note: "" },
    { depth: "", note: "x" },
  ]);
});
