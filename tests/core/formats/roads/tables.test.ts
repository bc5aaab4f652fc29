import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { LANGUAGES } from "#core/contract/languages.ts";
import { translate } from "#core/contract/translator.ts";
import { curveTable } from "#core/formats/reports/curve-table.ts";
import { spreadsheetText } from "#core/formats/reports/spreadsheet.ts";
import { fieldHeaded } from "#core/formats/road-table/headings.ts";
import { headedText } from "#core/formats/road-table/open.ts";
import { readRoadTable } from "#core/formats/road-table/table.ts";
import { designOf, soundDesignOf } from "#core/survey/road/design.ts";
import { COLUMNS } from "#core/survey/road/road.ts";
import { stakeAt } from "#core/survey/road/stake.ts";
import { workbook } from "#tests/core/formats/read/support.ts";
import { readFile } from "./support.ts";

const CLEAN = readFileSync("tests/fixtures/vectors/road-intersections.csv", "utf8");
const ANSWERS = JSON.parse(readFileSync("tests/fixtures/vectors/roads.json", "utf8")).cases;
const ROWS = CLEAN.trim()
  .split(/\r?\n/)
  .slice(1)
  .map((line) => line.split(","));
const body = (cellsOf, delimiter = ",") => ROWS.map((row) => cellsOf(row).join(delimiter)).join("\r\n");

function expectRoad(road, { length, stakes }, digits = 4) {
  const design = soundDesignOf(road);
  expect([design.length, design.findings]).toEqual([expect.closeTo(length, digits), []]);
  for (const { station, offset, north, east } of stakes)
    expect(stakeAt(design, design.chainage.along({ value: station }), offset)).toMatchObject({
      north: expect.closeTo(north, digits),
      east: expect.closeTo(east, digits),
    });
}

describe("a table of intersection points", () => {
  const russian = ([name, north, east, ...rest]) =>
    [name.replace("JD", "ВУ"), north, east, ...rest.slice(0, 3), rest[3] && "ПК14+71.386"].map((cell) =>
      cell.replace(".", ","),
    );
  it.each([
    [
      "under a title, with empty rows and a total",
      `Road A1\n\n${CLEAN.toUpperCase().replaceAll("\n", "\n,,,,,,\n")}Total,,,,140,190,`,
    ],
    [
      "east first, with units",
      `Station;Easting (m);Northing (m);PI;R;Ls2;Ls1\n${body(([p, n, e, r, a, b, s]) => [s, e, n, p, r, b, a], ";")}`,
    ],
    [
      "in Chinese, in two tiers",
      `直线、曲线及转角表\n交点号,交点坐标,,曲线要素值(m),,,交点桩号\n,N(X),E(Y),半径,第一缓和曲线长度,第二缓和曲线长度,\n${body((row) => row)}`,
      "gbk",
    ],
    ["with X for north", `交点号\tX坐标\tY坐标\t半径R\t缓和曲线长\t缓和曲线长\t桩号\n${body((row) => row, "\t")}`],
    [
      "in Russian",
      `Ведомость углов поворота\n№ ВУ;Х, м;У, м;Радиус, м;L1;L2;Пикетаж\n1;2;3;4;5;6;7\n${body(russian, ";")}`,
      "win1251",
    ],
    [
      "by clothoid parameters",
      `name,north,east,radius,A1,A2,station\n${body(([p, n, e, r, a, b, s]) => [p, n, e, r, r && Math.sqrt(r * a), r && Math.sqrt(r * b), s])}`,
    ],
  ])("is read %s", async (_, text, encoding?) =>
    expectRoad((await readFile("road.csv", text, { encoding })).road, ANSWERS[3]),
  );

  it("is read from a workbook's second sheet", async () => {
    const bytes = workbook({
      Cover: [["Project"]],
      Plan: CLEAN.trim()
        .split(/\r?\n/)
        .map((line) => line.split(",")),
    });
    expectRoad((await readFile("road.xlsx", bytes)).road, ANSWERS[3]);
  });

  it.each(LANGUAGES)("is what our own curve table reads back as, in $key", async ({ key }) => {
    const design = designOf((await readFile("road.csv", CLEAN)).road);
    const { fields, data } = curveTable(design, (name) => translate(key, `notes.road.${name}`));
    expectRoad((await readFile("curves.csv", spreadsheetText(fields, data))).road, ANSWERS[3]);
  });

  it("keeps a bad cell, and names its line", async () => {
    const { road, said } = await readFile("road.csv", CLEAN.replace(",358,", ",35B,"));
    expect(road.plan.rows[2].radius).toBe("35B");
    expect(said).toContainEqual(expect.objectContaining({ code: "road.notNumber", line: 4 }));
  });

  it("is asked about where nothing says which of X and Y is north", async () => {
    const text = CLEAN.replace("north,east", "x,y").replaceAll("JD", "PI").replace("K1+", "1");
    expect((await readFile("road.csv", text)).review.questions.map(({ code }) => code)).toContain("road.xIsEast");
    expectRoad((await readFile("road.csv", text, { settings: { swapAxes: true } })).road, ANSWERS[3]);
  });

  it("is not what a list of trees is", async () => {
    expect(
      (await readFile("trees.csv", "name,north,east,radius\nT1,3375138.0,528871.7,3\nT2,3375140.0,528875.7,2\n"))
        .layers[0].kind,
    ).toBe("features");
  });
});

describe("a table of elements", () => {
  // The highway of the vectors, whose first azimuth is 42.6263221° or 42°37′34.7596″.
  const ELEMENTS = [
    [169.735, 0, 0],
    [90, 0, -595],
    [160.408, -595, -595],
    [90, -595, 0],
    [70, 0, 430],
    [151.498, 430, 430],
    [70, 430, 0],
    [113.719, 0, 0],
  ];
  const START = "3375573.643,528555.981";
  const table = (head, first, cellsOf, later = () => ",,,") =>
    [head, ...ELEMENTS.map((row, at) => `${at === 0 ? first : later(at)},${cellsOf(...row).join()}`)].join("\n");
  const kindOf = (from, to, words) => words[from !== to ? 2 : from === 0 ? 0 : 1];
  const chinese = (azimuth, later?) =>
    table(
      "起点桩号,起点X,起点Y,起点方位角,线元长度,起点半径,终点半径,转向",
      `K1+869.867,${START},${azimuth}`,
      (length, from, to) => [length, Math.abs(from) || "1E45", Math.abs(to) || "∞", Math.sign(from + to)],
      later,
    );

  it.each([
    [
      "with signed radii",
      table(
        "station,north,east,azimuth,length,start radius,end radius",
        `1869.867,${START},42.6263221`,
        (...row) => row,
      ),
    ],
    [
      "with one column of radii",
      table(
        "Chainage,Northing,Easting,Bearing,Type,Length,Radius,Hand",
        `1869.867,${START},N 42°37'34.7596 E`,
        (length, from, to) => [
          kindOf(from, to, ["Straight", "Curve", "Clothoid"]),
          length,
          Math.abs(from || to) || "",
          ["L", "", "R"][Math.sign(from + to) + 1],
        ],
      ),
    ],
    [
      "in dd.mmss that its own coordinates prove",
      chinese("42.37347596", (at) => (at === 1 ? ",3375698.531645,528670.927930," : ",,,")),
    ],
  ])("is read %s", async (_, text) => expectRoad((await readFile("road.csv", text)).road, ANSWERS[0]));

  it("is refused while its azimuth may be either, and read once that is said", async () => {
    expect((await readFile("road.csv", chinese("42.37347596"))).review.refusal).toMatchObject({
      code: "road.azimuthUnclear",
      line: 2,
    });
    expectRoad(
      (await readFile("road.csv", chinese("42.37347596"), { settings: { angles: "dd.mmss" } })).road,
      ANSWERS[0],
    );
  });
});

it("reads a profile with separate radii for crests and sags, and pickets in two columns", () => {
  const rowsOf = (text, table) => readRoadTable(headedText(text, [table]), {}).rows;
  expect(
    rowsOf("变坡点桩号\t标高(m)\t凸曲线半径\t凹曲线半径\nK0+100\t12.5\t3000\t\nK0+400\t10.25\t\t2000", "profile"),
  ).toEqual([
    { station: 100, elevation: 12.5, radius: 3000 },
    { station: 400, elevation: 10.25, radius: 2000 },
  ]);
  expect(rowsOf("ПК;+;Слева, ‰;Справа, ‰\n12;34,5;-20;40", "superelevation")).toEqual([
    { station: 1234.5, left: -2, right: 4 },
  ]);
  expect(rowsOf("ПК;Отметка\n12;100,5", "profile")).toEqual([{ station: "12", elevation: 100.5 }]);
});

it.each(LANGUAGES)("knows the editor's own headings in $key, so that a copied table can be pasted", ({ key }) => {
  const { column } = JSON.parse(readFileSync(`src/i18n/locales/${key}/roads.json`, "utf8"));
  for (const table of Object.keys(COLUMNS).filter((name) => name !== "templates")) {
    const fields = Object.keys(COLUMNS[table]);
    expect(fields.map((field) => fieldHeaded(table, column[table][field]))).toEqual(fields);
  }
});
