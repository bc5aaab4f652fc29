import { expect, test } from "vitest";
import { placesOfRanges } from "#core/survey/style/classes.ts";
import { coloursApart } from "#core/survey/style/colours.ts";
import { presenceOf } from "#core/survey/style/presence.ts";
import { point } from "./support.ts";
import { numbered } from "./table/support.ts";

test("a feature is absent in a hidden group, and outside the dates", () => {
  const dated = (seen, group) => point(0, "", 1, 1, null, { attributes: { seen }, look: { group } });
  const table = numbered(
    [dated("2024-05-01", "A"), dated("2024-06-01", "A"), dated("", "A"), dated("2024-05-01", "B/C")],
    ["seen"],
  );
  const style = { visible: true, colour: "#000000", labels: [], hiddenGroups: ["B"] };
  expect([0, 1, 2, 3].filter(presenceOf(table, style))).toEqual([0, 1, 2]);
  expect([0, 1, 2, 3].filter(presenceOf(table, style, { range: [0, 20240531], layerDay: 20240701 }))).toEqual([0]);
});

test.each([
  [[10, 20, 30], 0],
  [[21.5, 22, 22.75], 2],
  [[21.123456, 22, 23], 3],
  [[0.00011, 0.00022, 0.000333333], 5],
])("the limits %j share %i places", ([a, b, c], places) => {
  const range = (from, to) => ({ kind: "range", from, to }) as never;
  expect(placesOfRanges([range(a, b), range(b, c)])).toBe(places);
});

test("another project's layer keeps its colour unless that is taken", () => {
  expect(coloursApart(["a"], ["a", "z", "b"], ["a", "b", "c"])).toEqual(["b", "z", "c"]);
});
