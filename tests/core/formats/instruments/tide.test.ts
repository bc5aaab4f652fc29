import { expect, it } from "vitest";
import { readTideTable } from "#core/formats/tide/read.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";

const tideOf = (text: string) => readTideTable(sourceOf(text, { name: "tide.csv" }), 100);
const HOUR = 3_600_000;

it.each([
  "Date,Time,Level\n17 May 2024,10:00,1.25\n17 May 2024,10:30,-0.15",
  "Time,Tide\n17 May 2024 10:00:00,1.25\n17 May 2024 10:30:00,-0.15",
  "Level,Time,Date\n1.25,10:00,2024-05-17\n-0.15,10:30,2024-05-17",
  "No,Date,Time,Gauge\n1,5/17/2024,10:00 AM,1.25\n2,5/17/2024,10:30 AM,-0.15",
  "Пост 1, выгрузка 18.05.2024 09:00\nДата;Время;Уровень\n17.05.2024;10:00;1,25\n;10:30;-0,15",
  "年\t月\t日\t时间\t潮位\n2024\t5\t17\t10:00\t1.25\n2024\t5\t17\t10:30\t-0.15",
  "2024/05/17 10:30 -0.15\n2024/05/17 10:00 1.25",
  "17.05.2024 10:00 1,25\n17.05.2024 10:30 -0,15",
  "Date Time, Water Level, Sigma, O or I (for verified), F, Quality\n2024-05-17 10:00,1.25,0.003,0,0,v\n2024-05-17 10:30,-0.15,0.004,0,0,v",
])("reads %j", async (text) => {
  expect(await tideOf(text)).toMatchObject({
    readings: [
      [Date.UTC(2024, 4, 17, 10), 1.25],
      [Date.UTC(2024, 4, 17, 10, 30), -0.15],
    ],
    notes: [],
  });
});

it.each([
  ["Date Day Time Pred\n2024/05/17 Fri 12:00 AM 0.4\n2024/05/17 Fri 02:00 PM 2.5", [0, 14]],
  ["Date,Time,AM/PM,Level\n5/17/2024,12:00,AM,0.4\n5/17/2024,2:00,p.m.,2.5", [0, 14]],
  ["Date,Time,Level\n2024-05-17,23:00,2.3\n,00:00,2.4\n,01:00,2.5", [23, 24, 25]],
])("finds the hours in %j", async (text, hours) => {
  expect((await tideOf(text)).readings.map(([time]) => (time - Date.UTC(2024, 4, 17)) / HOUR)).toEqual(hours);
});

it.each([
  ["Time,Level\n10:00,7.5 ft\n11:00,7.8 ft", [7.5, 7.8], 0.3048],
  ['Time,Level (mm)\n10:00,"2,300"\n11:00,980', [2300, 980], 0.001],
  ["Time;Level (m)\n10:00;2,300\n11:00;2,380", [2.3, 2.38], 1],
  ["Wuhan (heights in cm)\nTime,Level\n10:00,99\n11:00,138", [99, 138], 0.01],
  ["Time,Level (m)\n10:00,2.3\n10:10,-99.0\n10:20,9999\n11:00,2.38", [2.3, 2.38], 1],
])("finds the levels and their unit in %j", async (text, levels, metres) => {
  const { readings, metresPerUnit } = await tideOf(text);
  expect([readings.map(([, level]) => level), metresPerUnit]).toEqual([levels, metres]);
});

it("follows a table without dates past midnight, and counts a missing level", async () => {
  expect(await tideOf("Time (UTC),Level (ft)\n22:00,\n23:00,1\n00:00,2\n01:00,3")).toMatchObject({
    readings: [1, 2, 3].map((level) => [(22 + level) * HOUR, level]),
    zoned: true,
    metresPerUnit: 0.3048,
    notes: [{ code: "tideRowsSkipped", line: 2 }],
  });
});

it.each([
  ["Time,Level\n2024-05-17 10:00,1,25\n2024-05-17 11:00,1,5", "tideDecimalComma"],
  ["2024-05-17 10:00,1.2,1.3\n2024-05-17 11:00,1.4,1.5", "tideLevelUnclear"],
  ["05/06/2024 10:00,1.2\n05/06/2024 11:00,1.4", "tideDateUnclear"],
  ["Date,Time,Level\n45429,10:00,1.2\n45429,11:00,1.4", "tideDateUnreadable"],
  ["17.05.24;10:00;1,2\n17.05.24;11:00;1,4", "tideDateUnreadable"],
  ["2024-05-17 10:00,1.2\n2024-05-17 10:00,1.4", "tideTimeTwice"],
  ["Name,North\nA,1", "tideNoReadings"],
])("refuses %j", async (text, code) => {
  await expect(tideOf(text)).rejects.toMatchObject({ code });
});
