import { expect, it } from "vitest";
import { localGrid, WGS84 } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { formatAzimuth, measure } from "#core/survey/measure.ts";

const GRID = parseSystem("EPSG:4547");
const stations = (system, ...rows: number[][]) =>
  rows.map(([north, east, height = null]) => ({ position: { north, east, height }, system }));
const near = (value: number, digits: number) => expect.closeTo(value, digits);

it("measures a 3-4-5 triangle on the grid", () => {
  const corners = stations(GRID, [3362400, 541200, 21], [3362440, 541230, 20], [3362440, 541200, 22.5]);
  expect(measure(corners, GRID, false)).toEqual({
    legs: [
      { length: 50, azimuth: near(36.869897646, 8), rise: -1 },
      { length: 30, azimuth: 270, rise: 2.5 },
    ],
    length: 80,
    rise: 1.5,
    closed: { perimeter: 120, area: 600 },
    trueLength: null,
    converted: [false, false, false],
  });
});

it("keeps an area's digits under a zone prefix, and round a concave outline", () => {
  const shape = [
    [0, 0],
    [0, 2],
    [1, 2],
    [1, 1],
    [2, 1],
    [2, 0],
  ].map(([north, east]) => [3362400.123 + north, 38541200.456 + east]);
  expect(measure(stations(null, ...shape), null, false).closed.area).toBeCloseTo(3, 6);
});

it("gives no area to an outline that crosses itself, and no azimuth to a leg of no length", () => {
  const site = localGrid("Site", "foot");
  expect(measure(stations(site, [0, 0], [9, 9], [0, 9], [5, 0]), site, false).closed.area).toBeNull();
  expect(measure(stations(site, [1, 1, 0], [1, 1, 2]), site, false).legs).toEqual([
    { length: 0, azimuth: null, rise: 2 },
  ]);
});

// From PROJ's geod, through pyproj.
it.each([
  ["WGS 84", WGS84, 29151.763087, 40.071161666, 210012101.02],
  ["Krassowsky", parseSystem("EPSG:4284"), 29152.252319, 40.071153017, 210019139.44],
  [
    "WGS 84 in feet",
    { ...WGS84, unit: "foot" } as const,
    29151.763087 / 0.3048,
    40.071161666,
    210012101.01675 / 0.3048 ** 2,
  ],
])("measures degrees on their own ellipsoid: %s", (_, system, length, azimuth, area) => {
  const { legs, closed } = measure(stations(system, [55.7, 37.6], [55.9, 37.9], [55.7, 37.9]), system, true);
  expect([legs[0].length, legs[0].azimuth, closed.area]).toEqual([near(length, 4), near(azimuth, 8), near(area, 1)]);
});

it("gives the true length beside one that the grid distorts", () => {
  // At 60° north: the parallel's scale is cos 60° / √(1 − e² sin² 60°).
  const mercator = parseSystem("EPSG:3857");
  const leg = stations(mercator, [8399737.89, 0], [8399737.89, 1000]);
  expect(measure(leg, mercator, false)).toMatchObject({ length: 1000, trueLength: near(501.26, 2) });
});

it("measures across the antimeridian", () => {
  const ring = stations(WGS84, [-17, 179.999], [-17, -179.999], [-17.002, -179.999], [-17.002, 179.999]);
  const { legs, closed } = measure(ring, WGS84, true);
  expect([legs[0].length, closed.area]).toEqual([near(212.971662, 5), near(47138.586, 2)]);
});

it("brings degrees onto the grid, and compares no heights of different kinds", () => {
  // North 3362440, east 541230, by PROJ.
  const receiver = { ...WGS84, height: { kind: "ellipsoidal", datum: null } };
  const mixed = [
    ...stations(GRID, [3362400, 541200, 21]),
    ...stations(receiver, [30.381113088559, 114.428961227508, 7]),
  ];
  expect(measure(mixed, GRID, false)).toMatchObject({
    legs: [{ length: near(50, 3), rise: null }],
    converted: [false, true],
  });
});

it.each([
  [36.869897646, "036°52′12″"],
  [89.99999, "090°00′00″"],
  [359.99999, "000°00′00″"],
])("writes the azimuth %d as %s", (degrees, text) => expect(formatAzimuth(degrees)).toBe(text));
