import { describe, expect, it } from "vitest";
import { exported } from "#tests/core/formats/write/support.ts";
import { read } from "./support.ts";

const LINE = '"LINESTRING (1 2,3 4)"';
const csv = (text, options?) => read({ "a.csv": text }, options);
const paths = ({ features }) => features.map(({ path }) => path);
const OWN = "Name,Northing,Easting,Elevation,Code,WKT\n";

describe("units in the headings", () => {
  const inUnit = (unit) =>
    `Name,Northing (${unit}),Easting (${unit}),Elevation (${unit}),Code,WKT\n` +
    'A,680000,7650000,100,,POINT Z (7650000 680000 100)\nB,,,,,"LINESTRING (7650000 680000,7650010 680010)"\n';

  it.each([
    ["ftUS", "2913", ["us-foot"]],
    ["ft", "2838", ["foot", "us-foot"]],
    ["m", "2913", ["metre"]],
  ])("asks when (%s) is not the unit of EPSG:%s", async (unit, crs, offered) => {
    const { questions, review } = await csv(inUnit(unit), { crs });
    expect(questions).toContain("gridUnitDiffers");
    const suggested = review.fixes.filter(({ note }) => note.code === "suggestUnit");
    expect(suggested.map(({ system }) => system.unit)).toEqual(offered);
  });

  it("asks nothing in the same unit, and keeps it through a conversion with no system", async () => {
    expect((await csv(inUnit("ft"), { crs: "2913" })).questions).toEqual([]);
    const { text } = await exported("csv", [{ ...(await csv(inUnit("ftUS"))), system: null }]);
    expect(text).toContain("Name,Northing (ftUS),Easting (ftUS),Elevation (ftUS),Code,WKT");
  });

  it("converts heights in feet beside degrees that are given metres", async () => {
    const text = `Name,Latitude,Longitude,Elevation (ft),Code,WKT\nA,2,1,100,,POINT Z (1 2 100)\nB,,,,,${LINE}\n`;
    expect(paths(await csv(text, { crs: "4326" }))[0]).toBe("1 2 30.48");
  });

  it("takes nothing from columns in another system", async () => {
    const text = `WKT,Northing (ftUS),Easting (ftUS)\nPOINT (525000 5040000),680000,7650000\n,680000,7650000\n"LINESTRING (525000 5040000,525001 5040001)",,\n`;
    const { questions, notes } = await csv(text, { crs: "26910" });
    expect([questions, notes]).toMatchObject([[], { noGeometry: { count: 1 }, wktColumnsDisagree: { count: 1 } }]);
  });
});

describe("columns of coordinates", () => {
  it("fill in an empty geometry and a missing Z", async () => {
    const result = await csv(`${OWN}A,20,10,5.5,,\nB,40,30,6.5,,POINT (30 40)\nC,,,7,,${LINE}\nD,,,,,${LINE}\n`);
    expect(paths(result)).toEqual(["10 20 5.5", "30 40 6.5", "1 2 7, 3 4 7", "1 2, 3 4"]);
    expect(result.notes).toMatchObject({ wktFromColumns: { count: 1 }, wktHeightFromColumn: { count: 2 } });
  });

  it.each(["40.5,30,6", "40,30,6.25"])("are kept, under a warning, where %s is not the point", async (cells) => {
    const { features, review } = await csv(`${OWN}A,${cells},,POINT Z (30 40 6)\nB,,,,,${LINE}\n`);
    expect([features[0].path, Object.values(features[0].attributes).join()]).toEqual(["30 40 6", cells]);
    expect(review.report.notes).toMatchObject([{ code: "wktColumnsDisagree", level: "warning", line: 2 }]);
  });

  it("are dropped where they only repeat the geometry", async () => {
    const { types, notes } = await csv(`${OWN}A,40.12,30,6,,POINT Z (30 40.1234 6)\nB,,,,,${LINE}\n`);
    expect([types, notes]).toEqual([{}, {}]);
  });

  it.each(["X;Y", "Y;X"])("follow the geometries in the order of %s", async (pair) => {
    const text = `${pair};WKT\n3375600,5;528400,5;\n;;LINESTRING (528400 3375600,528410 3375610)\n`;
    expect(paths(await csv(text))[0]).toBe("528400.5 3375600.5");
  });

  it("do not lift an area to a building's height", async () => {
    expect(paths(await csv('X,Y,height,WKT\n1,1,12,"POLYGON ((0 0,2 0,2 2,0 0))"\n'))).toEqual(["0 0, 2 0, 2 2, 0 0"]);
  });
});

describe("layout", () => {
  it.each([
    `WKT,name\r\n${LINE},A\n${LINE},B\r`,
    `Site survey\n\nWKT,name\n${LINE},A\n,\n${LINE},B\n`,
    `sep=,\r\nWKT,name\r\n${LINE},A\r\n${LINE},B\r\n`,
    `name, geometry\n A , ${LINE}\nB, ${LINE}\n`,
    `geom;name\n${LINE};A\ngeom;name\n${LINE};B`,
    `name\tthe_geom\nA\tLINESTRING(1 2,3 4)\nB\t"LINESTRING(1 2,\n3 4)"`,
  ])("reads both rows of %j", async (text) => {
    const { features, review } = await csv(text);
    expect(features).toMatchObject(["A", "B"].map((name) => ({ name, path: "1 2, 3 4" })));
    expect(review.report.skipped).toBe(0);
  });

  it("reads a geometry longer than any line of points, and a description of many lines", async () => {
    const vertices = Array.from({ length: 40_000 }, (_, at) => `${at} ${at}`);
    const note = Array.from({ length: 200 }, () => "1.5,2.5").join("\n");
    const { features } = await csv(`geom,note\n"LINESTRING (${vertices.join()})","${note}"\n${LINE},\n`);
    expect([features.length, features[0].vertices.length, features[0].attributes]).toEqual([2, 40_000, { note }]);
  });

  it("loses no other row to a stray quote", async () => {
    expect(paths(await csv('WKT,name\nPOINT (1 2),"A\nPOINT (3 4),B\n'))).toEqual(["1 2", "3 4"]);
  });

  it("leaves a table alone whose column of that name holds no geometries", async () => {
    const { review } = await csv("Name,Northing,Easting,geometry,note\nA,20.5,10.5,point,see POLYGON (4)\n");
    expect(review.head).not.toBeNull();
  });
});

it("gives each SRID a layer in its system, and counts measures", async () => {
  const { layers, notes } = await csv("geom\nSRID=4326;POINTM(114.3 30.5 9)\nSRID=4547;POINT(528400 3375600 21 9)\n");
  expect(layers.map((layer) => [layer.epsg, ...paths(layer)])).toEqual([
    [4326, "114.3 30.5"],
    [4547, "528400 3375600 21"],
  ]);
  expect(notes.measuresLeftOut).toEqual({ count: 2 });
});
