import { describe, expect, it } from "vitest";
import { readCell, readOffsets, typedSpelling } from "#core/survey/road/cells.ts";
import { LETTERINGS } from "#core/survey/road/road.ts";
import { stakeAt } from "#core/survey/road/stake.ts";
import { stakeList } from "#core/survey/road/stake-list.ts";
import { readStation, writeStation } from "#core/survey/road/stations.ts";
import { straight } from "./support.ts";

const habits = { notation: "degrees", decimalComma: false } as const;
const spelling = typedSpelling("metre", habits);
const read = (text, lettering?) => readStation(text, spelling.number, lettering);

it.each([
  ["K1+234.567", 1234.567],
  ["dk 12+034", 12_034],
  ["ＺＫ１＋２３４．５", 1234.5],
  ["K1+20", 1020],
  ["К1+234,5", 1234.5],
  ["ПК12+34,5", 1234.5],
  ["пк 12", 1200],
  ["12+34.56", 1234.56],
  ["Sta. 12+34.56", 1234.56],
  ["1+234.567", 1234.567],
  ["-K0+010.5", -10.5],
  ["1234.5", 1234.5],
])("reads %s as %d", (text, value) => expect(read(text)).toEqual({ value }));

it.each([
  ["ПК12+134"],
  ["K1+1234"],
  ["1+2"],
  ["K1+"],
  ["JD1"],
  ["K1+200+3"],
  ["1,200"],
  ["12+34.56", LETTERINGS["zh-CN"]],
  ["1+234", LETTERINGS.feet],
])("does not guess at %s", (text, lettering?) => expect(read(text, lettering)).toBeNull());

it.each([
  [1234.567, "K1+234.567", "ПК12+34,567", "12+34.57"],
  [5.1, "K0+005.100", "ПК0+05,100", "0+05.10"],
  [999.9996, "K1+000.000", "ПК10+00,000", "10+00.00"],
  [-10.5, "-K0+010.500", "-ПК0+10,500", "-0+10.50"],
  [-0.0001, "K0+000.000", "ПК0+00,000", "0+00.00"],
])("prints %d in each notation", (value, ...texts) => {
  expect((["zh-CN", "ru-RU", "feet"] as const).map((key) => writeStation({ value }, LETTERINGS[key]))).toEqual(texts);
});

describe("equations", () => {
  // 0 to 400; then 350 to 650, from 400 m along; then 700 to 1000, from 700 m along.
  const design = straight({
    equations: [
      { back: 400, ahead: 350 },
      { back: 650, ahead: 700 },
    ],
  });
  const { chainage } = design;
  const northOf = (text) => stakeAt(design, chainage.along(read(text)), 0).north;

  it("find a station that occurs once, and either of one that occurs twice", () => {
    expect(["300", "0+380#1", "0+380 #2", "500", "700", "1+000"].map(northOf)).toEqual([
      1300, 1380, 1430, 1550, 1700, 2000,
    ]);
    expect([380, 430, 550, 900].map((along) => chainage.textAt(along))).toEqual([
      "0+380.000#1",
      "0+380.000#2",
      "0+500.000",
      "0+900.000",
    ]);
  });

  it.each([
    ["380", "road.stationTwice", { choices: "0+380.000#1, 0+380.000#2" }],
    ["675", "road.stationInGap", { back: "0+650.000", ahead: "0+700.000" }],
    ["-1", "road.stationOffRoad", { start: "0+000.000", end: "1+000.000" }],
    ["1000.01", "road.stationOffRoad", {}],
    ["300#2", "road.stationNotInStretch", {}],
  ])("refuse %s", (text, code, params) => {
    expect(() => northOf(text)).toThrow(expect.objectContaining({ code, params: expect.objectContaining(params) }));
  });

  it("give a stake-out list both stations of an overlap, under different names, and none in a gap", () => {
    const order = { interval: 40, offsets: [0], from: read("320"), to: read("720"), mainPoints: false };
    const stakes = stakeList(design, order, {}).map(({ name, north }) => `${name} ${north - 1000}`);
    expect(stakes.join()).toBe(
      "0+320 320,0+360#1 360,0+400#1 400,0+360#2 410,0+400#2 450,0+440 490,0+480 530,0+520 570,0+560 610,0+600 650,0+640 690,0+720 720",
    );
  });
});

it("reads offsets with a side or a sign, and with either decimal mark", () => {
  expect(readOffsets("-3.5, 0, 3.5", spelling)).toEqual([-3.5, 0, 3.5]);
  expect(readOffsets("-3.5,0,3.5", spelling)).toEqual([-3.5, 0, 3.5]);
  expect(readOffsets("L3.5；右2", spelling)).toEqual([-3.5, 2]);
  expect(readOffsets("-3,5 0 3,5", typedSpelling("metre", { ...habits, decimalComma: true }))).toEqual([-3.5, 0, 3.5]);
  expect(readOffsets("L-3", spelling)).toEqual([NaN]);
});

it("keeps a bare azimuth that could mean two things as it was typed", () => {
  const texts = ["45.3015", "45.7", "45", "45 30 00", "45.5°"];
  expect(texts.map((text) => readCell("azimuth", text, { ...spelling, anglesUnsaid: true }))).toEqual([
    "45.3015",
    45.7,
    45,
    45.5,
    45.5,
  ]);
});
