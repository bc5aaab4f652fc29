import { expect, test } from "vitest";
import { rowsOf } from "#src/features/history/field-text.ts";
import { feature } from "#tests/core/survey/drawing/support.ts";

const rows = (shape, mine, theirs, most = 6) =>
  rowsOf(((key) => key) as never, "geometry", [feature(shape, mine), feature(shape, theirs)], false, most);

test("a number that is only spelt differently is no difference", () => {
  expect(rows("point", "1 2 25", "1.5 2 25.000").map(({ values, same }) => [...values, same])).toEqual([
    ["1.000", "1.500", false],
    ["2.000", "2.000", true],
    ["25.000", "25.000", true],
  ]);
  expect(rows("line", "0 0, 1 1, 5 5", "0.0 0.0, 1 1, 6 5")).toHaveLength(3);
});

test("an area counts its corners, and says how many that differ are not listed", () => {
  const all = rows(
    "area",
    "0 0, 0 9, 9 9, 9 0, 0 0, o1 1, 1 2, 2 2, 1 1",
    "1 0, 1 9, 8 9, 8 0, 1 0, o2 1, 2 2, 3 2, 2 1",
  );
  expect([all[0].values, all.at(-1).unlisted]).toEqual([["7", "7"], 1]);
});
