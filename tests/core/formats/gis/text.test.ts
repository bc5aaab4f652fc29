import { describe, expect, it } from "vitest";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { mif, read } from "./support.ts";

describe("GeoJSON", () => {
  const feature = (properties: string, geometry = '{"type":"Point","coordinates":[114.3,30.5]}') =>
    `{"type":"Feature","properties":${properties},"geometry":${geometry}}`;
  const collection = (...features: string[]) => `{"features":[\n${features.join(",\n")}\n],"type":"FeatureCollection"}`;

  it("keeps every property, with its type and all its digits", async () => {
    const { features, types } = await read({
      "a.json": collection(
        feature(
          '{"名称":"井 \\"1\\" ]","code":7,"owner":{"id":420106001001000123,"tags":[1,2]},"small":1e-7,"mixed":1,"seen":"2024-05-17","features":[{}]}',
        ),
        feature('{"mixed":"n/a","small":NaN,"late":true}'),
      ),
    });
    expect(features[0]).toMatchObject({ name: '井 "1" ]', code: "7" });
    expect(features[0].attributes).toEqual({
      名称: '井 "1" ]',
      "owner.id": "420106001001000123",
      "owner.tags": "[1,2]",
      small: "0.0000001",
      mixed: "1",
      seen: "2024-05-17",
      features: "[{}]",
      late: "",
    });
    expect(types).toMatchObject({ small: "number", mixed: "text", seen: "date", late: "text" });
  });

  it("takes simplestyle as the look", async () => {
    const area = '{"type":"Polygon","coordinates":[[[0,0],[1,0],[1,1,5]]]}';
    const { features } = await read({
      "a.geojson": feature('{"stroke":"#F00","fill":"#0000ff","fill-opacity":0.2}', area),
    });
    expect(features[0]).toMatchObject({ path: "0 0, 1 0, 1 1 5, 0 0", look: { colour: "#ff0000", fill: "#0000ff33" } });
    expect(features[0].attributes).toEqual({});
  });

  it.each([
    `${feature("null")}\n${feature("{}")}\n`,
    `[${feature("{}")},${feature("{}")}]`,
    `\ufeff${collection(feature("{}"), feature("{}"))}`,
  ])("reads a sequence, a list and a collection alike (%#)", async (text) => {
    expect((await read({ "a.geojson": text })).features.map(({ path }) => path)).toEqual(["114.3 30.5", "114.3 30.5"]);
  });

  it("says which features it leaves out", async () => {
    const { review } = await read({
      "a.geojson": collection(
        feature("{}"),
        feature("{}", "null"),
        feature("{}", '{"type":"Point","coordinates":[null,30]}'),
      ),
    });
    expect(review.report).toMatchObject({
      kept: 1,
      skipped: 2,
      notes: [
        { code: "noGeometry", line: 3 },
        { code: "badCoordinates", line: 4 },
      ],
    });
  });
});

it("reads GPX waypoints, routes and tracks", async () => {
  const { features, notes } = await read({
    "a.gpx": `<gpx><metadata><name>Day</name></metadata>
      <wpt lat="52.1" lon="4.3"><ele>0</ele><time>2024-05-17T08:00:00Z</time><name>Tide</name><type>BM</type><hdop>0.8</hdop><extensions><g:Ext><g:Depth>3.5</g:Depth></g:Ext></extensions></wpt>
      <rte><name>Way</name><rtept lat="52" lon="4"><name>Turn</name></rtept><rtept lat="52.1" lon="4"/></rte>
      <trk><name>Walk</name><extensions><g:DisplayColor>Red</g:DisplayColor></extensions>
        <trkseg><trkpt lat="52" lon="4"><time>2024-05-17T09:00:00Z</time></trkpt><trkpt lat="" lon=""/><trkpt lat="52.1" lon="4"><ele>7</ele></trkpt></trkseg>
        <trkseg><trkpt lat="52.2" lon="4"/><trkpt lat="52.3" lon="4"/></trkseg></trk></gpx>`,
  });
  expect(features).toMatchObject([
    {
      name: "Tide",
      code: "BM",
      path: "4.3 52.1 0",
      attributes: { time: "2024-05-17T08:00:00Z", hdop: "0.8", Depth: "3.5" },
    },
    { name: "Turn", path: "4 52" },
    { name: "Way", path: "4 52, 4 52.1" },
    {
      name: "Walk",
      path: "4 52, 4 52.1 7, | 4 52.2, 4 52.3",
      look: { colour: "#ff0000" },
      attributes: { times: "2024-05-17T09:00:00Z - - -" },
    },
  ]);
  expect(notes.badTrackPoints.count).toBe(1);
});

describe("MIF", () => {
  it.each([
    ["Point 1 2\n Symbol (34,255,12)", "point", "1 2", { colour: "#0000ff", symbol: "dot" }],
    ["LINE 0 0 1 1 Pen (30,2,16711680)", "line", "0 0, 1 1", { colour: "#ff0000", weight: 0.71 }],
    ["Pline Multiple 2\n 2\n0 0\n1 1\n 2\n2 2\n3 3\n Smooth", "line", "0 0, 1 1, | 2 2, 3 3", undefined],
    [
      "Rect 2 1 0 0 Pen (1,1,0) Brush (2,65280,0)",
      "area",
      "0 0, 2 0, 2 1, 0 1, 0 0",
      { colour: "ink", fill: "#00ff00ff", unoutlined: true },
    ],
    ["Arc 0 0 20 20\n 270 90", "arc", "10 0, via 20 10, 10 20", undefined],
    ["Ellipse 0 0 20 20", "area", "20 10, via 10 20, 0 10, via 10 0, 20 10", undefined],
    ["Collection 1\nMultiPoint 2\n0 0\n1 1", "point", "0 0, | 1 1", undefined],
  ])("reads %j", async (object, shape, path, look) => {
    const [feature] = (await read({ "a.mif": mif(object) })).features;
    expect([feature.shape, feature.path, feature.look]).toEqual([shape, path, look]);
  });

  it("turns a text about its top left corner", async () => {
    const { features } = await read({
      "a.mif": mif('Text\n "Пк 1\\nлево"\n 10 20 40 26\n Font ("Arial",0,0,255)\n Angle 90'),
    });
    expect(features[0]).toMatchObject({
      shape: "text",
      name: "Пк 1\nлево",
      path: "10 26, 7 26",
      look: { colour: "#0000ff", baseline: "top" },
    });
  });

  const HEAD =
    'Version 300\r\nDelimiter ";"\r\nCoordSys NonEarth Units "m"\r\nTransform 2, 0, 100, 200\r\nColumns 3\r\n Name Char(9)\r\n Seen Date\r\n Area Decimal(9,2)\r\nData\r\n';
  const FILE = `${HEAD}Point 1 1\r\nNone\r\nPoint 2 2\r\n`;

  it("applies the transform, and keeps each record with its object", async () => {
    const { features } = await read({ "a.MIF": FILE, "a.MID": '"a;""b""";20240517;1.50\r\n"b";;\r\n"c";;2\r\n' });
    expect(features).toMatchObject([
      { name: 'a;"b"', path: "102 201", attributes: { Seen: "2024-05-17", Area: "1.50" } },
      { name: "c", path: "104 202" },
    ]);
  });

  it("warns of a file that ends within a number", async () => {
    expect((await read({ "a.mif": mif("Point 528400 3375600").slice(0, -4) })).notes).toHaveProperty("mifMayBeCut");
  });

  it("refuses a MID that is missing or short", async () => {
    expect((await read({ "a.mif": FILE })).review.refusal.params).toEqual({ file: "a.mid" });
    expect((await read({ "a.mif": FILE, "a.mid": '"a";;1\n' })).refusal).toBe("partsDisagree");
  });

  // As GDAL writes these systems.
  it.each([
    [2264, '3, 74, "survey ft", -79, 33.75, 34.3333333333333, 36.1666666666667, 2000000, 0'],
    [27700, '8, 79, "m", -2, 49, 0.9996012717, 400000, -100000'],
    [3857, '10, 157, "m", 0'],
    [5070, '9, 74, "m", -96, 23, 29.5, 45.5, 0, 0'],
    [7855, '8, 1028, "m", 147, 0, 0.9996, 500000, 10000000'],
    [2435, '8, 154, "m", 114, 0, 1, 500000, 0'],
  ])("knows EPSG:%i by its CoordSys", (code, clause) => {
    expect(parseSystem(`CoordSys Earth Projection ${clause}`).epsg).toBe(code);
  });
});

describe("a CSV with a WKT column", () => {
  it.each([
    ["POINT M (1 2 9)", "1 2"],
    ["MULTIPOINT (1 2, (3 4))", "1 2, | 3 4"],
    ["linestring zm (1 2 3 9,4 5 6 9)", "1 2 3, 4 5 6"],
    ["MULTIPOLYGON (((0 0,9 0,9 9,0 0),(5 1,8 1,8 4,5 1)))", "0 0, 9 0, 9 9, 0 0, hole 5 1, 8 1, 8 4, 5 1"],
    ["COMPOUNDCURVE ((0 0,1 0),CIRCULARSTRING (1 0,2 1,3 0))", "0 0, 1 0, via 2 1, 3 0"],
  ])("reads %s", async (wkt, path) => {
    const { features, review } = await read({ "a.csv": `WKT;name;note\r\n"${wkt}";001;x\r\n"LINESTRING (1";2;\r\n` });
    expect([features, review.report.skipped]).toMatchObject([[{ name: "001", attributes: { note: "x" }, path }], 1]);
  });

  it("stays a table when it gives only points, and their coordinates too", async () => {
    const { review } = await read({ "a.csv": "Name,Latitude,Longitude,WKT\nA,30.5,114.3,POINT (114.3 30.5)\n" });
    expect(review.settings.columns).toEqual(["name", "latitude", "longitude", "attribute"]);
  });
});

it.each([
  ["geojsonl", ""],
  ["geojsons", "\x1e"],
])("reads a feature to a line from a .%s", async (extension, opening) => {
  const lines = [1, 2].map((east) => `${opening}{"type":"Point","coordinates":[${east},5]}\n`);
  expect((await read({ [`a.${extension}`]: lines.join("") })).features).toMatchObject([
    { path: "1 5" },
    { path: "2 5" },
  ]);
});
