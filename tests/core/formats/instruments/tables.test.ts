import { expect, it } from "vitest";
import { readImport } from "#core/formats/import-files.ts";
import { observationsOf } from "#core/survey/quality/observations.ts";
import { SOLUTIONS } from "#core/survey/quality/solution.ts";
import { depthColouringOf, longitudeBetween } from "#core/survey/soundings.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";
import { NMEA, read, SOUNDINGS } from "./support.ts";

it.each([Infinity, 9])("interpolates soundings between close fixes only, in runs of %d bytes", async (chunkBytes) => {
  const { review, layers } = await readImport({ sources: [sourceOf(SOUNDINGS, { chunkBytes })], settings: {} });
  const degrees = (values: Float64Array) => [...values].map((value) => Number(value.toFixed(9)));
  expect(degrees(layers[0].table.north)).toEqual([30.5, 30.50001, 30.50003, 30.50004, 30.501]);
  expect(degrees(layers[0].table.east)).toEqual([114.3, 114.30002, 114.30006, 114.30008, 114.301]);
  expect(review.report).toMatchObject({ kept: 5, skipped: 3 });
  expect(review.report.notes).toContainEqual({
    code: "depthsWithoutFix",
    level: "skipped",
    line: 2,
    params: { count: 3 },
  });
});

it("spaces soundings evenly under a clock of whole seconds, and interpolates the height", async () => {
  const rows = [
    "Дата;Время;Север;Восток;Отметка;Глубина, м",
    "17.05.2024;11:15:20;1000,0;2000,0;10,00;3,1",
    "17.05.2024;11:15:20;;;;3,2",
  ];
  const { points } = await read("a.csv", [...rows, "17.05.2024;11:15:21;1002,0;2004,0;10,10;3,3"].join("\n"));
  expect(points[1]).toMatchObject({ north: 1001, east: 2002, height: expect.closeTo(10.05, 9), Interpolated: "yes" });
});

it("adds no column to a table whose soundings all have positions", async () => {
  const { types } = await read("a.csv", "lat,lon,depth,time\n30.5,114.3,1.5,11:15:20\n30.6,114.3,1.6,11:15:21\n");
  expect(Object.keys(types)).toEqual(["depth", "time"]);
});

it("goes the short way across the antimeridian", () => {
  expect(longitudeBetween(179.9, -179.7, 0.5)).toBeCloseTo(-179.9, 9);
});

it("colours soundings by depth, and not a survey with one manhole", async () => {
  expect(depthColouringOf((await read("a.nmea", NMEA)).table)).toMatchObject({ column: "attribute:Depth (m)" });
  const survey = await read("a.csv", "Name,N,E,Z,Depth\n1,10.5,20.5,3.5,\n2,11.5,21.5,3.6,2.4\n3,12.5,22.5,3.7,\n");
  expect(depthColouringOf(survey.table)).toBeUndefined();
});

const AT = "3375600.250,528400.125,21.500";
it.each([
  [
    "Name,Northing,Easting,Elevation,Lateral RMS,Elevation RMS,Antenna height,Antenna height units,Solution status,Averaging start,PDOP,GPS Satellites,GLONASS Satellites",
    `1,${AT},0.015,0.031,6.5617,ft,FLOAT,2024-05-17 11:15:20.0 UTC+00:00,1.3,12,9`,
  ],
  [
    "Point name,North,East,Elevation,X Precision,Y Precision,H Precision,Antenna Height,Solution,Start time,PDOP,Tracked SVs,Used SVs",
    `1,${AT},0.009,0.012,0.031,2,Float,2024-05-17 11:15:20,1.3,30,21`,
  ],
  [
    "点名,北坐标,东坐标,高程,水平误差,垂直误差,天线高,解算类型,观测时间,PDOP值,跟踪卫星,解算卫星",
    `1,${AT},0.015,0.031,2,浮动解,2024/5/17 11:15:20,1.3,30,21`,
  ],
  [
    "Имя,Север,Восток,Отметка,СКО в плане (мм),Верт. точность (мм),Высота антенны,Тип решения,Дата,Время,PDOP,Исп. спутники",
    `1,${AT},15,31,2,Плавающее,17.05.2024,11:15:20,1.3,21`,
  ],
])("finds the quality columns under %s", async (header, row) => {
  const { table } = await read("a.csv", `${header}\n${row}\n`);
  const { solution, horizontalRms, verticalRms, pole, pdop, satellites, times } = observationsOf(table, 1);
  expect([table.height[0], SOLUTIONS[solution[0]], times.milliseconds[0]]).toEqual([
    21.5,
    "float",
    Date.UTC(2024, 4, 17, 11, 15, 20),
  ]);
  expect([horizontalRms, verticalRms, pole, pdop, satellites].map((values) => values?.[0].toFixed(3))).toEqual([
    "0.015",
    "0.031",
    "2.000",
    "1.300",
    "21.000",
  ]);
});
