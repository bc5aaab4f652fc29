import { describe, expect, test } from "vitest";
import { TABLES } from "#core/geodesy/catalogue-data.ts";
import { systemOfRow } from "#core/geodesy/catalogue-tables.ts";
import { definitionOf } from "#core/geodesy/definition.ts";
import { areaWidth } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import { writeWkt } from "#core/geodesy/write-wkt.ts";
import { shapeLayer } from "#tests/core/formats/write/shapes.ts";
import { exportedFile, gdalFeatures, positionsOf, projected, python, run } from "./support.ts";

/** EVERY_SYSTEM=1 takes the whole catalogue. Else each way of spelling a projection, and every twentieth system. */
function sample() {
  const spellings = new Set<string>();
  return TABLES.systems.filter((row, i) => {
    const spelling =
      TABLES.projections[row[2]].replace(/\+(ellps|a|rf)=\S+/g, "").replace(/=(?!-?90 |[01] )-?[\d.]+/g, "") + row[3];
    return spellings.size < spellings.add(spelling).size || i % 20 === 0 || process.env.EVERY_SYSTEM;
  });
}

test.each(["ogc", "esri"] as const)(
  "PROJ places a point by our %s WKT within a millimetre of the catalogue",
  (dialect) => {
    const systems = sample().map((row) => systemOfRow(TABLES, row));
    const cases = systems.map((system) => {
      const [west, south, , north] = system.area;
      const at = [wrapDegrees(west + 0.4 * areaWidth(system.area)), south + 0.6 * (north - south)];
      return { wkt: writeWkt(system, dialect), reference: definitionOf(system), at };
    });
    const misses = python("compare-systems.py", [], JSON.stringify(cases));
    const wrong = misses.flatMap((miss, i) =>
      miss < 0.001 || miss === "unknown to PROJ" ? [] : `${systems[i].epsg}: ${miss}`,
    );
    expect(wrong).toEqual([]);
    expect(misses.filter((miss) => miss < 0.001).length).toBeGreaterThan(400);
  },
  600_000,
);

const MSK =
  "+proj=tmerc +lat_0=0 +lon_0=38.48333333333 +k=1 +x_0=2250000 +y_0=-5712900.566 +ellps=krass +towgs84=23.57,-140.95,-79.8,0,0.35,0.79,-0.22 +units=m";
const RAISED = "+proj=tmerc +lon_0=114.3 +x_0=500000 +a=6378937 +rf=298.257222101 +units=m";
const OWN_SHIFT = "+proj=tmerc +lon_0=39 +x_0=7500000 +ellps=krass +towgs84=40,-100,-60 +units=m";
const pulkovo = parseSystem("28407");

describe.each(["shapefile", "geopackage", "flatgeobuf", "geojson"])("%s", (format) => {
  const fileIn = (system, origin) =>
    exportedFile(format, [shapeLayer([{ shape: "point", at: [[0, 0]] }], { system, origin })], { legacyCrs: true });

  test.each([4547, 4490, 2383, 28407, 2263, 32650, 3857, 27700, 4284])(
    "GDAL names the system EPSG:%i",
    async (code) => {
      const summary = run("ogrinfo", ["-ro", "-so", "-al", await fileIn(`${code}`, [50, 50])]);
      expect(summary).toContain(`ID["EPSG",${code}]]\nData axis`);
    },
  );

  test.each([
    ["a regional grid with its shift", MSK, MSK, [37.6, 55.7]],
    ["a raised ellipsoid", RAISED, RAISED, [114.4, 30.5]],
    [
      "a listed grid with the user's own shift",
      { ...pulkovo, datum: { ...pulkovo.datum, shift: parseSystem(OWN_SHIFT).datum.shift } },
      OWN_SHIFT,
      [38, 55],
    ],
    ["a grid that counts west and south", "2048", "EPSG:2048", [18.5, -33.9]],
    ["Krovak's, which has its southing first", "5513", definitionOf(parseSystem("5513")), [15, 50]],
  ])("GDAL finds the place on Earth in %s", async (_, system, reference, place) => {
    const [origin] = projected("EPSG:4326", reference, [place]);
    const [feature] = gdalFeatures(await fileIn(system, origin), ["-t_srs", "EPSG:4326"]);
    expect(positionsOf(feature)).toEqual([place.map((degrees) => expect.closeTo(degrees, 7))]);
  });
});
