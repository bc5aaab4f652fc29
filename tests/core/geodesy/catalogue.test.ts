import { expect, test } from "vitest";
import { TABLES } from "#core/geodesy/catalogue-data.ts";
import { systemOfRow } from "#core/geodesy/catalogue-tables.ts";
import { searchCatalogue, zonePrefixTwins } from "#core/geodesy/catalogue.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";

const found = (query) => searchCatalogue(query).map(({ system }) => system.epsg);

test.each([
  ["4547", 4547],
  ["EPSG:4547", 4547],
  ["４５４７", 4547],
  ["5498", 5498],
  ["CGCS2000 114", 4547],
  ["CGCS2000 38带", 4526],
  ["CGCS2000 6度带 20", 4498],
  ["国家2000 3度带 中央子午线114", 4547],
  ["西安80", 4610],
  ["西安80 114", 2383],
  ["北京54 3度带 38", 2414],
  ["香港", 2326],
  ["Пулково зона 7", 28407],
  ["СК-42 зона 7", 28407],
  ["ск95", 4200],
  ["ГСК-2011 зона 8", 20908],
  ["UTM 37 северное полушарие", 32637],
  ["North Carolina ft", 2264],
  ["north carolina meters", 32119],
  ["nc state plane feet", 2264],
  ["TX Central ft", 2277],
  ["state plane California zone 3 US survey feet", 2227],
  ["NAD83(2011) Ohio South US survey feet", 6551],
  ["Oregon North international feet", 2269],
  ["NAD83 UTM 17", 26917],
  ["UTM 50N", 32650],
  ["utm zone 50 south", 32750],
  ["wgs84", 4326],
  ["web mercator", 3857],
  ["british national grid", 27700],
])("“%s” finds EPSG:%i first", (search, code) => {
  expect(found({ search })[0]).toBe(code);
});

test.each(["МСК-50", "Atlantis", "UTM 61N"])("“%s” finds nothing", (search) => {
  expect(found({ search })).toEqual([]);
});

test.each([
  ["Wuhan", 114.3, 30.6, [4547, 4526, 32650]],
  ["Moscow", 37.6, 55.75, [28407, 20907, 32637]],
  ["Raleigh", -78.6, 35.8, [2264, 32617]],
  ["London", -0.1, 51.5, [27700]],
  ["Sydney", 151.2, -33.9, [7856, 32756]],
  ["Fiji, by the antimeridian", 179.9, -16.8, [3460, 32760]],
])("the first five suggestions for %s hold its usual grids", (_, longitude, latitude, codes) => {
  expect(found({ longitude, latitude }).slice(0, 5)).toEqual(expect.arrayContaining(codes));
});

test("a place alone leaves out other zones, and with words it puts its own first", () => {
  const wuhan = { longitude: 114.3, latitude: 30.6 };
  expect(found(wuhan)).not.toContain(4548);
  expect(found({ ...wuhan, search: "西安80 3度带" }).slice(0, 2)).toEqual(expect.arrayContaining([2362, 2383]));
});

test.each([
  ["4547", [4526]],
  ["4526", [4547]],
  ["2264", []],
])("the zone-prefix twins of %s are %j", (code, twins) => {
  expect(zonePrefixTwins(parseSystem(code)).map(({ epsg }) => epsg)).toEqual(twins);
});

test("every system can be saved and opened again", () => {
  expect(TABLES.systems.length).toBeGreaterThan(6000);
  for (const row of TABLES.systems) {
    const system = systemOfRow(TABLES, row);
    expect(parseSystem(JSON.stringify(system))).toEqual(system);
  }
});
