import { describe, expect, it } from "vitest";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { COMPUTED } from "#core/survey/features.ts";
import { GRID, read } from "./support.ts";

const AT = "3375600.250,528400.125";
const onGrid = (headings, cells) => read(`Name,Northing,Easting,${headings}\nP1,${AT},${cells}\n`, { crs: GRID });
const inDegrees = (qualifier, options?, at = "55.7796,37.6382") =>
  read(`Name,Latitude${qualifier},Longitude${qualifier}\nP1,${at}\n`, options);

describe("a system in a heading", () => {
  it.each([
    [" (СК-42)", 4284],
    ["_SK95", 4200],
    [" ГСК-2011", 7683],
    [" (NAD27)", 4267],
    [" [NAD 83]", 4269],
    [" (NAD83(2011))", 6318],
    ["_etrs89", 4258],
    ["(CGCS2000)", 4490],
    ["（北京54坐标系）", 4214],
    [" (Xian 80)", 4610],
    [" (EPSG:4301)", 4301],
    [" (WGS84)", 4326],
  ])("%s is used", async (qualifier, epsg) => {
    const { review, questions, notes } = await inDegrees(qualifier);
    expect([review.placement, questions]).toMatchObject([{ origin: "file", system: { epsg } }, []]);
    expect(notes).not.toContain("wgs84Assumed");
  });

  it("puts degrees on the project's datum where PROJ does", async () => {
    const { review } = await read("Имя;Широта (СК-42);Долгота (СК-42)\n1;55,7796;37,6382\n", { project: "EPSG:28407" });
    const toGrid = createTransform(review.placement.system, parseSystem("EPSG:28407"));
    expect(toGrid.point({ north: 55.7796, east: 37.6382, height: null })).toMatchObject({
      north: expect.closeTo(6184971.7891, 3),
      east: expect.closeTo(7414552.1511, 3),
    });
  });

  it.each([
    ["(GCJ02)", "coordinatesObfuscated"],
    ["_bd09", "coordinatesObfuscated"],
    [" (Hartebeesthoek)", "headingNotUnderstood"],
    [" (grad)", "headingNotUnderstood"],
    [" (EPSG:99999)", "headingSystemDiffers"],
  ])("%s is asked about", async (qualifier, question) => {
    const { questions, notes } = await inDegrees(qualifier);
    expect(questions).toContain(question);
    expect(notes).not.toContain("wgs84Assumed");
  });

  it.each([
    [" (Beijing 54)", ["headingSystemDiffers"], 4547],
    [" (МСК-50)", ["headingNotUnderstood", "headingNotUnderstood"], 4547],
    [" site", ["headingNotUnderstood", "headingNotUnderstood"], 4547],
    [" (CGCS2000)", [], 4547],
    [" (EPSG:2383)", [], 2383],
  ])("%s over a grid is held against the project's", async (qualifier, asked, epsg) => {
    const text = `Name,Northing${qualifier},Easting${qualifier}\nP1,${AT}\n`;
    const { questions, review } = await read(text, { project: GRID });
    expect([questions, review.placement.system.epsg]).toEqual([asked, epsg]);
  });
});

it.each([
  [" (DMS)", "30.301551,114.180525", [30 + 30 / 60 + 15.51 / 3600, 114 + 18 / 60 + 5.25 / 3600]],
  [" (DMS)", "30°30′36″N,114°18′00″E", [30.51, 114.3]],
  [" (rad)", "0.532325,2.0", [30.499975829, 114.591559026]],
  ["_gon", "50.5,127.0", [45.45, 114.3]],
  [" (decimal degrees)", "30.7796,114.6382", [30.7796, 114.6382]],
])("reads angles headed %s", async (qualifier, at, expected) => {
  const { positions, questions } = await inDegrees(qualifier, {}, at);
  expect([positions[0], questions]).toEqual([[...expected.map((angle) => expect.closeTo(angle, 8)), null], []]);
});

it("takes a hemisphere that stands among other qualifiers", async () => {
  const { positions } = await read("P,Latitude (deg N NAD27),Longitude (deg W NAD27)\n1,35.7796,78.6382\n");
  expect(positions).toEqual([[35.7796, -78.6382, null]]);
});

describe("heights", () => {
  it.each([
    "Height (ellipsoidal),Height (NAVD88)",
    "Height_WGS84,Height",
    "Высота (эллипс.),Высота (БСВ-77)",
    "高程(大地高),高程(1985国家高程基准)",
    "Height (antenna),H",
    "Высота (антенны),H",
    "Height (roof),H",
    "设计高程,实测高程",
    "Design elevation,Z",
  ])("under %s are the second", async (headings) => {
    const { positions, questions } = await onGrid(headings, "1.800,21.500");
    expect([positions[0][2], questions]).toEqual([21.5, []]);
  });

  it.each(["Z (depth)", "H(水深)", "Z_depth", "H (глубина)"])("are not taken from %s", async (heading) => {
    const { positions, features, notes } = await onGrid(heading, "4.25");
    expect([positions[0][2], features[0].attributes]).toEqual([null, { [heading]: "4.25" }]);
    expect(notes).toContain("noHeightColumn");
  });

  it("are asked about under a qualifier that is not known", async () => {
    expect((await onGrid("Elevation (fathoms)", "4.25")).questions).toEqual(["headingNotUnderstood"]);
  });

  it.each([
    ["高程(cm)", "2151", 21.51],
    ["高程(毫米)", "21501", 21.501],
    ["Elevation (mm)", "121501", 121.501],
    ["Elevation (ft)", "100.0", 30.48],
    ["Elevation_ftUS", "3937", 1200],
  ])("under %s are converted, and kept as written", async (heading, written, height) => {
    const { features, questions, notes } = await onGrid(heading, written);
    expect(features[0]).toMatchObject({
      attributes: { [heading]: written },
      vertices: [{ height: expect.closeTo(height, 9), decimals: [3, 3, COMPUTED] }],
    });
    expect([questions, notes.includes("heightsConverted")]).toEqual([[], true]);
  });

  it.each([{ project: "EPSG:2264" }, { crs: null }])("in metres follow a grid in feet, with %j", async (options) => {
    const text = "P,Northing (ftUS),Easting (ftUS),Elevation (m)\n1,738000.25,2107000.125,1200.000\n";
    const { positions, questions } = await read(text, options);
    expect([positions, questions]).toEqual([[[738000.25, 2107000.125, expect.closeTo(3937, 9)]], []]);
  });

  it("with no unit, under degrees, are asked about in a project in feet", async () => {
    const textWith = (heading) => `Name,Latitude,Longitude,${heading}\n1,35.7796,-78.6382,100.0\n`;
    const options = { project: "EPSG:2264" };
    const { questions, review } = await read(textWith("Elevation"), options);
    const [{ settings, system }] = review.fixes;
    expect([questions, system.unit]).toEqual([["heightUnitUnknown"], "us-foot"]);
    const mended = await read(textWith("Elevation"), { ...options, settings, crs: system });
    expect([mended.positions[0][2], mended.questions]).toEqual([100, []]);
    for (const heading of ["Elevation (m)", "Elevation (ft)", "Note"])
      expect((await read(textWith(heading), options)).questions).toEqual([]);
  });
});

it("reads a grid in millimetres into metres", async () => {
  const { positions } = await read("P,Northing (mm),Easting (mm)\n1,3375600250,528400125\n", { crs: GRID });
  expect(positions).toEqual([[3375600.25, 528400.125, null]]);
});

it.each([
  ["Code,Northing,Easting,Elevation,Name,Note", ["A"]],
  ["Name,Northing,Easting,Elevation,Note,Code", ["A"]],
  ["Name,Northing,Easting,Elevation (mm),Code,Note", ["A"]],
  ["Name,Northing (Xian 80),Easting (Xian 80),Elevation,Code,Note", ["A"]],
  ["Point,North,East,Z,Description,NOTE", ["A", "B"]],
])("under a later header %s keeps %j", async (later, names) => {
  const text = `Name,Northing,Easting,Elevation,Code,Note\nA,${AT},1.5,x,y\n${later}\nB,${AT},1.5,x,y\n`;
  expect((await read(text, { crs: GRID })).names).toEqual(names);
});

it.each([
  [`1,101,${AT},21.500,A`, "a.csv", { names: ["101"], codes: ["A"], questions: ["nameAndCodeGuessed"] }],
  [`P1,${AT},1.800,21.500`, "a.csv", { questions: ["heightGuessed"] }],
  [`P1,${AT},TREE,21.500`, "a.csv", { questions: ["heightNotFound"] }],
  [`P1,${AT},21.500,TREE,0.012`, "a.csv", { codes: ["TREE"], questions: [] }],
  ["P1,1.5,528400.125,3375600.250,21.500", "a.dat", { names: ["P1"], codes: ["1.5"], questions: [] }],
])("says what it guessed in %s", async (row, name, expected) => {
  expect(await read(`${row}\n`, { crs: GRID, name })).toMatchObject(expected);
});

it.each(["单位：mm", "施工单位：环城10公里项目部"])(
  "takes a small or large unit only from a title that says no more: %s",
  async (title) => {
    const cells = title.endsWith("mm") ? "3375600250,528400125" : AT;
    const { positions } = await read(`${title}\n点名,北坐标,东坐标\n1,${cells}\n`, { crs: GRID });
    expect(positions).toEqual([[3375600.25, 528400.125, null]]);
  },
);
