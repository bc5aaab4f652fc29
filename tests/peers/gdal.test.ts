import { describe, expect, test } from "vitest";
import { FORMATS } from "#core/formats/registry.ts";
import { AREA, EAST, everyShape, LINE, NORTH, POINT, shapeLayer, TEXT } from "#tests/core/formats/write/shapes.ts";
import { layerOf } from "#tests/core/formats/write/support.ts";
import { exportedFile, gdalFeatures, positionsOf, projected, run } from "./support.ts";

/** CASS and LandXML are no formats of GDAL's. */
const WRITTEN = FORMATS.filter(({ loadWriter, holds }) => loadWriter && holds !== "points" && holds !== "models");
const OPTIONS = {
  xlsx: ["--config", "OGR_XLSX_HEADERS", "FORCE"],
  gpx: ["--config", "GPX_ELE_AS_25D", "YES"],
};

const stored = [...POINT.at, ...LINE.at, ...AREA.at, TEXT.at[0], [-50, 100, 7], [50, 100, 7]].map(
  ([east, north, height]) => [EAST + east, NORTH + north, height],
);
const wktPositions = (wkt) =>
  wkt.match(/-?[\d.]+ -?[\d.]+ -?[\d.]+/g).map((position) => position.split(" ").map(Number));

describe.each(WRITTEN.map((format) => [format.id, format]))("%s", (id, { systems }) => {
  const read = async (layers, options?) =>
    gdalFeatures(
      await exportedFile(id, layers, options),
      OPTIONS[id],
      id === "gpx" ? ["waypoints", "tracks"] : undefined,
    );

  test("GDAL finds every vertex where PROJ puts it, with its height, and the Chinese and Russian text", async () => {
    const [target, tolerance] = systems === "wgs84" ? ["EPSG:4326", 1e-9] : ["EPSG:4548", 1e-4];
    const features = await read([everyShape()], systems === "wgs84" ? {} : { system: target, plot: { scale: 500 } });
    const found = features.flatMap((feature) =>
      feature.geometry
        ? feature.geometry.geometries
          ? []
          : positionsOf(feature)
        : wktPositions(feature.properties.WKT),
    );
    const missing = projected("EPSG:4547", target, stored).filter(
      ([east, north], i) =>
        !found.some(
          ([x, y, z]) => Math.abs(x - east) < tolerance && Math.abs(y - north) < tolerance && z === stored[i][2],
        ),
    );
    expect(missing).toEqual([]);
    const texts = features.flatMap(({ properties }) => Object.values(properties));
    expect(texts).toEqual(
      expect.arrayContaining([
        "控制点1",
        "Репер",
        "Бордюр",
        "地块",
        "河 Река",
        ...(id === "dxf" ? ["宗地"] : ["道路 & <Дорога>"]),
      ]),
    );
  });
});

describe.each(["shapefile", "geopackage", "flatgeobuf", "geojson", "kml", "kmz"])("%s", (id) => {
  test("GDAL sees the hole, both parts and the columns' types", async () => {
    const features = gdalFeatures(await exportedFile(id, [everyShape()]));
    const named = (name) => features.find(({ properties }) => (properties.name ?? properties.Name) === name);
    expect(named("地块").geometry.coordinates.map((rings) => rings.length)).toEqual([2, 1]);
    expect(named("控制点1").properties).toMatchObject({
      depth: 1.25,
      count: 7,
      seen: expect.stringMatching(/^2024.02.29/),
    });
    expect(named("Бордюр").properties.count ?? null).toBeNull();
  });

  test("GDAL opens an empty layer", async () => {
    expect(gdalFeatures(await exportedFile(id, [shapeLayer([])]))).toEqual([]);
  });
});

test.each(["kml", "kmz"])("GDAL reads the description and the Russian and Chinese columns of a %s", async (id) => {
  const attributes = ["description", "Материал", "备注"];
  const layer = layerOf([["A", "", "30", "114", "", "<b>Люк</b> & co", "чугун", "井"]], "4326", { attributes });
  const [{ properties }] = gdalFeatures(await exportedFile(id, [layer]));
  expect(properties).toMatchObject({ description: "<b>Люк</b> & co", Материал: "чугун", 备注: "井" });
});

test.each(["1.2e-12", "1.234567e-12", "0.000000000000000000012"])("a Shapefile keeps %s", async (value) => {
  const layer = layerOf([["A", "", "30", "114", "", value]], "4326", { attributes: ["v"] });
  layer.table.attributes[0].type = "number";
  const listing = run("ogrinfo", ["-ro", "-al", "-q", await exportedFile("shapefile", [layer])]);
  expect(Number(/v \(\w+\) = (.*)/.exec(listing)[1])).toBe(Number(value));
});

test.each([1, 16, 17, 5000])("FlatGeobuf's index of %i points answers a window as a scan does", async (count) => {
  const spots = Array.from({ length: count }, (_, i) => [(i * 7919) % 1000, (i * 104_729) % 997]);
  const path = await exportedFile("flatgeobuf", [
    shapeLayer(spots.map((spot, i) => ({ shape: "point", name: `${i}`, at: [spot] }))),
  ]);
  const window = [EAST - 0.5, NORTH - 0.5, EAST + 400.5, NORTH + 600.5].map(String);
  const found = gdalFeatures(path, ["-spat", ...window]).map(({ properties }) => Number(properties.name));
  expect(found.sort((a, b) => a - b)).toEqual(
    spots.flatMap(([east, north], i) => (east <= 400 && north <= 600 ? i : [])),
  );
});

test.each(["shapefile", "geopackage", "flatgeobuf"])(
  "in %s a missing height is not 0, and several points stay one feature",
  async (id) => {
    const points = [
      [[1, 1, 5]],
      [[2, 2]],
      [
        [3, 3, 1],
        [4, 4, 2],
      ],
    ].map((at) => ({ shape: "point", at }));
    const listing = run("ogrinfo", [
      "-ro",
      "-al",
      "-q",
      await exportedFile(id, [shapeLayer(points, { origin: [0, 0] })]),
    ]);
    const geometries = listing.match(/POINT.*/g).map((wkt) =>
      wkt
        .replace(/^POINT|[(),Z]|nan/gi, " ")
        .replace(/ +/g, " ")
        .trim(),
    );
    expect(geometries.sort()).toEqual(["1 1 5", "2 2", "3 3 1 4 4 2"]);
  },
);
