import { describe, expect, test } from "vitest";
import { TABLES } from "#core/geodesy/catalogue-data.ts";
import { systemOfRow } from "#core/geodesy/catalogue-tables.ts";
import { areaWidth, localGrid, WGS84 } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { statableCode, writeWkt } from "#core/geodesy/write-wkt.ts";

/** One system for each way of spelling a projection. */
const SPELLINGS = new Map(
  TABLES.systems.map((row) => [
    TABLES.projections[row[2]].replace(/\+(ellps|a|rf)=\S+/g, "").replace(/=(?!-?90 |[01] )-?[\d.]+/g, "") + row[3],
    row,
  ]),
);

describe.each(["ogc", "esri"] as const)("%s WKT", (dialect) => {
  test("of every kind of projection reads back as a system that puts a place at the same numbers", () => {
    const wrong = [...SPELLINGS.values()].flatMap((row) => {
      const system = systemOfRow(TABLES, row);
      const [west, south, , north] = system.area;
      const place = {
        east: wrapDegrees(west + 0.4 * areaWidth(system.area)),
        north: (south + north) / 2,
        height: null,
      };
      const [before, after] = [system, parseSystem(writeWkt(system, dialect))].map((to) =>
        createTransform(WGS84, to).point(place),
      );
      const miss = Math.hypot(before.east - after.east, before.north - after.north);
      return miss < (system.kind === "geographic" ? 1e-8 : 0.001) ? [] : `${system.epsg}: ${miss}`;
    });
    expect(wrong).toEqual([]);
  });

  test.each(["4547", "4490", "2383", "28407", "2263", "3857"])("of EPSG:%s reads back as that very system", (code) => {
    expect(parseSystem(writeWkt(parseSystem(code), dialect))).toEqual(parseSystem(code));
  });

  test("keeps a height datum, and a local grid's unit", () => {
    expect(parseSystem(writeWkt(parseSystem("32650+5773"), dialect)).height).toEqual(parseSystem("32650+5773").height);
    expect(parseSystem(writeWkt(localGrid("Plant", "foot"), dialect))).toEqual(localGrid("Plant", "foot"));
  });
});

test("a .prj has Esri's own names, as PROJ's database lists them", () => {
  expect(writeWkt(parseSystem("4547"), "esri")).toMatch(
    'PROJCS["CGCS2000_3_Degree_GK_CM_114E",GEOGCS["GCS_China_Geodetic_Coordinate_System_2000",DATUM["D_China_2000",SPHEROID["CGCS2000",6378137,298.257222101]]',
  );
});

test("a listed system with the user's own shift states the shift, and no code", () => {
  const listed = parseSystem("28407");
  const shift = { kind: "helmert" as const, values: [40, -100, -60], accuracy: null, name: null };
  const own = { ...listed, datum: { ...listed.datum, shift } };
  expect([statableCode(listed), statableCode(own)]).toEqual([28407, null]);
  expect(parseSystem(writeWkt(own, "esri")).datum).toMatchObject({
    name: "Pulkovo 1942",
    shift: { values: [40, -100, -60, 0, 0, 0, 0] },
  });
});
