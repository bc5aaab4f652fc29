import { expect, test } from "vitest";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { queryRows } from "#core/survey/run-query.ts";
import { statisticsOf, sumOf } from "#core/survey/statistics.ts";
import { cellsOf } from "#core/survey/table/cells.ts";
import { answersAlike } from "#core/survey/table/same-answer.ts";
import { point } from "#tests/core/survey/support.ts";
import { box, circle, figure, GRID, numbered } from "./support.ts";

function column(type, values) {
  const table = numbered(
    values.map((value) => point(0, "", 0, 0, null, { attributes: { a: value } })),
    ["a"],
  );
  table.attributes[0].type = type;
  return {
    passing: (query) => [...queryRows(table, query)].map((row) => values[row]),
    statistics: () => statisticsOf(cellsOf(table, "attribute:a", GRID), Uint32Array.from(values.keys())),
  };
}

test("lengths, areas and coordinates are given only where they mean something", () => {
  const table = numbered([
    figure("", "area", [...circle(528400, 3375600, 10), ...box(528399, 3375599, 528401, 3375601, "newHole")]),
    figure("", "line", [
      [0, 0, undefined, 7],
      [3, 4, undefined, 7],
    ]),
    figure("", "text", [
      [1, 2],
      [1, 5],
    ]),
  ]);
  const texts = (key) => [0, 1, 2].map(cellsOf(table, key, GRID).text);
  // 20π + 8 and 100π − 4.
  expect([texts("length"), texts("area")]).toEqual([
    ["70.832", "5.000", ""],
    ["310.159", "", ""],
  ]);
  expect(["north", "height"].map((key) => [0, 1, 2].map(cellsOf(table, key, GRID).number))).toEqual([
    [NaN, NaN, 2],
    [NaN, 7, NaN],
  ]);
});

test("in degrees they are geodesic", () => {
  const table = numbered([figure("", "area", box(114, 30, 114.01, 30.01))]);
  // From pyproj's Geod.
  const [perimeter, area] = [4146.6794, 1069521.174];
  expect(cellsOf(table, "length", { system: WGS84, geographic: true }).number(0)).toBeCloseTo(perimeter, 3);
  expect(cellsOf(table, "area", { system: WGS84, geographic: true }).number(0)).toBeCloseTo(area, 2);
});

const dates = ["2024-04-30", "2024-05-01", "2024-05-31T23:59", "2024-06-01", ""];

test.each([
  ["01.05.2024..31.05.2024", [1, 2]],
  ["2024-05-31..2024-05-01", [1, 2]],
  ["2024-05", [1, 2]],
  ["..2024-05-01", [0, 1]],
  ["2024-05-31..", [2, 3]],
  [">2024-05-31", [3]],
  [">=2024-05 <2024-06", [1, 2]],
  ["=", [4]],
  ["03/05/2024", []],
])("dates are filtered by %s", (condition, rows) => {
  expect(column("date", dates).passing({ filters: [{ column: "attribute:a", condition }] })).toEqual(
    rows.map((row) => dates[row]),
  );
});

test("ticked values match whole cells, the empty one too", () => {
  const { passing } = column("text", ["EP", "ep", "EP1", ""]);
  expect(passing({ values: [{ column: "attribute:a", values: ["EP", ""] }] })).toEqual(["EP", ""]);
  expect(passing({ values: [{ column: "attribute:a", values: ["EP"], except: true }] })).toEqual(["ep", "EP1", ""]);
});

test.each([
  [{ sort: { column: "name", descending: false } }, ["name"]],
  [{ filters: [{ column: "height", condition: ">1" }] }, ["height"]],
  [{ values: [{ column: "attribute:a", values: [] }] }, ["a"]],
  [{ search: "x" }, ["name", "group", "a"]],
  [{ within: {} }, ["north"]],
])("the answer to %j is kept unless an edit touches %j", (query, touched) => {
  const tableWith = ({ name = "P", north = 0, height = null, group = "G", a = "" }) =>
    numbered([point(0, name, north, 0, height, { attributes: { a }, look: { group } })], ["a"]);
  const edits = Object.entries({ name: "Q", north: 1, height: 0, group: "H", a: "x" });
  const changing = edits.filter(([key, value]) => !answersAlike(tableWith({}), tableWith({ [key]: value }), query));
  expect(changing.map(([key]) => key)).toEqual(touched);
});

test("statistics of numbers pass over empty cells", () => {
  expect(column("number", ["2", "4", "4.0", "4", "", "5", "5", "7", "9"]).statistics()).toEqual({
    count: 8,
    empty: 1,
    distinct: 5,
    numbers: { min: 2, max: 9, sum: 40, mean: 5, median: 4.5, deviation: Math.sqrt(32 / 7) },
    span: null,
    commonest: [
      ["4", 3],
      ["5", 2],
    ],
  });
});

test("text has figures only if all of it is numbers, and dates have a span", () => {
  expect(column("text", ["1,5", "2.5"]).statistics().numbers.sum).toBe(4);
  expect(column("text", ["1,5", "n/a"]).statistics()).toMatchObject({ count: 2, numbers: null });
  expect(column("date", dates).statistics().span).toEqual(["2024-04-30", "2024-06-01"]);
  expect(column("number", []).statistics()).toMatchObject({ count: 0, distinct: 0, numbers: null });
});

test("a million northings add up to the millimetre", () => {
  expect(sumOf(new Float64Array(1e6).fill(3375600.001)).toFixed(3)).toBe("3375600001000.000");
});
