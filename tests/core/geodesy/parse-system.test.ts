import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { definitionOf } from "#core/geodesy/definition.ts";
import { localGrid } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { refusalOf, vectors } from "./support.ts";

const textsOf = (code) => vectors("spellings").cases.find((each) => each.code === code).texts;
const { WKT1_ESRI: ESRI, WKT1_GDAL: GDAL } = textsOf(4526);
const CAROLINA = textsOf(2264);
const TM = "+proj=tmerc +lon_0=114 +x_0=500000 +ellps=GRS80";
const MAPINFO = 'CoordSys Earth Projection 8, 1001, "m", 39, 0, 1, 7500000, 0';
const navd88 = (unit, direction = 1) =>
  `VERTCS["NAVD_1988",VDATUM["North_American_Vertical_Datum_1988"],PARAMETER["Direction",${direction}],UNIT[${unit}]]`;
const US_FOOT = '"Foot_US",0.3048006096012192';

test.each([
  "4526",
  " epsg:4526\n",
  "EPSG：4526",
  "EPSG 4526",
  "urn:ogc:def:crs:EPSG::4526",
  "http://www.opengis.net/def/crs/EPSG/0/4526",
  "+init=epsg:4526",
  `\ufeff${ESRI.replaceAll(",", ",\r\n  ")}\r\n\0`,
  ESRI.toLowerCase(),
  ESRI.replace(/^PROJCS\["[^"]*"/, 'PROJCS["我的坐标系"'),
])("%j is EPSG:4526", (text) => {
  expect(parseSystem(text).epsg).toBe(4526);
});

test("edited numbers outrank the name and the code around them", () => {
  const system = parseSystem(GDAL.replace('"central_meridian",114', '"central_meridian",114.5'));
  expect(system.epsg).toBeNull();
  expect(system.projection).toContain("+lon_0=114.5 ");
});

test("the two feet are told apart by their factor", () => {
  expect(parseSystem(CAROLINA.WKT1_ESRI).unit).toBe("us-foot");
  const edited = parseSystem(CAROLINA.WKT1_ESRI.replace(/UNIT\[[^\]]*\]\]$/, 'UNIT["Foot_US",0.3048]]'));
  expect(edited).toMatchObject({ unit: "foot", epsg: null });
});

test.each([
  "EPSG:2264+6360",
  `${CAROLINA.WKT1_ESRI},${navd88(US_FOOT)}`,
  `COMPD_CS["x",${CAROLINA.WKT1_GDAL},VERT_CS["NAVD88",VERT_DATUM["North American Vertical Datum 1988",2005],UNIT[${US_FOOT}]]]`,
  `COMPOUNDCRS["x",${CAROLINA.WKT2_2015_SIMPLIFIED},VERTCRS["NAVD88",VDATUM["North American Vertical Datum 1988"],CS[vertical,1],AXIS["(H)",up],UNIT[${US_FOOT}]]]`,
])("a compound system keeps its height datum (%#)", (text) => {
  expect(parseSystem(text)).toMatchObject({
    projection: parseSystem("2264").projection,
    unit: "us-foot",
    height: { kind: "orthometric", datum: "North American Vertical Datum 1988" },
  });
});

test("a local grid comes back from its definition", () => {
  const grid = localGrid('Цех "А"', "us-foot");
  expect(parseSystem(definitionOf(grid))).toEqual(grid);
});

describe("what cannot be honoured is refused by name", () => {
  const saved = (change) => JSON.stringify({ ...parseSystem("4547"), ...change });
  test.each([
    ["", { code: "systemUnreadable" }],
    ["Beijing", { code: "systemUnreadable" }],
    ["x".repeat(20_001), { code: "systemTooLong" }],
    ["EPSG:999999", { code: "epsgUnknown" }],
    ["EPSG:4978", { code: "systemNotHorizontal" }],
    ["EPSG:5703", { code: "systemNotHorizontal" }],
    ["EPSG:2314", { code: "epsgUnsupportedUnit" }],
    ["EPSG:4807", { code: "epsgUnsupportedUnit" }],
    ["EPSG:8441", { code: "epsgUnsupportedMethod" }],
    ["EPSG:2264+5703", { code: "systemMixedUnits" }],
    ["EPSG:4547+5715", { code: "epsgUnsupportedHeights" }],
    ["+proj=robin +ellps=WGS84", { code: "systemUnsupportedMethod", method: "robin" }],
    ["+proj=tmerc +lon_0=114", { code: "systemMissingParameter", parameter: "ellps" }],
    ["+proj=utm +datum=WGS84", { code: "systemMissingParameter", parameter: "zone" }],
    ["+proj=utm +zone=61 +datum=WGS84", { code: "systemBadParameter", parameter: "zone" }],
    ["+proj=tmerc +R=6371000", { code: "systemUnsupportedEllipsoid" }],
    ["+init=epsg:4547 +x_0=0", { code: "systemUnsupportedParameter", parameter: "x_0" }],
    [`${TM} +lon0=117`, { code: "systemUnsupportedParameter", parameter: "lon0" }],
    [`${TM} +lat_1=30`, { code: "systemUnsupportedParameter", parameter: "lat_1" }],
    [`${TM} +lon_0=117`, { code: "systemRepeatedParameter", parameter: "lon_0" }],
    [`${TM} +k=0,9996`, { code: "systemBadParameter", parameter: "k" }],
    [`${TM} +units=km`, { code: "systemUnsupportedUnit", unit: "km" }],
    [`${TM} +vunits=ft`, { code: "systemMixedUnits" }],
    [`${TM} +nadgrids=ntv2.gsb`, { code: "systemNeedsGrid", grid: "ntv2.gsb" }],
    [`${TM} +geoidgrids=egm96.gtx`, { code: "systemNeedsGrid", grid: "egm96.gtx" }],
    [`${TM} +towgs84=1,2,3,4`, { code: "systemBadShift" }],
    [ESRI.slice(0, -30), { code: "systemBadWkt" }],
    [ESRI.replace("Gauss_Kruger", "Bonne"), { code: "systemUnsupportedMethod", method: "Bonne" }],
    [ESRI.replace("False_Northing", "Tilt"), { code: "systemUnsupportedParameter", parameter: "Tilt" }],
    [ESRI.replace('"Meter",1.0', '"Link",0.201168'), { code: "systemUnsupportedUnit", unit: "Link" }],
    [`${CAROLINA.WKT1_ESRI},${navd88('"Meter",1')}`, { code: "systemMixedUnits" }],
    [`${CAROLINA.WKT1_ESRI},${navd88(US_FOOT, -1)}`, { code: "systemDepths" }],
    [MAPINFO.replace("1001", "1013"), { code: "systemMapInfoDatum", datum: "1013" }],
    [MAPINFO.replace("8,", "12,"), { code: "systemUnsupportedMethod", method: "MapInfo Projection 12" }],
    [MAPINFO.replace('"m"', '"km"'), { code: "systemUnsupportedUnit", unit: "km" }],
    [MAPINFO.replace("39,", "39,5,"), { code: "systemUnsupportedParameter" }],
    [MAPINFO.slice(0, -3), { code: "systemMissingParameter", parameter: "y_0" }],
    [`${MAPINFO} Affine Units "m", 1, 0, 5, 0, 1, 5`, { code: "systemUnsupportedParameter", parameter: "Affine" }],
    [saved({ version: 3 }), { code: "systemFromNewerVersion" }],
    [saved({ units: "ft" }), { code: "systemBadSaved", field: "units" }],
    [saved({ unit: "yard" }), { code: "systemBadSaved", field: "unit" }],
    [saved({ kind: "geographic" }), { code: "systemBadParameter", parameter: "proj" }],
  ])("case %#: $1", (text, refusal) => {
    expect(refusalOf(() => parseSystem(text))).toMatchObject(refusal);
  });
});

test("a damaged definition is read or refused, and never crashes", () => {
  const texts = [
    ...vectors("spellings").cases.flatMap((each) => Object.values(each.texts)),
    ...vectors("conversions").cases.map(({ from }) => from),
  ];
  const patch = fc.constantFrom("", ",", "]", "[", '"', "-", "0", "1e999", " ", "=", "{");
  fc.assert(
    fc.property(fc.constantFrom(...texts), fc.nat(), fc.nat(40), patch, (text, at, length, inserted) => {
      const start = at % text.length;
      const damaged = text.slice(0, start) + inserted + text.slice(start + length);
      expect(() => refusalOf(() => parseSystem(damaged))).not.toThrow();
    }),
    { seed: 4547, numRuns: 1000 },
  );
});

// As GDAL 3.6 reads it. It gives 1013 and 1014 the same ellipsoid, which is not theirs, so those stay refused.
test("MapInfo's datum 1012 is PZ-90", () => {
  expect(parseSystem("CoordSys Earth Projection 1, 1012").epsg).toBe(4740);
});
