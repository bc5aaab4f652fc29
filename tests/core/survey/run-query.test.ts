import { expect, test } from "vitest";
import { queryRows } from "#core/survey/run-query.ts";
import { point, tableOf } from "./support.ts";

const rows = [
  ["P10", "Ось дороги", 21.5, "-2"],
  ["P2", "道路中线", null, "10"],
  ["001", "EP", -3, ""],
  ["1", "ep", 100, "9,5"],
];
const table = tableOf(
  rows.map(([name, code, height, pdop], i) => point(i + 1, name, i, i, height, { code, attributes: { pdop } })),
  ["pdop"],
);
const names = (query) => [...queryRows(table, query)].map((row) => rows[row][0]);

test.each([
  ["name", "=1", ["1"]],
  ["code", "ОСЬ", ["P10"]],
  ["code", "=EP", ["001", "1"]],
  ["height", ">21,5", ["1"]],
  ["height", ">= 21.5", ["P10", "1"]],
  ["height", "<0", ["001"]],
  ["height", "30..-5", ["P10", "001"]],
  ["height", "=21.50", ["P10"]],
  ["height", "21,5", ["P10"]],
  ["height", "21.500", ["P10"]],
  ["height", ">-5 <50", ["P10", "001"]],
  ["height", ">10, 10..30", ["P10"]],
  ["height", "＞２１．５", ["1"]],
  ["height", ">abc", []],
  ["height", "=", ["P2"]],
  ["attribute:pdop", ">9", ["P2", "1"]],
  ["attribute:absent", "x", []],
])("filtering %s by %s", (column, condition, expected) => {
  expect(names({ filters: [{ column, condition }] })).toEqual(expected);
});

test("a search looks in names, codes and attributes", () => {
  expect([names({ search: "中线" }), names({ search: "10" })]).toEqual([["P2"], ["P10", "P2"]]);
});

test.each([
  ["name", false, ["001", "1", "P2", "P10"]],
  ["height", false, ["001", "P10", "1", "P2"]],
  ["height", true, ["1", "P10", "001", "P2"]],
  ["attribute:pdop", false, ["P10", "1", "P2", "001"]],
])("sorting by %s, descending %s, puts empty cells last", (column, descending, expected) => {
  expect(names({ sort: { column, descending } })).toEqual(expected);
});
