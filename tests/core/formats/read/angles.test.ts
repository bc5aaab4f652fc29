import { expect, it } from "vitest";
import { read, SITE } from "./support.ts";

const LATITUDE = 30 + 30 / 60 + 15.5 / 3600;
const LONGITUDE = 114 + 18 / 60 + 5.25 / 3600;
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 9));

it.each([
  [`Point,Latitude,Longitude,Height\nA,N30°30'15.5",E114°18'05.25",8.1`, 1, 1],
  ["A,030:30:15.50000N,114:18:05.25000E,8.1", 1, 1],
  ["A,114:18:05.25000,30:30:15.50000,8.1", 1, 1],
  ["Name,Lat,Lon,H\nA,30 30 15.5 S,114 18 05.25 W,8.1", -1, -1],
  [`Имя;Широта;Долгота;Высота\nA;30°30'15,5" ю.ш.;114°18'05,25" в.д.;8,1`, -1, 1],
  ["点名,纬度,经度,高程\nA,30度30分15.5秒,114度18分05.25秒,8.1", 1, 1],
  ["Name,Lat D,Lat M,Lat S,Lon D,Lon M,Lon S,H\nA,30,30,15.5,-114,18,5.25,8.1", 1, -1],
  ["Name,Latitude,,,,Longitude,,,,H\nA,30,30,15.5,S,114,18,5.25,E,8.1", -1, 1],
  ["Name,Lat,min,Lon,min,H\nA,30,30.25833333333,114,18.0875,8.1", 1, 1],
  ["Name,Latitude,N/S,Longitude,E/W,H\nA,30.50430555556,S,114.30145833333,W,8.1", -1, -1],
  ["Name,Latitude (S),Longitude (W),H\nA,30.50430555556,114.30145833333,8.1", -1, -1],
  ["Name,Latitude (D M S),Longitude (W negative),H\nA,30 30 15.5,114 18 05.25,8.1", 1, 1],
  ["Name,Lat,H,Lon,Code\nA,30.50430555556,8.1,114.30145833333,W", 1, 1],
  ["Name,Lat (dd.mmss),Lon (dd.mmss),H\nA,30.30155,114.180525,8.1", 1, 1],
  ["Name,Lat,Lon,H\nA,30.50430555556,245.69854166667,8.1", 1, -1],
])("reads %j", async (text, north, east) => {
  expect(await read(text)).toMatchObject({ positions: [near(north * LATITUDE, east * LONGITUDE, 8.1)], questions: [] });
});

it("asks about angles that blanks cut apart, and reads them once their degrees are marked", async () => {
  const text = "Name Lat Lon H\nA 30 30 15.5 114 18 05.25 8.1\n";
  expect((await read(text)).questions).toContain("headerWidthDiffers");
  const columns = ["name", "latitude", "ignore", "ignore", "longitude", "ignore", "ignore", "height"];
  expect((await read(text, { settings: { columns } })).positions).toEqual([near(LATITUDE, LONGITUDE, 8.1)]);
});

it.each(["91.5,10.5", "30°61′00″,10.5", "30.5E,10.5", "0030.1234,00115.5678"])(
  "skips the position %s",
  async (pair) => {
    expect((await read(`Name,Lat,Lon\nA,47.18,8.57\nB,${pair}\n`)).skipped).toEqual(["notALatitude@3"]);
  },
);

it("keeps to a heading's dd.mmss when one minute is mistyped", async () => {
  expect(await read("Name,Lat (dd.mmss),Lon (dd.mmss)\nA,30.30,114.15\nB,30.70,114.15\n")).toMatchObject({
    positions: [[30.5, 114.25, null]],
    skipped: ["notALatitude@3"],
  });
});

// 30°30′00.69181″ is 30.50019217°, and 114°17′45.01637″ is 114.29583788°.
const PACKED = "A,30.300069181,114.174501637\n";

it.each(["Name,B,L\n", "点名,纬度,经度\n"])("asks whether the angles under %j are dd.mmss", async (header) => {
  expect(await read(header + PACKED)).toMatchObject({ questions: ["anglesMayBePacked"], fixes: ["suggestPacked"] });
});

it("asks under any heading when chance cannot explain the digits", async () => {
  const text = "Name,Lat,Lon\nA,30.1234,114.4512\nB,31.5503,115.0259\nC,32.3141,116.2718\n";
  expect((await read(text)).questions).toEqual(["anglesLookPacked"]);
});

it("offers dd.mmss when it brings the points to the project", async () => {
  const text = `Name,Lat,Lon\n${PACKED}`;
  const { fixes, review } = await read(text, { footprint: SITE });
  expect(fixes).toEqual(["fixPackedToProject"]);
  const mended = await read(text, { footprint: SITE, settings: review.fixes[0].settings });
  expect(mended).toMatchObject({ positions: [[...near(30.500192169, 114.295837881), null]], questions: [] });
});

it.each([
  ["the project lies at the degrees", "A,30.500192,114.295837\n", { footprint: SITE }],
  ["a digit rules it out", "A,30.700192,114.295837\n", {}],
  ["the user has answered", PACKED, { settings: { angles: "degrees" } }],
])("says nothing of dd.mmss when %s", async (_, row, options) => {
  expect(await read(`Name,B,L\n${row}`, options)).toMatchObject({ questions: [], fixes: [] });
});

it("tells dd.mmss from the file's own grid coordinates", async () => {
  const text = `点名,纬度,经度,北坐标,东坐标
P1,30.300069181,114.174501637,3375600.250,528400.125
P9,30.300340327,114.174840052,3375683.986,528490.149`;
  const { positions, questions } = await read(text);
  expect([positions[0], questions]).toEqual([[...near(30.500192169, 114.295837881), null], []]);
});

it("offers the swap when latitude and longitude are headed the wrong way round", async () => {
  expect(await read("Name,Lat,Lon\nA,114.29,30.79\n")).toMatchObject({
    refusal: "noPointsRead",
    fixes: ["suggestSwap"],
  });
});
