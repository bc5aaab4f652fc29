import { expect, test } from "vitest";
import { COMPUTED, EXACT } from "#core/survey/features.ts";
import { planPaste, readBlock } from "#core/survey/table/paste.ts";
import { planAdd, planReplace, planSet, thrownFar } from "#core/survey/table/plan.ts";
import { planRetype } from "#core/survey/table/retype.ts";
import { point } from "#tests/core/survey/support.ts";
import { figure, GRID, numbered } from "./support.ts";

const setting = { space: GRID, spelling: { decimalComma: false } };
const field = (key, type = "text") => ({ key, title: key, type, editable: true });
const exact = { north: 3375650.123456789, east: 528450, height: 0.1, decimals: [EXACT, EXACT, EXACT] };
const table = numbered(
  [
    point(0, "P1", 3375600.25, 528400.125, 21.5, { code: "a.b", attributes: { depth: "0.1" } }),
    point(0, "P2", 3375700, 528500, null, { code: "A.B2", attributes: { depth: "" } }),
    point(0, "P3", 0, 0, 0, { code: "axb", vertices: [exact], attributes: { depth: "9,5" } }),
    figure("slope", "line", [
      [528400, 3375600, undefined, 1],
      [528410, 3375600, undefined, 2],
    ]),
    figure("level", "line", [
      [528400, 3375600, undefined, 5],
      [528410, 3375600, undefined, 5],
    ]),
    figure("label", "text", [
      [528400, 3375600],
      [528400, 3375602],
    ]),
  ],
  ["depth"],
);
const set = (row, key, typed, own = setting) => planSet(table, [row], [field(key)], typed, own);
const verticesAfter = (...args) => set(...args).changed[0].feature.vertices;

test("a coordinate keeps the digits typed, and leaves the others alone", () => {
  expect(verticesAfter(0, "north", "3 375 600,2500")).toMatchObject([
    { north: 3375600.25, east: 528400.125, decimals: [4, 3, 3] },
  ]);
  expect(verticesAfter(2, "east", "528451")).toMatchObject([{ north: exact.north, decimals: [EXACT, 0, EXACT] }]);
  expect(verticesAfter(0, "height", " ")).toMatchObject([{ height: null }]);
  expect(verticesAfter(1, "height", "0")).toMatchObject([{ height: 0 }]);
  expect(set(2, "north", "3375650.123456789").changed).toEqual([]);
});

test("a text keeps its size when it moves, and a level line takes a height whole", () => {
  expect(verticesAfter(5, "north", "3375610").map(({ north }) => north)).toEqual([3375610, 3375612]);
  expect(verticesAfter(4, "height", "6").map(({ height }) => height)).toEqual([6, 6]);
});

test("degrees take marks, within the globe", () => {
  const degrees = { ...setting, space: { system: null, geographic: true } };
  expect(verticesAfter(0, "north", "30°30′S", degrees)).toMatchObject([{ north: -30.5, decimals: [COMPUTED, 3, 3] }]);
  expect(set(0, "north", "114.3", degrees).fault.problem).toBe("beyondGlobe");
});

test.each([
  [0, "north", "", "needsCoordinate"],
  [0, "height", "2l.5", "notNumber"],
  [3, "north", "1", "noOnePosition"],
  [3, "height", "1", "heightsVary"],
])("row %i refuses %s %j", (row, key, typed, problem) => expect(set(row, key, typed).fault.problem).toBe(problem));

test("adding is decimal, raises every vertex and makes no height out of none", () => {
  const { changed } = planAdd(table, [0, 1, 2, 3], field("height"), "0.2001", setting);
  expect(changed.map(({ feature }) => feature.vertices.map(({ height }) => height))).toEqual([
    [21.7001],
    [0.3001],
    [1.2001, 2.2001],
  ]);
  expect(changed[0].feature.vertices[0].decimals).toEqual([3, 3, 4]);
  const depths = planAdd(table, [0, 1, 2], field("attribute:depth"), "0.2", setting).changed;
  expect(depths.map(({ feature }) => feature.attributes.depth)).toEqual(["0.3", "9.7"]);
});

test.each([
  [{}, ["$&", "$&2"]],
  [{ matchCase: true }, ["$&"]],
  [{ wholeCell: true }, ["$&"]],
])("replacing with %j takes both texts to the letter", (options, codes) => {
  const { changed } = planReplace(
    table,
    [0, 1, 2],
    [field("code")],
    { find: "a.b", replace: "$&", ...options },
    setting,
  );
  expect(changed.map(({ feature }) => feature.code)).toEqual(codes);
});

test("a slip of a digit is told, and a correction on the site is not", () => {
  expect(thrownFar(table, set(0, "east", "529400.125"), GRID)).toEqual({ count: 1, distance: 1000, name: "P1" });
  expect(thrownFar(table, set(0, "east", "528510"), GRID)).toBeNull();
});

test.each([
  [
    "a\tb\r\n\td\r\n",
    [
      ["a", "b"],
      ["", "d"],
    ],
  ],
  ['"two\nlines"\t"say ""so"""', [["two\nlines", 'say "so"']]],
  [
    '"Old" oak\t12"\nx\ty',
    [
      ['"Old" oak', '12"'],
      ["x", "y"],
    ],
  ],
  ["'=A1\n\n", [["=A1"], [""]]],
  ["\n", [[""]]],
])("the clipboard's %j is read", (text, block) => expect(readBlock(text)).toEqual(block));

const columns = ["name", "north", "east", "height"].map((key) => field(key));
const paste = (text, rows, from = 0, selected = [1, 1]) =>
  planPaste(
    table,
    readBlock(text),
    { rows: Uint32Array.from(rows), columns: columns.slice(from), selected },
    GRID,
    false,
  );

test("a block skips its header, follows the rows on show, and goes on as new points", () => {
  const { changed, added, fault } = paste("Name\tNorth\tEast\nB\t3375701,5\t528501\nC\t10,125\t20\n\t\t", [1]);
  expect(fault).toBeNull();
  expect(changed).toMatchObject([{ row: 1, feature: { name: "B", vertices: [{ north: 3375701.5 }] } }]);
  expect(added).toMatchObject([{ name: "C", vertices: [{ north: 10.125, east: 20, height: null }] }]);
});

test("one value fills the selection, and what was copied comes back unchanged", () => {
  expect(paste("7", [0, 1], 3, [2, 1]).changed.map(({ feature }) => feature.vertices[0].height)).toEqual([7, 7]);
  expect(paste("P1\t3375600.2500\t528400.125\t21.500", [0]).changed).toEqual([]);
});

test("a block that does not fit, or a point with one coordinate, is refused", () => {
  expect([paste("1\t2", [0], 3), paste("1\n2", [0], 3)]).toEqual(["tooWide", "tooLong"]);
  expect(paste("A\t1\t2\nB\t3", []).fault).toMatchObject({ row: table.count + 1, problem: "needsCoordinate" });
});

test("a text column is respelt for its new type, or the cell that cannot be is named", () => {
  const { changed } = planRetype(table, [{ name: "depth", type: "number" }], GRID, false);
  expect(changed).toMatchObject([{ row: 2, feature: { attributes: { depth: "9.5" } } }]);
  expect(planRetype(table, [{ name: "depth", type: "date" }], GRID, false)).toMatchObject({
    faultCount: 2,
    fault: { row: 0, typed: "0.1" },
  });
});
