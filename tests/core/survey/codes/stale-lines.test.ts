import { expect, it } from "vitest";
import { countStaleLines } from "#core/survey/codes/stale-lines.ts";
import { tableOfFeatures } from "#core/survey/editing/apply-changes.ts";

const at = (north, height = null) => ({ north, east: 0, height });
const feature = (id, shape, vertices, attributes = {}) => ({ id, shape, name: "", code: "", vertices, attributes });
const lines = tableOfFeatures([
  feature(1, "line", [at(0), at(1, 5)], { source: "day" }),
  feature(2, "line", [at(0), at(2, 5)], { source: "day" }),
  feature(3, "line", [at(7), at(8)], { source: "other" }),
]);
const staleWith = (last, attributes = {}) =>
  countStaleLines(
    lines,
    "day",
    tableOfFeatures([
      feature(1, "point", [at(0)]),
      feature(2, "point", [at(1, 5)]),
      feature(3, "point", [last], attributes),
    ]),
  );

it("counts the lines whose points have moved or been rejected", () => {
  expect(staleWith(at(2, 5))).toBe(0);
  expect([staleWith(at(2.001, 5)), staleWith(at(2, 4.8)), staleWith(at(2, 5), { QC: "rejected" })]).toEqual([1, 1, 1]);
});
