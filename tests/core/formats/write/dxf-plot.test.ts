import { expect, test } from "vitest";
import { parsePlotScale } from "#core/survey/plot.ts";
import { ARC, EAST, LINE, NORTH, POINT, shapeLayer, square } from "./shapes.ts";
import { dxfRecords, exported } from "./support.ts";

async function drawingOf(layer, options = {}) {
  const result = await exported("dxf", [layer], options);
  const all = dxfRecords(
    new TextDecoder(result.text.includes("ANSI_936") ? "gbk" : "windows-1251").decode(result.bytes),
  );
  const entities = all.slice(all.findIndex((record) => record[2] === "ENTITIES"));
  const ofType = (records) => (type) => records.filter((record) => record.type === type);
  return { ...result, defined: ofType(all), all: ofType(entities) };
}
const contour = (height, group = "Contours") => ({
  shape: "line",
  at: [
    [150, 0, height],
    [0, 0, height],
  ],
  look: { group },
});

test.each([
  ["4547", 500, 1, 0.625],
  ["4547", 2000, 4, 2.5],
  // 2 mm and 1.25 mm at 1" = 40' are 0.96 m and 0.6 m.
  ["2263", 480, (0.96 * 3937) / 1200, (0.6 * 3937) / 1200],
])("in EPSG:%s at 1:%i, labels are %d high and symbols reach %d", async (system, scale, height, reach) => {
  const { all } = await drawingOf(shapeLayer([POINT], { system }), { plot: { scale } });
  expect(all("TEXT").map((text) => [text[8], text[1], Number(text[40])])).toEqual([
    ["Опора-NAME", "控制点1", expect.closeTo(height, 9)],
    ["Опора-ELEV", system === "2263" ? "21.50" : "21.500", expect.closeTo(height, 9)],
    ["Опора-CODE", "Репер", expect.closeTo(height, 9)],
  ]);
  expect(Number(all("INSERT")[0][41])).toBeCloseTo(reach, 9);
});

test("labels step aside for a neighbour, and those that cannot are counted", async () => {
  const points = (...easts) =>
    shapeLayer(easts.map((east, i) => ({ shape: "point", name: `P10${i}`, at: [[east, 0, 1]] })));
  const plot = { scale: 500, labels: ["name"] };
  // At 1:500 a name is 1 m high and about 3 m long, so the first would run over the second point.
  const { all, notes } = await drawingOf(points(0, 2), { plot });
  const [first, second] = all("TEXT");
  expect(Number(first[20])).toBeGreaterThan(NORTH);
  expect(Number(second[20]) + 1).toBeLessThan(Number(first[20]));
  expect(notes.map(({ code }) => code)).not.toContain("exportDxfLabelsCrowded");

  const crowd = await drawingOf(points(...Array.from({ length: 9 }, () => 0)), { plot });
  expect(crowd.all("TEXT")).toHaveLength(9);
  expect(crowd.notes.map(({ code }) => code)).toContain("exportDxfLabelsCrowded");
});

test("only the chosen labels are written, and have layers", async () => {
  const { defined } = await drawingOf(shapeLayer([POINT]), { plot: { labels: ["height"] } });
  expect(defined("LAYER").map((layer) => layer[2])).toEqual(["0", "Опора", "Опора-ELEV"]);
});

test("contours lie at their elevation and are labelled upright every 150 mm, but a flat drawing is not", async () => {
  const { all } = await drawingOf(shapeLayer([contour(0), contour(20.5), contour(3, "Walls")]), {
    plot: { scale: 500 },
  });
  expect(all("LWPOLYLINE").map((line) => line[38])).toEqual(["0", "20.5", "3"]);
  expect(all("TEXT").map((text) => [text[8], text[1], text[10] - EAST, text[50]])).toEqual(
    ["0.0", "20.5"].flatMap((height) => [112.5, 37.5].map((east) => ["Contours-ELEV", height, east, undefined])),
  );
});

test("a level arc stays an arc in the next zone, and one that climbs becomes a 3D polyline", async () => {
  const climbing = { ...ARC, at: ARC.at.map(([east, north, , join], i) => [east, north, i, join]) };
  const { all, note } = await drawingOf(shapeLayer([ARC, climbing]), { system: "4548" });
  // 250 km from the meridian, the scale is 1 + (250 / 6375)² / 2.
  expect(all("ARC").map((arc) => Number(arc[40]))).toEqual([expect.closeTo(50.038, 2)]);
  expect([all("POLYLINE").length, note("exportDxfArcsAsChords").count]).toEqual([1, 1]);
});

test("a circle is a CIRCLE, and a named area is labelled within itself", async () => {
  const circle = {
    shape: "arc",
    at: [
      [5, 0],
      [0, 5, null, "arcMiddle"],
      [-5, 0],
      [0, -5, null, "arcMiddle"],
      [5, 0],
    ],
  };
  const yard = { shape: "area", name: "Yard", at: [...square(0, 0, 10), ...square(1, 2, 5, null, "newHole")] };
  const { all } = await drawingOf(shapeLayer([circle, yard]));
  expect(all("CIRCLE")).toMatchObject([{ 10: `${EAST}`, 20: `${NORTH}`, 40: "5" }]);
  expect(all("TEXT").map((text) => [text[8], text[10] - EAST, text[20] - NORTH])).toEqual([["Site-NAME", 8, 5]]);
});

test("a line with a missing height is flat, never at 0 in part", async () => {
  const { all, codes } = await drawingOf(
    shapeLayer([
      {
        shape: "line",
        at: [
          [0, 0, 30],
          [1, 1],
          [2, 0, 31],
        ],
      },
    ]),
  );
  expect([all("LWPOLYLINE")[0][38], all("POLYLINE"), codes]).toEqual([undefined, [], ["exportPartialHeights"]]);
});

test.each([
  [500, "3"],
  [5000, "10"],
])("at 1:%i a pattern of 3 m is %s m, so that it shows on paper", async (scale, period) => {
  const { defined, note } = await drawingOf(shapeLayer([LINE]), { plot: { scale } });
  expect(defined("LTYPE").at(-1)[40]).toBe(period);
  expect(note("exportDxfLayersRenamed").examples).toBe("Roads/Kerbs → Roads_Kerbs");
});

test("a drawing's own points get no labels, and its switched-off layers stay off", async () => {
  const block = { shape: "point", code: "DOOR", at: [[0, 0, 1]], look: { group: "Old", colour: "#00ff00" } };
  const { all, defined } = await drawingOf(shapeLayer([block], { hiddenGroups: ["Old"] }));
  expect([all("TEXT"), all("INSERT"), defined("LAYER")[1][62]]).toEqual([[], [], "-3"]);
});

test.each([
  ["500", 500],
  ["1 : 2 000", 2000],
  ["1：1000", 1000],
  ["1:2,500", 2500],
  [`1" = 40'`, 480],
  ["1in=20ft", 240],
  ["1:2.000", null],
  ["2:500", null],
  ["0", null],
  ["", null],
])("the scale %j is %j", (text, scale) => {
  expect(parsePlotScale(text)).toBe(scale);
});

test.each([
  ["4547", undefined, ["21.000", "21.500", "1.005", "0.000", "-3.457"]],
  ["2263", undefined, ["21.00", "21.50", "1.01", "0.00", "-3.46"]],
  ["4547", 0, ["21", "22", "1", "0", "-3"]],
])("in EPSG:%s with %s decimals, height labels are %j", async (system, heightDecimals, expected) => {
  const points = [21, 21.5, 1.005, -0.0001, -3.456789].map((z, i) => ({ shape: "point", at: [[i, 0, z]] }));
  const { all } = await drawingOf(shapeLayer(points, { system }), { plot: { labels: ["height"], heightDecimals } });
  expect(all("TEXT").map((text) => text[1])).toEqual(expected);
});
