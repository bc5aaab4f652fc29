import { describe, expect, test } from "vitest";
import { translate } from "#core/contract/translator.ts";
import { localGrid } from "#core/geodesy/known-systems.ts";
import { point, tableOf } from "#tests/core/survey/support.ts";
import { awkwardLayer, csvRows, exported, layerOf } from "./support.ts";

const FORMATS = ["csv", "cass", "xlsx", "dxf", "kml", "geojson"];

/** One place in three systems, from fixtures/vectors/crs.json. */
const IN_4547 = ["A", "", "4543984.8819", "502087.72065", "10.0"];
const IN_4526 = ["B", "", "4543984.8819", "38502087.72065", "10.0"];
const IN_4490 = ["C", "", "41.030717377", "114.024825412", "10.0"];

describe("systems", () => {
  test("layers in different systems meet in the first one's, which keeps its digits", async () => {
    const layers = [
      layerOf([[...IN_4547, "0.01"]], "4547", { name: "Grid", attributes: ["RMS"] }),
      layerOf([IN_4526], "4526", { name: "Zoned" }),
      layerOf([[...IN_4490, "fixed"]], "4490", { name: "GNSS", attributes: ["Status"] }),
    ];
    const { text, count, notes } = await exported("csv", layers);
    const nearEast = expect.stringMatching(/^502087\.720[67]$/);
    expect(csvRows(text)).toEqual([
      ["Name", "Northing", "Easting", "Elevation", "Code", "RMS", "Status", "Layer"],
      ["A", "4543984.8819", "502087.72065", "10.0", "", "0.01", "", "Grid"],
      ["B", "4543984.8819", nearEast, "10.0", "", "", "", "Zoned"],
      ["C", "4543984.8819", nearEast, "10.0", "", "", "fixed", "GNSS"],
    ]);
    expect({ count, notes }).toEqual({ count: 3, notes: [] });
  });

  test("feet become metres, heights too", async () => {
    const layer = layerOf([["1", "", "393700.00", "1968500.00", "39.37"]], "2264");
    const [, row] = csvRows((await exported("csv", [layer], { system: "32119" })).text);
    // 3937 ft is 1200 m. The false eastings, 2,000,000 ft and 609,601.22 m, differ by 0.8 mm.
    expect(row.slice(1, 4)).toEqual(["120000.0000", "600000.0008", "12.0000"]);
  });

  test("a missing datum shift is reported once", async () => {
    const { notes } = await exported("kml", [layerOf([IN_4547], "2383"), layerOf([IN_4547], "2383")]);
    expect(notes).toEqual([{ code: "datumShiftUnknown", level: "warning", params: { datum: "Xian 1980" } }]);
  });

  test("a zone far from the site warns, and the next zone at its border does not", async () => {
    const layer = layerOf([["1", "", "30.6", "115.4", ""]], "4490");
    expect((await exported("csv", [layer], { system: "4524" })).codes).toEqual(["exportOutsideArea"]);
    expect((await exported("csv", [layer], { system: "4527" })).codes).toEqual([]);
  });

  test("KML says that it did not use the chosen system", async () => {
    expect((await exported("kml", [awkwardLayer()], { system: "4526" })).codes).toContain("exportAlwaysWgs84");
  });
});

describe.each([
  ["an unplaced layer", null],
  ["a local grid", localGrid("Plant", "metre")],
])("%s", (_, system) => {
  const layer = () => layerOf([["1", "", "30.500", "114.25", "3.0"]], system);

  test("exports in its own numbers", async () => {
    expect(csvRows((await exported("csv", [layer()])).text)[1]).toEqual(["1", "30.500", "114.25", "3.0", ""]);
    for (const format of ["cass", "xlsx", "dxf"]) expect((await exported(format, [layer()])).count).toBe(1);
  });

  test.each([
    ["as KML", () => exported("kml", [layer()])],
    ["as GeoJSON", () => exported("geojson", [layer()])],
    ["into a system", () => exported("csv", [layer()], { system: "4547" })],
    ["after a placed layer", () => exported("csv", [awkwardLayer(), layer()])],
    ["before a placed layer", () => exported("csv", [layer(), awkwardLayer()])],
  ])("is refused %s", async (_, run) => {
    const { code, params } = await run().catch((error) => error);
    expect(translate("en-US", `notes.${code}`, params)).toContain("coordinate system");
  });
});

describe("features that are left out are counted", () => {
  const stray = ["Stray", "", "3380000", "38500000", ""];

  test("a point that cannot be converted", async () => {
    const { count, note } = await exported("geojson", [layerOf([IN_4547, stray], "4547")]);
    expect(count).toBe(1);
    expect(note("exportPointsUnconverted")).toEqual({ layer: "Site", count: 1, examples: "Stray" });
  });

  test("which is kept in its own system", async () => {
    expect((await exported("csv", [layerOf([IN_4547, stray], "4547")])).count).toBe(2);
  });

  test("and refuses the export when it is the only one", async () => {
    await expect(exported("kml", [layerOf([stray], "4547")])).rejects.toMatchObject({ code: "exportNothingConverted" });
  });

  test("a line, without moving the points after it", async () => {
    const vertices = [1, 2].map((north) => ({ north, east: 0, height: null }));
    const table = tableOf([point(1, "Kerb", 0, 0, null, { shape: "line", vertices }), point(2, "P", 5, 6, 7)]);
    const { text, note } = await exported("cass", [{ ...layerOf([]), table }]);
    expect(text).toBe("P,,6.000,5.000,7.000\r\n");
    expect(note("exportShapesLeftOut")).toMatchObject({ count: 1, examples: "Kerb" });
  });
});

test.each([
  ["exportNoLayers", "csv", [], {}],
  ["exportUnknownFormat", "dwg", [awkwardLayer()], {}],
  ["exportNeedsGrid", "dxf", [layerOf([IN_4490], "4490")], {}],
  ["exportNeedsGrid", "cass", [awkwardLayer()], { system: "4326" }],
  ["exportUnknownEncoding", "csv", [awkwardLayer()], { layout: { encoding: "morse" } }],
  ["exportLayoutNeedsPair", "csv", [awkwardLayer()], { layout: { columns: ["name", "north"] } }],
  ["exportLayoutIsGeographic", "xlsx", [awkwardLayer()], { layout: { columns: ["latitude", "longitude"] } }],
])("%s is refused for %s before a byte is written", async (code, format, layers, options) => {
  const sink = { write: () => Promise.reject(new Error("wrote")) };
  await expect(exported(format, layers, { ...options, sink })).rejects.toMatchObject({ code });
});

describe.each(FORMATS)("%s", (format) => {
  test("streams small pieces one at a time, starting before the points are all read", async () => {
    const rows = Array.from({ length: 45_000 }, (_, i) => [
      `P${i}`,
      "GL",
      `${3380000 + i}.125`,
      `${500000 + i}.5`,
      "1",
    ]);
    const events = [];
    const sizes = [];
    let busy = false;
    async function write(bytes) {
      expect(busy).toBe(false);
      busy = true;
      sizes.push(bytes.length);
      await new Promise((resolve) => setImmediate(resolve));
      busy = false;
    }
    const onProgress = (fraction) => events.push({ fraction, bytes: sizes.reduce((sum, size) => sum + size, 0) });
    await exported(format, [layerOf(rows, "4547")], { sink: { write }, onProgress });
    expect(Math.max(...sizes)).toBeLessThan(200_000);
    expect(events.map(({ fraction }) => fraction)).toEqual([20 / 45, 40 / 45, 1]);
    expect(events[0].bytes / events[2].bytes).toBeCloseTo(20 / 45, 1);
  });

  test("fails when the sink does", async () => {
    const sink = { write: () => Promise.reject(new Error("disk full")) };
    await expect(exported(format, [awkwardLayer()], { sink })).rejects.toThrow("disk full");
  });

  test("has a whole text for each of its notes in every language", async () => {
    const odd = layerOf([["😀,\u0007".repeat(9000), "a/b", "3380000", "500000", "", "x"]], "2264", {
      attributes: ["code"],
    });
    const { notes } = await exported(format, [odd]);
    expect(notes.length).toBeGreaterThan(0);
    for (const language of ["en-US", "zh-CN", "ru-RU"]) {
      for (const { code, params } of notes)
        expect(translate(language, `notes.${code}`, params)).not.toMatch(/^notes\.|{{/);
    }
  });
});
