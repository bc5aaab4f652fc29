import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exportSurface } from "#core/formats/export-surface.ts";
import { writeSectionDxf } from "#core/formats/reports/section-files.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { contoursOf } from "#core/survey/surface/contours.ts";
import { drape } from "#core/survey/surface/drape.ts";
import { surfaceFrom } from "#core/survey/surface/recipe.ts";
import { SectionLine } from "#core/survey/surface/section.ts";
import { encodeText } from "#server/platform/file-io.ts";
import { read } from "#tests/core/formats/gis/support.ts";
import { about, imported } from "#tests/core/formats/terrain/support.ts";
import { pixelOf } from "#tests/core/survey/bulk/support.ts";
import { featuresOf } from "#tests/core/survey/support.ts";
import { EAST, grid, line, NORTH, PYRAMID, tinOf } from "#tests/core/survey/surface/support.ts";
import { gdalFeatures, positionsOf, python, run, scratchPath } from "./support.ts";

async function written(extension, write) {
  const [path, chunks] = [scratchPath(extension), []];
  await write({ write: async (bytes) => void chunks.push(Buffer.from(bytes)) });
  writeFileSync(path, Buffer.concat(chunks));
  return path;
}
const surfaceFile = (format, tin, system, cell?) =>
  written(format === "dxf" ? "dxf" : "tif", (sink) =>
    exportSurface({ format, name: "S", tin, system: parseSystem(system), cell, sink, encodeText }),
  );

/** Where GDAL puts the middle of the first pixel, as longitude and latitude. */
const placeOf = (path) =>
  run("gdaltransform", ["-t_srs", "EPSG:4326", "-output_xy", path], "0.5 0.5").trim().split(" ").map(Number);

describe("our exports", () => {
  const SLOPE = tinOf([
    [0, 0, 20],
    [40, 0, 24],
    [0, 30, 21.5],
  ]);

  test.each([
    ["EPSG:4526", 0],
    ["EPSG:2229", 32e6],
    ["+proj=tmerc +lon_0=114.25 +x_0=500000 +y_0=-100 +datum=WGS84", 38e6],
    ["+proj=tmerc +lon_0=114.25 +x_0=150000 +datum=WGS84 +units=us-ft", 38e6],
    ["+proj=tmerc +lon_0=38.5 +x_0=500000 +ellps=krass +towgs84=20,-130,-70,0,0.3,0.7,-0.2", 38e6],
  ])("GDAL finds a GeoTIFF in %s at its place, with its heights and its gap", async (system, less) => {
    const path = await surfaceFile("geotiff", { ...SLOPE, east: SLOPE.east.map((east) => east - less) }, system, 2);
    const at = (x, y) => `${EAST - less + x} ${NORTH + y}`;
    const heights = run(
      "gdallocationinfo",
      ["-valonly", "-geoloc", path],
      [at(1, 1), at(21, 7), at(39, 29)].join("\n"),
    );
    expect(heights.trim().split("\n").map(Number)).toEqual(about([20.15, 22.45, -9999], 5));
    expect(JSON.parse(run("gdalinfo", ["-json", path])).bands[0].noDataValue).toBe(-9999);
    const place = run("gdaltransform", ["-s_srs", system, "-t_srs", "EPSG:4326", "-output_xy"], at(1, 29));
    expect(placeOf(path)).toEqual(about(place.trim().split(" ").map(Number), 8));
  });

  test("ezdxf reads a surface's faces", async () => {
    const { findings, entities } = python("audit-dxf.py", [await surfaceFile("dxf", tinOf(PYRAMID), "EPSG:4526")]);
    const cornersOf = (face) =>
      [...new Set([0, 1, 2, 3].map((nth) => face[`vtx${nth}`]).map(([x, y, z]) => `${x - EAST} ${y - NORTH} ${z}`))]
        .sort()
        .join();
    expect(findings).toEqual([]);
    expect(entities.map(cornersOf).sort()).toEqual([
      "0 0 10,0 20 10,10 10 16",
      "0 0 10,10 10 16,20 0 10",
      "0 20 10,10 10 16,20 20 10",
      "10 10 16,20 0 10,20 20 10",
    ]);
  });

  test("ezdxf reads a section as distance and height", async () => {
    const traces = [
      { name: "地面", colour: "#ff0000", shape: "line", places: drape(tinOf(PYRAMID), line([-5, 5], [25, 5])) },
      { name: "Cloud", colour: "#0000ff", shape: "dots", places: [{ along: 7.125, height: 11.5 }] },
    ];
    const { findings, entities } = python("audit-dxf.py", [
      await written("dxf", (sink) => writeSectionDxf(traces as never, "metre", sink)),
    ]);
    expect(findings).toEqual([]);
    expect(entities).toMatchObject([
      {
        layer: "地面",
        path: [
          [5, 10, 0],
          [10, 13, 0],
          [20, 13, 0],
          [25, 10, 0],
        ].map((each) => about(each, 4)),
      },
      { layer: "Cloud", location: [7.125, 11.5, 0] },
    ]);
  });
});

test("gdal_contour draws a cone's contours where we do", async () => {
  const path = await surfaceFile(
    "geotiff",
    tinOf(grid(60, 1, (x, y) => 20.3 - Math.hypot(x - 30, y - 30) / 4)),
    "EPSG:4526",
    1,
  );
  const ground = { name: "Cone", system: null, pack: await imported({ "cone.tif": readFileSync(path) }) };
  const { tin } = await surfaceFrom([ground], {}, { target: ground });
  const ours = featuresOf(contoursOf(tin, 1)).filter(({ shape }) => shape === "line");
  const drawn = scratchPath("gpkg");
  run("gdal_contour", ["-q", "-a", "level", "-fl", "13", "15", "17", "19", path, drawn]);
  const theirs = gdalFeatures(drawn);
  expect(theirs).toHaveLength(4);
  for (const contour of theirs) {
    const own = ours.filter(({ vertices }) => vertices[0].height === contour.properties.level);
    expect(own).toHaveLength(1);
    const course = new SectionLine(own[0].vertices);
    for (const [east, north] of positionsOf(contour)) expect(course.distanceTo({ east, north })).toBeLessThan(0.0001);
  }
});

describe("what GDAL writes", () => {
  function translated(name, options: string, ...more: string[]) {
    const path = scratchPath("tif");
    run("gdal_translate", [
      "-q",
      "--config",
      "GDAL_PAM_ENABLED",
      "NO",
      ...options.split(" "),
      ...more,
      `tests/fixtures/terrain/${name}`,
      path,
    ]);
    return path;
  }
  const readBack = (path) => imported({ "a.tif": readFileSync(path) });

  test.each([
    ["-co BIGTIFF=YES -co COMPRESS=ZSTD"],
    ["-co ENDIANNESS=BIG"],
    ["-co COMPRESS=LZW -co PREDICTOR=2"],
    ["-co COMPRESS=PACKBITS -ot Float64"],
    ["-co COMPRESS=LERC"],
    ["-of COG -co BLOCKSIZE=128"],
    ["-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co SPARSE_OK=YES"],
    ["-ot Int32 -scale 0 1 0 10000 -a_scale 0.0001 -co COMPRESS=LZW -co PREDICTOR=2"],
    ["-ot Int16 -scale 20 21 0 10000 -a_scale 0.0001 -a_offset 20"],
    ["-ot Int16 -scale 20 21 0 10000 -a_scale 0.0001 -a_offset 20 -a_srs EPSG:4547+5737"],
  ])("heights with %s", async (options) => {
    const raster = await readBack(translated("heights.tif", options));
    expect([await pixelOf(raster, 0, 31), await pixelOf(raster, 47, 0), await pixelOf(raster, 3, 3)]).toEqual([
      ...about([20.0375, 23.1625], 4),
      NaN,
    ]);
  });

  test.each([
    ["-co COMPRESS=JPEG -co JPEG_QUALITY=98"],
    ["-of COG -co COMPRESS=JPEG -co QUALITY=98"],
    ["-co INTERLEAVE=BAND -co COMPRESS=LZW -co PREDICTOR=2 -co BLOCKYSIZE=5"],
    ["-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co SPARSE_OK=YES -co COMPRESS=DEFLATE"],
  ])("a picture with %s", async (options) => {
    const raster = await readBack(translated("lzw-alpha.tif", options));
    expect([...(await pixelOf(raster, 8, 24)), (await pixelOf(raster, 3, 3))[3]]).toEqual(
      about([200, 40, 30, 255, 0], -0.8),
    );
  });

  test("LZW that fills its table many times gives the heights that no compression does", async () => {
    const [plain, packed] = await Promise.all(
      ["NONE", "LZW"].map((kind) =>
        readBack(translated("heights.tif", `-outsize 700 500 -r cubic -co BLOCKYSIZE=200 -co COMPRESS=${kind}`)),
      ),
    );
    const tilesOf = ({ manifest, read: readSpan }) =>
      Promise.all(
        manifest.levels[0].tiles.map(async (span) => span && Buffer.from(await readSpan(span)).toString("base64")),
      );
    expect(await tilesOf(packed)).toEqual(await tilesOf(plain));
  });

  test("heights that the decoder would get wrong are refused", async () => {
    const path = translated("heights.tif", "-ot Int32 -co ENDIANNESS=BIG -co COMPRESS=LZW -co PREDICTOR=2");
    expect((await read({ "a.tif": readFileSync(path) })).refusal).toBe("terrain.tiffByteOrder");
  });

  const SYSTEMS = [
    "EPSG:32650",
    "EPSG:2229",
    "+proj=utm +zone=50 +south +ellps=GRS80 +towgs84=10,20,30",
    "+proj=utm +zone=50 +datum=WGS84 +units=us-ft",
    "+proj=tmerc +lat_0=1 +lon_0=114.25 +k=0.9999 +x_0=500000 +y_0=-100 +datum=WGS84",
    "+proj=tmerc +lon_0=114 +x_0=150000 +datum=WGS84 +units=ft",
    "+proj=tmerc +lon_0=39 +x_0=500000 +ellps=krass +towgs84=23.57,-140.95,-79.8,0,0.35,0.79,-0.22",
    "+proj=lcc +lat_1=33 +lat_2=45 +lat_0=23 +lon_0=-96 +x_0=100 +y_0=200 +datum=WGS84",
    "+proj=lcc +lat_1=18 +lat_0=18 +lon_0=-77 +k_0=0.9998 +x_0=250000 +y_0=3000000 +datum=WGS84",
    "+proj=aea +lat_1=29.5 +lat_2=45.5 +lat_0=23 +lon_0=-96 +datum=WGS84",
    "+proj=sterea +lat_0=52 +lon_0=5 +k=0.9999 +x_0=500000 +y_0=3300000 +datum=WGS84",
  ];
  const RARE = [
    "+proj=tmerc +lon_0=114 +x_0=150000 +datum=WGS84 +units=link",
    "+proj=tmerc +lon_0=114 +x_0=150000 +datum=WGS84 +to_meter=0.5",
    "+proj=tmerc +lon_0=14 +x_0=500000 +ellps=WGS84 +towgs84=0,0,0 +pm=paris",
    "+proj=tmerc +lon_0=29 +datum=WGS84 +axis=wsu",
    "+proj=laea +lat_0=52 +lon_0=10 +datum=WGS84",
  ];
  test.each([...SYSTEMS, ...RARE])("a raster in %s lies where GDAL has it, or is asked about", async (definition) => {
    const path = translated("heights.tif", "-a_srs", definition);
    const { placement, questions } = await read({ "a.tif": readFileSync(path) });
    const own =
      placement &&
      createTransform(placement.system, WGS84).point({ east: 528_400.25, north: 3_375_615.75, height: null });
    const isAsked = RARE.includes(definition) && !own;
    expect(isAsked ? questions[0] : [own.east, own.north]).toEqual(
      isAsked ? "statedSystemUnreadable" : about(placeOf(path), 7),
    );
  });

  test.each(["EPSG:4269+6360", "EPSG:26915+8228", "EPSG:26915+6358"])("heights under %s", async (definition) => {
    const place = definition.includes("4269") ? " -a_ullr -93 45 -92.999 44.999" : "";
    const path = translated("heights.tif", `-a_srs ${definition}${place}`);
    const layer = await read({ "a.tif": readFileSync(path) });
    const height = layer.questions.length > 0 ? "asked" : await pixelOf(await readBack(path), 0, 31);
    // The last is a depth.
    expect(height).toEqual(definition.endsWith("6358") ? "asked" : expect.closeTo(20.0375 * 0.3048, 4));
  });
});
