import { expect, test } from "vitest";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { withCodeLooks } from "#core/survey/codes/code-looks.ts";
import { clashesIn } from "#core/survey/codes/code-set.ts";
import { joinCodes } from "#core/survey/codes/linework.ts";
import { starterSet } from "#core/survey/codes/starter-set.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import { point, tableOf } from "#tests/core/survey/support.ts";

const SET = starterSet("en-US", "Common");
const GRID = { system: null, geographic: false };

/** Each shot is a code, or a code with its north and east. Shots are named by their place, from 1. */
function shotsOf(shots) {
  return tableOf(
    shots.map((shot, i) => {
      const [code, north, east] = typeof shot === "string" ? [shot, i * i * 0.1, i] : shot;
      return point(i + 1, String(i + 1), north, east, 101 + i, { code });
    }),
  );
}
const join = (shots, set = {}, space = GRID) =>
  joinCodes({ name: "Survey", table: shotsOf(shots), space }, { ...SET, ...set });
/** A shot's height is 100 more than its name. */
const linesOf = ({ features }) =>
  features.map(({ name, vertices }) => `${name}:${vertices.map(({ height }) => height - 100).join(",")}`);
const doubtsOf = ({ doubts }) => Object.fromEntries(doubts.map(({ code, params }) => [code, params.examples]));

test.each([
  ["in shot order, past other codes", ["EP", "TREE", "EP", "CL", "EP", "CL"], ["EP:1,3,5", "CL:4,6"]],
  ["by string number", ["EP1", "EP2", "ep01", "EP-2", "EP", "EP"], ["EP1:1,3", "EP2:2,4", "EP:5,6"]],
  ["from a begin mark", ["EP", "EP", "EP B", "EP"], ["EP:1,2", "EP:3,4"]],
  ["up to an end mark", ["EP", "EP          E", "EP", "EP/END"], ["EP:1,2", "EP:3,4"]],
  [
    "back to the start on a close mark",
    ["FENCE", "FENCE", "FENCE C", "FENCE", "FENCE"],
    ["FENCE:1,2,3,1", "FENCE:4,5"],
  ],
  ["with several codes on a shot", ["BC", "BC E BB B", "BB/SW", "SW"], ["BC:1,2", "BB:2,3", "SW:3,4"]],
  ["with marks before the codes", ["EP", "BEGIN EP END EP", "EP"], ["EP:1,2", "EP:2,3"]],
  ["with marks that touch the code", ["EP", "EP-E", "EP.B", "EP"], ["EP:1,2", "EP:3,4"]],
  [
    "through aliases, the longest first",
    ["TB", "top  bank", "TOP WALL", "坎上", "TOPWALL"],
    ["TB:1,2,4", "TOPWALL:3,5"],
  ],
  [
    "in Chinese and Russian",
    ["路边1 起", "кромка1", "ＥＰ１　止", "Край асфальта", "край асфальта кон"],
    ["EP1:1,2,3", "EP:4,5"],
  ],
])("shots join %s", (_, shots, lines) => {
  expect(linesOf(join(shots))).toEqual(lines);
});

test("a vertex is the point's own numbers and digits", () => {
  const [line] = join([
    ["EP", 3362400.123, 541200.45],
    ["EP", 3362410.5, 541201],
  ]).features;
  expect(line.vertices[0]).toEqual({ north: 3362400.123, east: 541200.45, height: 101, decimals: [3, 3, 3] });
  expect(line.attributes).toEqual({ source: "Survey", from: "1", to: "2" });
});

test("a set that joins only between marks lists the shots outside them", () => {
  const linework = join(["EP", "EP B", "EP", "EP E", "EP"], { joining: "marks" });
  expect(linesOf(linework)).toEqual(["EP:2,3,4"]);
  expect(doubtsOf(linework)).toEqual({ codesUnbegun: "1, 5" });
});

test("a long step breaks a line, in metres whatever the unit, unless only marks join", () => {
  const along = (first) => [
    [first, 0, 0],
    ["EP", 0, 160],
    ["EP", 0, 330],
    ["EP", 0, 340],
  ];
  const feet = { system: systemByCode(2264), geographic: false };
  // 160 ft is 48.8 m, and 170 ft is 51.8 m.
  expect(linesOf(join(along("EP"), {}, feet))).toEqual(["EP:1,2", "EP:3,4"]);
  expect(doubtsOf(join(along("EP"), {}, feet))).toEqual({ codesGaps: "3" });
  expect(linesOf(join(along("EP B"), { joining: "marks" }, feet))).toEqual(["EP:1,2,3,4"]);
});

test("an area closes by itself, and one that crosses itself stays a line", () => {
  const corners = (code, order) => order.map((i) => [code, [0, 0, 10, 10][i], [0, 10, 10, 0][i]]);
  const linework = join([...corners("BLDG1", [0, 1, 2, 3]), ...corners("BLDG2", [0, 2, 1, 3]), "BLDG3"]);
  expect(linework.features.map(({ shape }) => shape)).toEqual(["area", "line"]);
  expect(linesOf(linework)).toEqual(["BLDG1:1,2,3,4,1", "BLDG2:5,6,7,8"]);
  expect(doubtsOf(linework)).toEqual({ codesNotAreas: "5", codesAlone: "9" });
});

test("three shots of a curve make an arc through the middle one", () => {
  const [{ vertices }] = join([
    ["BC", 0, -10],
    ["BC PC", 0, 0],
    ["BC", 4, 8],
    ["BC PT", 10, 10],
    ["BC", 20, 10],
  ]).features;
  expect(vertices.map(({ join: how }) => how)).toEqual([undefined, undefined, "arcMiddle", undefined, undefined]);
});

test.each([1, -1])("two shots of a curve make an arc that is tangent to the line before (side %i)", (side) => {
  const [{ vertices }] = join([
    ["BC", 0, -10],
    ["BC PC", 0, 0],
    ["BC PT", 10 * side, 10],
  ]).features;
  // A quarter circle of radius 10: its middle is at 10 sin 45° and 10 (1 - cos 45°).
  expect(vertices[2].join).toBe("arcMiddle");
  expect(vertices[2].east).toBeCloseTo(7.0710678, 6);
  expect(vertices[2].north).toBeCloseTo(2.9289322 * side, 6);
  expect(vertices[2].height).toBe(102.5);
});

test("the fourth shot of a curve stays on the circle of the first three", () => {
  const on = (code, degrees) => [
    code,
    20 * Math.sin((degrees * Math.PI) / 180),
    20 * Math.cos((degrees * Math.PI) / 180),
  ];
  const [{ vertices }] = join([on("BC PC", 0), on("BC", 20), on("BC", 50), on("BC PT", 90)]).features;
  expect(vertices).toHaveLength(5);
  expect(vertices[3].north).toBeCloseTo(on("", 70)[1], 9);
  expect(vertices[3].east).toBeCloseTo(on("", 70)[2], 9);
});

test("curve marks that give no arc are reported", () => {
  expect(doubtsOf(join(["BC PC", "BC PT", "EP", "EP PT"]))).toEqual({ codesStraight: "1, 4" });
});

test("unknown codes are listed, the commonest first, and a near miss joins nothing", () => {
  const linework = join(["SW", "SW-MID", "GZBO B", "gzbo", "CENTER SW", "B", ""]);
  expect(linesOf(linework)).toEqual(["SW:1,5"]);
  expect(linework.unknown).toEqual([
    { text: "GZBO", readAs: [], rows: [2, 3] },
    { text: "SW-MID", readAs: [], rows: [1] },
    { text: "CENTER SW", readAs: ["SW"], rows: [4] },
    { text: "B", readAs: [], rows: [5] },
  ]);
  expect(doubtsOf(linework)).toEqual({ codesUncoded: "7" });
});

test("a point takes the layer, colour and symbol of its code", () => {
  const table = withCodeLooks(shotsOf(["EP/LP", "EP B", "WHAT"]), SET);
  expect([0, 1, 2].map((row) => lookAt(table, row))).toEqual([
    { group: "Utilities", colour: "#0c9aad", symbol: "lamp" },
    { group: "Roads", colour: "#868e96" },
    {},
  ]);
});

test("a spelling with two meanings is found, and the starter sets have none", () => {
  for (const language of ["en-US", "zh-CN", "ru-RU"]) expect(clashesIn(starterSet(language, ""))).toEqual([]);
  const rules = [SET.rules[0], { ...SET.rules[1], aliases: ["ctrl", "end"] }];
  expect(clashesIn({ ...SET, rules })).toEqual([
    { spelling: "ctrl", row: 1 },
    { spelling: "end", row: 1 },
  ]);
});

test("two edges shot in turn under one code are pointed out", () => {
  const shots = Array.from({ length: 8 }, (_, i) => ["SW", (i % 2) * 6, i]);
  expect(doubtsOf(join(shots))).toEqual({ codesZigzags: "1" });
});
