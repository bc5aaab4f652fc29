import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { reviewImport } from "#core/formats/import-files.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { GRID, HEADER, lines, PNEZD, POSITIONS, read, requestOf, SITE } from "./support.ts";

const fieldFile = (name) => readFileSync(`tests/fixtures/field-files/${name}`);
const PENZD = lines(({ p, n, e, z, d }) => `${p},${e},${n},${z},${d}`);
const withPrefix = (text) => text.replaceAll(",528", ",38528");
const IN_PROJECT = { project: GRID, footprint: SITE };
const WUHAN = [114.29583788, 30.50019217];
const BOSTON = [-71.060329458, 42.358575326];
const near = (place, digits = 7) => place.map((degrees) => expect.closeTo(degrees, digits));

describe("a file with no system", () => {
  it.each([
    ["a national grid", PNEZD, {}],
    ["small numbers", "1,10.123,20.456,1.0\n2,15.123,25.456,1.1\n", {}],
    ["small numbers in a project of degrees", "1,10.123,20.456,1.0\n", { project: "EPSG:4326" }],
    ["small numbers headed as a grid", `${HEADER}1,10.123,20.456,1.0,A\n`, { crs: "EPSG:4326" }],
  ])("is not taken for degrees: %s", async (_, text, options) => {
    const { review, questions, fixes } = await read(text, options);
    expect([review.coordinates, review.placement, questions[0], fixes]).toEqual(["grid", null, "systemNeeded", []]);
  });

  it("takes the project's", async () => {
    const { review, questions, fixes } = await read(PNEZD, IN_PROJECT);
    expect([review.placement.origin, review.sample[0], questions, fixes]).toEqual(["project", near(WUHAN), [], []]);
  });

  it("stays unplaced, unasked, when the user says so", async () => {
    expect(await read(HEADER + PNEZD, { ...IN_PROJECT, crs: null })).toMatchObject({
      review: { placement: null },
      questions: [],
    });
  });

  it("is read with X as north under Russian headings, and asks only for the system", async () => {
    const review = await reviewImport(requestOf(fieldFile("russian.csv")));
    expect(review).toMatchObject({
      settings: { encoding: "windows-1251", delimiter: ";", decimalMark: "," },
      head: { header: ["Имя", "X", "Y", "H", "Код"] },
      bounds: [2200000.125, 470000.25, 2200168.92, 470201.04],
      questions: [{ code: "systemNeeded" }],
    });
  });
});

describe("the order of the axes", () => {
  it.each([
    ["north first", PNEZD],
    ["east first", PENZD],
    ["X as north", `Name,X,Y,Z,Code\n${PNEZD}`],
    ["X as east", `Name,X,Y,Z,Code\n${PENZD}`],
    ["X as east under Chinese headings", `点名,X,Y,Z,编码\n${PENZD}`],
  ])("is settled by the system's area: %s", async (_, text) => {
    expect(await read(text, { crs: GRID })).toMatchObject({ positions: POSITIONS, questions: [] });
  });

  it("does not take the larger number for north", async () => {
    expect((await read("1,540000.5,1450000.5,700.5,A\n", { crs: "EPSG:2264" })).positions).toEqual([
      [540000.5, 1450000.5, 700.5],
    ]);
  });

  // On UTM zone 31's meridian, 500 km north is 4.52° and 600 km is 5.43°.
  const EITHER_WAY = "1,500000.5,600000.5,5.5\n";

  it.each(["", "Name,X,Y,H\n"])("is asked for when both lie in the area, under the header %j", async (header) => {
    expect((await read(header + EITHER_WAY, { crs: "EPSG:32631" })).questions).toEqual(["axisOrderUnknown"]);
  });

  it("is settled by the project when both lie in the area", async () => {
    expect(await read(EITHER_WAY, { crs: "EPSG:32631", footprint: [2.99, 5.42, 3.01, 5.44] })).toMatchObject({
      positions: [[600000.5, 500000.5, 5.5]],
      questions: [],
    });
  });
});

describe("a fix", () => {
  const degrees = "X,Y\n" + lines(({ b, l }) => `${l},${b}`);

  it.each([
    ["fixSwapToProject", HEADER + PENZD, IN_PROJECT],
    ["fixSwapToArea", HEADER + PENZD, { crs: GRID }],
    ["fixZoneToProject", HEADER + withPrefix(PNEZD), IN_PROJECT],
    ["fixZoneToArea", PNEZD, { crs: "EPSG:4526" }],
    ["fixSwapAndSystemToProject", HEADER + withPrefix(PENZD), IN_PROJECT],
    ["fixDegreesToProject", degrees, IN_PROJECT],
    ["suggestDegrees", degrees, {}],
    ["suggestZone", withPrefix(PNEZD), {}],
  ])("%s is the only one offered, and puts the points right", async (fix, text, options) => {
    const { review, fixes, questions } = await read(text, options);
    expect(fixes).toEqual([fix]);
    expect(questions).not.toEqual([]);
    const [{ settings, system }] = review.fixes;
    const mended = await read(text, { ...options, settings, crs: system });
    expect([mended.review.sample[0], mended.questions]).toEqual([near(WUHAN), []]);
  });

  it("is not made up for points that are simply elsewhere", async () => {
    expect(await read(HEADER + PNEZD, { project: GRID, footprint: [114, 39, 114.1, 39.1] })).toMatchObject({
      questions: ["landsFarFromProject"],
      fixes: [],
    });
  });

  it("measures to the nearest layer, so the country between two is not the project", async () => {
    const [north, south] = [
      [114, 39, 114.1, 39.1],
      [114.5, 23, 114.6, 23.1],
    ];
    const between = await read(HEADER + PNEZD, { project: GRID, footprint: north, elsewhere: south });
    // 7.4 degrees of latitude to the southern layer, at 110.8 km each.
    expect(between.review.questions).toMatchObject([{ code: "landsFarFromProject", params: { kilometres: 820 } }]);
    expect((await read(HEADER + PNEZD, { project: GRID, footprint: north, elsewhere: SITE })).questions).toEqual([]);
  });

  it("offers both feet for feet that were read as metres", async () => {
    const { review } = await read(fieldFile("us-feet.csv"), { crs: "EPSG:26986" });
    expect(review.fixes.map(({ system }) => system.unit)).toEqual(["foot", "us-foot"]);
  });
});

describe("units", () => {
  const BOTH = `Name,Easting,Northing,Elevation,Longitude,Latitude
P1,775000.125,2956000.250,21.5,-71.060329458,42.358575326
P9,775090.149,2956083.986,22.596,-71.059994787,42.358803825`;

  it.each([
    ["a heading", "P,Northing (ift),Easting (ift)\n1,2956000.250,775000.125\n", "foot"],
    ["a title", "Units: International Feet\nP,Northing,Easting\n1,2956000.250,775000.125\n", "foot"],
    ["the cells", "P,Northing,Easting\n1,2956000.250 m,775000.125 m\n", "metre"],
  ])("in %s that contradict the system are asked about", async (_, text, unit) => {
    const { questions, review } = await read(text, { crs: "EPSG:2249" });
    expect([questions, review.fixes.map(({ system }) => system.unit)]).toEqual([["gridUnitDiffers"], [unit]]);
  });

  it("are found to be the other foot by the file's own degrees", async () => {
    const { review, fixes } = await read(BOTH, { crs: withUnit(parseSystem("EPSG:2249"), "foot") });
    expect(fixes).toEqual(["suggestOtherFoot"]);
    const mended = await read(BOTH, { crs: review.fixes[0].system });
    expect([mended.review.sample[0], mended.questions]).toEqual([near(BOSTON), []]);
  });

  it("of heights follow a grid in feet, even where only the degrees are used", async () => {
    const { review } = await read(BOTH);
    expect([review.coordinates, review.placement.system.unit]).toEqual(["geographic", "foot"]);
  });
});

it.each([
  ["columnsGuessed", "点号,X,Y,点号,X,Y\n" + lines(({ p, n, e }) => `${p},${n},${e},Q,${n},${e}`), { crs: GRID }],
  ["columnsGuessed", lines(({ p, n, e, z }) => `${p},${n},${e},${z},${n},${e}`), { crs: GRID }],
  ["columnsGuessed", "1,5000,25,4000,75,100,5\n2,5010,35,4020,15,100,7\n3,5020,45,4030,85,100,9\n"],
  ["headerWidthDiffers", "name,lat,lon\nA,47,12,8,56\nB,47,13,8,57\n"],
  ["decimalMarkUnknown", "P\tN\tE\n1\t5,000\t4,000\n2\t5,120\t4,310\n"],
  ["heightsImplausible", "Name,X,Y,Z\nA,-2263000.123,5013000.456,3218000.789\n", { crs: "EPSG:3857" }],
  [
    "gridDisagreesWithDegrees",
    "P,N,E,Lat,Lon\n" + lines(({ p, n, e, b, l }) => `${p},${n},${e},${b},${l}`),
    { crs: "EPSG:4548" },
  ],
])("asks %s", async (question, text, options) => {
  expect((await read(text, options)).questions).toContain(question);
});

it("takes the kind of height from its heading, and warns when the project's is another", async () => {
  const request = requestOf(`Name,Northing,Easting,Ellipsoidal height,Code\n${PNEZD}`, IN_PROJECT);
  request.project.system = { ...request.project.system, height: { kind: "orthometric", datum: "1985" } };
  const { placement, report } = await reviewImport(request);
  expect(placement.system.height).toEqual({ kind: "ellipsoidal", datum: null });
  expect(report.notes.map(({ code }) => code)).toContain("heightKindsDiffer");
});

it("offers the project's own foot first", async () => {
  const project = { project: "EPSG:2249", footprint: [...BOSTON, ...BOSTON] };
  const inMetres = withUnit(parseSystem("EPSG:2249"), "metre");
  const { review } = await read(fieldFile("us-feet.csv"), { ...project, crs: inMetres });
  expect(review.fixes.map(({ system }) => system.unit)).toEqual(["us-foot", "foot"]);
});
