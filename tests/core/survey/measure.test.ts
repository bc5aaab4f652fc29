import { describe, expect, it } from "vitest";
import { localGrid, WGS84 } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { formatAzimuth, measure, slopeOf } from "#core/survey/measure.ts";

const GRID = parseSystem("EPSG:4547");
const stations = (system, ...rows: number[][]) =>
  rows.map(([north, east, height = null]) => ({ position: { north, east, height }, system }));
const near = (value: number, digits: number) => expect.closeTo(value, digits);

it("measures a 3-4-5 triangle on the grid", () => {
  const corners = stations(GRID, [3362400, 541200, 21], [3362440, 541230, 20], [3362440, 541200, 22.5]);
  expect(measure(corners, GRID, false)).toMatchObject({
    surface: "grid",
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
    mixedHeights: true,
  });
});

it.each([
  [36.869897646, "036°52′12″"],
  [89.99999, "090°00′00″"],
  [359.99999, "000°00′00″"],
])("writes the azimuth %d as %s", (degrees, text) => expect(formatAzimuth(degrees)).toBe(text));

// By pyproj: Geod for the ellipsoid, get_factors for the scale at the leg's middle and the convergence at its start.
// The ground's figures are straight lines between Earth-centred coordinates, which use no elevation factor.
describe.each([
  {
    code: 4547,
    corners: [
      [3362400, 541200, 1500],
      [3363200, 541800, 1540],
      [3363200, 541200, 1520],
    ],
    ellipsoid: [999.978762, 37.08671, 239989.88],
    ground: [1001.017132, 240104.47],
    grid: [1.0000212378, 0.216789],
  },
  {
    code: 2263,
    corners: [
      [200000, 990000, 100],
      [203000, 994000, 300],
      [203000, 990000, 200],
    ],
    ellipsoid: [5000.012614, 53.143682, 6000031.27],
    ground: [5004.058742, 6000145.98],
    grid: [0.9999974763, 0.013567],
  },
  {
    code: 28407,
    corners: [
      [6180000, 7410000, 150],
      [6180800, 7410600, 190],
      [6180800, 7410000, 170],
    ],
    ellipsoid: [999.90136, 35.685748, 239952.5],
    ground: [1000.727723, 239965.27],
    grid: [1.0000986495, -1.184099],
  },
])("EPSG:$code", ({ code, corners, ellipsoid, ground, grid }) => {
  const system = parseSystem(`EPSG:${code}`);
  const on = (surface, count = 3) => measure(stations(system, ...corners.slice(0, count)), system, false, { surface });

  it("measures on the ellipsoid", () => {
    const { legs, closed } = on("ellipsoid");
    expect([legs[0].length, legs[0].azimuth, closed.area]).toEqual([
      near(ellipsoid[0], 4),
      near(ellipsoid[1], 5),
      near(ellipsoid[2], 1),
    ]);
  });

  it("measures on the ground", () => {
    const { legs, closed } = on("ground");
    expect([slopeOf(legs[0]).distance, closed.area]).toEqual([near(ground[0], 4), near(ground[1], 1)]);
  });

  it("gives factors that turn one length into the other", () => {
    const { factors, length } = on("grid", 2);
    const groundLength = Math.sqrt(ground[0] ** 2 - (corners[1][2] - corners[0][2]) ** 2);
    expect(factors).toMatchObject({
      grid: near(grid[0], 8),
      convergence: near(grid[1], 4),
      elevation: near(ellipsoid[0] / groundLength, 8),
      combined: near(length / groundLength, 8),
      height: near((corners[0][2] + corners[1][2]) / 2, 6),
    });
  });
});

it("gives the factors at a lone point", () => {
  expect(measure(stations(GRID, [3362400, 541200, 0]), GRID, false).factors.grid).toBeCloseTo(1.0000209318, 9);
});

it("says which heights the ground was taken at", () => {
  const receiver = { ...GRID, height: { kind: "ellipsoidal", datum: null } };
  const basis = (system, first, second, reduction = {}) =>
    measure(stations(system, [3362400, 541200, first], [3362500, 541200, second]), system, false, reduction).factors;
  expect(basis(GRID, null, null, { geoid: -15 })).toMatchObject({ height: 0, heights: "none", elevation: 1 });
  expect(basis(GRID, 100, null)).toMatchObject({ height: near(100, 9), heights: "some", needsGeoid: true });
  expect(basis(GRID, 100, 120, { geoid: -15 })).toMatchObject({ height: near(95, 9), heights: "all" });
  expect(basis(GRID, 100, 120, { height: 900, geoid: -15 })).toMatchObject({ height: near(885, 9), heights: "typed" });
  expect(basis(receiver, 100, 120, { geoid: -15 })).toMatchObject({ height: near(110, 9), needsGeoid: false });
});

it("falls back to the surface that a system has", () => {
  const site = localGrid("Site", "metre");
  expect(measure(stations(site, [0, 0, 900], [3, 4, 900]), site, false, { surface: "ground" })).toMatchObject({
    surface: "grid",
    length: 5,
    factors: null,
  });
  expect(measure(stations(WGS84, [55, 37], [56, 37]), WGS84, true, { surface: "grid" })).toMatchObject({
    surface: "ellipsoid",
    factors: { grid: null, combined: null },
  });
});

it("writes slopes, level and vertical ones too", () => {
  const slope = (length, rise) => slopeOf({ length, rise, azimuth: 0 });
  expect(slope(40, -30)).toEqual({ distance: 50, degrees: near(-36.869898, 6), percent: -75, run: near(4 / 3, 9) });
  expect(slope(40, 0)).toEqual({ distance: 40, degrees: 0, percent: 0, run: null });
  expect(slope(0, 2)).toEqual({ distance: 2, degrees: 90, percent: null, run: 0 });
  expect(slope(40, null)).toBeNull();
});
