import { describe, expect, it } from "vitest";
import { asElements, asIntersections } from "#core/survey/road/convert-plan.ts";
import { designOf, soundDesignOf } from "#core/survey/road/design.ts";
import { newRoad } from "#core/survey/road/road.ts";
import { locate, stakeAt } from "#core/survey/road/stake.ts";
import { byCorners, byElements, findingsOf, straight, withProfile } from "./support.ts";

describe("points of intersection", () => {
  // Two right angles 300 apart, where a tangent is as long as its radius.
  const corners = (first, second, end = {}) =>
    byCorners([
      { north: 0, east: 0 },
      { north: 500, east: 0, ...first },
      { north: 500, east: 300, ...second },
      { north: 1000, east: 300, ...end },
    ]);

  it.each([
    ["curves that touch", [{ radius: 100 }, { radius: 200 }], []],
    ["overlapping tangents", [{ radius: 120 }, { radius: 200 }], [[3, "tangentsOverlap", 20]]],
    [
      "a tangent past a corner",
      [{ radius: 310 }, {}],
      [
        [2, "tangentTooLong", 10],
        [3, "kink", 90],
      ],
    ],
    [
      "spirals that leave no arc",
      [{ radius: 100, spiralIn: 200, spiralOut: 120 }, { radius: 10 }],
      [[2, "spiralsTooLong", 5.841]],
    ],
    ["a stated length", [{ radius: 100, curveLength: 157 }, { radius: 100 }], [[2, "lengthDiffers", 0.08]]],
    [
      "a slip in the stations, once",
      [
        { radius: 100, station: 510 },
        { radius: 100, station: 767.08 },
      ],
      [[2, "stationDiffers", 10]],
    ],
    ["a cell that is no number", [{ radius: "1OO" }, { radius: 100 }], [[2, "notNumber", undefined]]],
    ["a missing coordinate", [{ radius: 100, east: undefined }, { radius: 100 }], [[2, "missing.east", undefined]]],
    ["a curve at the end", [{ radius: 100 }, { radius: 100 }, { radius: 50 }], [[4, "curveAtEnd", undefined]]],
  ])("are audited: %s", (_, rows, findings) => expect(findingsOf(corners(...rows))).toEqual(findings));

  it("give no position while a curve is impossible", () => {
    expect(() => soundDesignOf(corners({ radius: 120 }, { radius: 200 }))).toThrow(
      expect.objectContaining({ code: "road.planInError", params: { row: 3 } }),
    );
  });

  it("keep the designer's stations where rounding makes two curves overlap", () => {
    const design = soundDesignOf(corners({ radius: 100.005 }, { radius: 200 }));
    expect(design.length).toBeCloseTo(399.995 - 0.005 + 300 + (300.005 * Math.PI) / 2, 9);
    expect(stakeAt(design, design.length, 0)).toMatchObject({
      north: expect.closeTo(1000, 9),
      east: expect.closeTo(300, 9),
    });
  });

  it("become elements and come back", () => {
    const road = corners(
      { name: "PI1", radius: 100, spiralIn: 30, spiralOut: 45 },
      { name: "PI2", radius: 120, spiralIn: 0, spiralOut: 0 },
    );
    const { rows } = asIntersections(designOf({ ...road, plan: asElements(designOf(road)) }));
    const closely = (row) =>
      Object.fromEntries(
        Object.entries(row).map(([key, cell]) => [key, typeof cell === "number" ? expect.closeTo(cell, 5) : cell]),
      );
    expect(rows).toMatchObject(road.plan.rows.map(closely));
  });
});

describe("elements", () => {
  // North for 100, a quarter circle of radius 50 to the right, and east.
  const QUARTER = 25 * Math.PI;
  const elements = (second = {}, third = {}) =>
    byElements([
      { length: 100, north: 0, east: 0, azimuth: 0 },
      { length: QUARTER, radius: 50, turn: "right", ...second },
      { length: 80, ...third },
    ]);

  it.each([
    [
      "all stated truly",
      [
        { endNorth: 150, endEast: 50 },
        { north: 150, east: 50, azimuth: 90, station: 178.54 },
      ],
      [],
    ],
    ["a gap", [{}, { north: 150.03, east: 50.04 }], [[3, "gap", 0.05]]],
    ["a kink", [{}, { azimuth: 90.5 }], [[3, "kink", 0.5]]],
    [
      "a stated end, and no gap besides",
      [
        { endNorth: 150.3, endEast: 50 },
        { north: 150.3, east: 50 },
      ],
      [[2, "endDiffers", 0.3]],
    ],
    ["a stated length", [{}, { statedLength: 80.25 }], [[3, "lengthDiffers", 0.25]]],
    ["another kind of spiral", [{ kind: "Bloss" }], [[2, "kindUnknown", undefined]]],
    ["no hand", [{ turn: undefined }], [[2, "missing.turn", undefined]]],
    ["two hands", [{ radius: -50 }], [[2, "handContradicted", undefined]]],
    ["a radius in kilometres", [{ radius: 0.05 }], [[2, "turnsTooFar", undefined]]],
    ["a coordinate for a length", [{}, { length: 3_375_000 }], [[3, "tooLong", undefined]]],
  ])("are audited: %s", (_, rows, findings) => expect(findingsOf(elements(...rows))).toEqual(findings));

  it("locate a point outside a kink at the corner, and refuse one off either end", () => {
    const design = designOf(
      byElements([
        { length: 100, north: 0, east: 0, azimuth: 0 },
        { length: 100, azimuth: 90 },
      ]),
    );
    expect(locate(design, { north: 103, east: -4 })).toMatchObject({ along: 100, offset: -5 });
    expect(() => locate(design, { north: -2, east: 1 })).toThrow(
      expect.objectContaining({ code: "road.beforeStart", params: { size: "2.000 m" } }),
    );
    expect(() => locate(design, { north: 99, east: 100.5 })).toThrow("road.pastEnd");
  });

  it("are not turned into corners that would describe another road", () => {
    const compound = elements({}, { length: 30, radius: 200, turn: "right" });
    for (const road of [compound, elements({ length: 3 * QUARTER })])
      expect(() => asIntersections(designOf(road))).toThrow("road.noIntersections");
  });
});

it("audits a profile and the equations", () => {
  const profile = (second, third = {}) =>
    withProfile([
      { station: 0, elevation: 10 },
      { station: 300, elevation: 16, ...second },
      { station: 500, elevation: 12, ...third },
      { station: 1000, elevation: 22 },
    ]).road;
  expect(findingsOf(profile({ length: 200 }, { length: 200 }))).toEqual([]);
  expect(findingsOf(profile({ length: 200 }, { radius: 6000 }))).toEqual([[3, "verticalOverlap", 20]]);
  expect(findingsOf(profile({ length: 430 }))).toEqual([[2, "verticalTooLong", 15]]);
  expect(findingsOf(profile({ radius: 5000, length: 201 }))).toEqual([[2, "lengthDiffers", 1]]);
  expect(findingsOf(profile({ station: 600 }))).toEqual([[3, "outOfOrder", undefined]]);
  expect(straight({ equations: [{ back: 1200, ahead: 1300 }] }).blocked.code).toBe("road.equationInError");
});

it("warns of a spiral that runs backwards or turns against its arc, and of per mille typed as per cent", () => {
  const codesOf = (spiral, arc, more = {}) => {
    const rows = [
      { length: 100, north: 0, east: 0, azimuth: 90 },
      { kind: "spiral", length: 60, turn: "right", ...spiral },
      { length: 100, radius: 300, ...arc },
    ];
    return designOf(newRoad({ plan: { method: "elements", rows }, ...more })).findings.map(
      ({ code, row }) => `${code} ${row}`,
    );
  };
  expect(codesOf({ endRadius: 300 }, { turn: "right" })).toEqual([]);
  expect(codesOf({ radius: 300 }, { turn: "right" })).toEqual(["road.radiusJumps 1", "road.radiusJumps 2"]);
  expect(codesOf({ endRadius: 300 }, { turn: "left" })).toEqual(["road.handJumps 2"]);
  const superelevation = [{ station: 0, left: 60, right: 6 }];
  expect(codesOf({ endRadius: 300 }, { turn: "right" }, { superelevation })).toEqual(["road.tooSteep 0"]);
});
