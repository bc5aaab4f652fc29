import { expect, it } from "vitest";
import { comparisonCsv } from "#core/formats/reports/comparison-csv.ts";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { compare } from "#core/survey/compare/compare.ts";
import { gaugeOf } from "#core/survey/compare/gauge.ts";
import { judge } from "#core/survey/compare/judge.ts";
import { nearestFinder } from "#core/survey/compare/nearest.ts";
import { point, tableOf } from "./support.ts";

const LIMITS = { horizontal: 0.02, vertical: 0.03 };
const [N, E] = [3_362_400, 541_200];

function side(rows: [string, number, number, number?, object?][], epsg: number | null = 4547) {
  const system = epsg ? systemByCode(epsg) : null;
  const features = rows.map(([name, north, east, height, attributes = {}], at) =>
    point(at + 1, name, north, east, height, { attributes }),
  );
  return { system, geographic: system?.kind === "geographic", table: tableOf(features, ["QC"]) };
}
const compared = (before, after, more = {}) => compare(before, after, { by: "name", radius: 0.5, ...more });
const pairsOf = ({ differences }) =>
  differences.map(({ before, after }) => `${before?.name ?? "-"}>${after?.name ?? "-"}`);
const near = (north, east, digits = 6) => ({
  north: expect.closeTo(north, digits),
  east: expect.closeTo(east, digits),
});

const DESIGN = side([
  ["P1", N, E, 10],
  ["P2", N + 10, E, 10],
  ["P3", N + 20, E, 10],
  ["=P4", N + 30, E, 10],
]);
const BUILT = side([
  ["P1", N + 0.012, E + 0.016, 10.03],
  ["P2", N + 10.03, E - 0.04],
  ["P3", N + 20, E, 9.8],
  ["X", N + 30.1, E, 10],
]);

it("lists the worst first, and passes a difference that equals its tolerance", () => {
  const { differences, notes } = compared(DESIGN, BUILT);
  const lines = comparisonCsv(judge(differences, LIMITS), LIMITS, DESIGN, (key) => key, "m")
    .trim()
    .split("\r\n");
  expect(lines.slice(1)).toEqual([
    "P3,outcome.beyond,0.000,0.000,0.000,-0.200,3362420.000,541200.000,9.800,P3,3362420.000,541200.000,10.000,0.020,0.030",
    "P2,outcome.beyond,0.030,-0.040,0.050,,3362410.030,541199.960,,P2,3362410.000,541200.000,10.000,0.020,0.030",
    `"'=P4",outcome.missing,,,,,,,,"'=P4",3362430.000,541200.000,10.000,0.020,0.030`,
    "X,outcome.added,,,,,3362430.100,541200.000,10.000,,,,,0.020,0.030",
    "P1,outcome.within,0.012,0.016,0.020,0.030,3362400.012,541200.016,10.030,P1,3362400.000,541200.000,10.000,0.020,0.030",
  ]);
  expect(notes.map(({ code }) => code)).toContain("compareNoHeight");
});

it("pairs by place what has another name, one to one and within the radius", () => {
  expect(pairsOf(compared(DESIGN, BUILT, { by: "nameOrPlace" }))).toContain("=P4>X");
  expect(pairsOf(compared(DESIGN, BUILT, { by: "nameOrPlace", radius: 0.09 }))).toContain("->X");
  const [before, after] = [
    side([
      ["A", N, E],
      ["B", N + 0.5, E],
    ]),
    side([
      ["1", N + 0.2, E],
      ["2", N + 0.1, E],
      ["3", N + 0.7001, E + 9],
    ]),
  ];
  expect(pairsOf(compared(before, after, { by: "place" }))).toEqual(["B>1", "A>2", "->3"]);
});

it("holds every shot of a name against its mark, and leaves rejected ones out unless asked", () => {
  const [mark, shots] = [
    side([["A", N, E]]),
    side([
      ["A", N, E],
      ["A", N + 1, E],
      ["A", N + 2, E, 0, { QC: "rejected" }],
    ]),
  ];
  const norths = (more) => compared(mark, shots, more).differences.map(({ offset }) => offset.north);
  expect([norths({}), norths({ withRejected: true })]).toEqual([
    [0, 1],
    [0, 1, 2],
  ]);
});

it("measures along the reference's grid, whatever system the other is in", () => {
  // cs2cs of (3362400.03, 541200.04) from EPSG:4547, to EPSG:4548 and to EPSG:4490.
  const [zone, degrees] = [
    side([["A", 3365128.49655, 252811.55497]], 4548),
    side([["A", 30.38075357315, 114.42864795443]], 4490),
  ];
  const mark = side([["A", N, E]]);
  expect(compared(mark, zone).differences[0].offset).toMatchObject(near(0.03, 0.04, 4));
  expect(compared(degrees, mark).differences[0].offset).toMatchObject(near(-0.03, -0.04, 4));
  expect(() => compared(side([["A", N, E]], null), degrees)).toThrow("compareNotPlaced");
});

it("gives metres for degrees and for feet", () => {
  // At 30° a degree is 110,852 m of the meridian and 96,486 m of the parallel.
  const [from, to] = [side([["A", 30, 114]], 4326), side([["A", 30.0000002, 114.0000005]], 4326)];
  expect(compared(from, to).differences[0].offset).toMatchObject(near(0.02217, 0.04824, 5));
  const feet = compared(side([["A", 2e5, 1e6, 0]], 2263), side([["A", 2e5 + 1, 1e6, 2]], 2263));
  expect(feet.differences[0].offset).toMatchObject({ ...near(1200 / 3937, 0), height: expect.closeTo(2400 / 3937, 9) });
});

it("finds the same nearest point as a search of all", () => {
  let seed = 5;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const spots = (length) => Array.from({ length }, () => ({ north: Math.round(random() * 50), east: random() * 50 }));
  const all = spots(2000);
  const nearestTo = nearestFinder(all, gaugeOf({ system: null, geographic: false }));
  for (const { north, east } of spots(200)) {
    const least = Math.min(...all.map((spot) => Math.hypot(spot.north - north - 0.3, spot.east - east)));
    expect(nearestTo({ north: north + 0.3, east }).distance).toBeCloseTo(least, 9);
  }
});
