import { describe, expect, it } from "vitest";
import { hindranceOf } from "#core/survey/drawing/availability.ts";
import { drawArea, drawLine } from "#core/survey/drawing/draw.ts";
import { areaOf, lengthOf } from "#core/survey/drawing/figures.ts";
import { handlesOf } from "#core/survey/drawing/handles.ts";
import { moveFeatures, NO_RISE, riseBetween } from "#core/survey/drawing/move.ts";
import { reshape } from "#core/survey/drawing/reshape.ts";
import { freeVertex, legBetween } from "#core/survey/drawing/space.ts";
import { DEGREES, feature, featuresOf, GRID, LABEL, spelt, vertex, vertices } from "./support.ts";

describe("drawing", () => {
  it("closes an area with the first vertex's digits", () => {
    const [area] = featuresOf(drawArea(GRID, vertices("0.10 0.200 5.5, 0 4, 3 4"), LABEL));
    expect(area.vertices[3]).toEqual(vertex("0.10 0.200 5.5"));
  });

  it.each([
    ["a half disc", "0 -5, 0 5, ~5 0", 12.5 * Math.PI],
    ["a circle", "0 5, ~5 0, 0 -5, ~-5 0", 25 * Math.PI],
    ["a corner rounded to the millimetre", "0 0, 0 50, ~14.645 85.355, 50 100, 50 0", 2500 + 625 * Math.PI],
    ["an arc that bulges inward", "0 0, 0 10, 10 10, ~5 5, 10 0", 100 - 12.5 * Math.PI],
  ])("takes %s", (_, text, area) => {
    expect(areaOf(GRID, featuresOf(drawArea(GRID, vertices(text), LABEL))[0].vertices)).toBeCloseTo(area, 1);
  });

  it.each([
    ["crossesItself", "0 0, 10 10, 0 10, 10 0"],
    ["crossesItself", "0 0, 5 5, 10 10, 0 10, 5 5, 10 0"],
    ["crossesItself", "0 0, 0 10, 2 10, ~-1 5, 2 0"],
    ["crossesItself", "0 0, 0 5, 0 10"],
    ["crossesItself", "0 0, 0 10, 0 5, 5 5"],
    ["areaTooSmall", "0 0, 0 10"],
    ["straightArc", "0 0, ~0 5, 0 10, 5 5"],
  ])("refuses an area with %s: %s", (reason, text) => {
    expect(drawArea(GRID, vertices(text), LABEL)).toMatchObject({ reason });
  });

  it("says where an area crosses itself, and lets a line do so", () => {
    const bow = vertices("0 0, 10 10, 0 10, 10 0");
    expect(drawArea(GRID, bow, LABEL)).toEqual({ reason: "crossesItself", at: { north: 5, east: 5 } });
    expect(featuresOf(drawLine(GRID, bow, LABEL))).toHaveLength(1);
  });

  it("rounds a free click to the millimetre, with no height", () => {
    expect(freeVertex(GRID, { north: 3375600.25049, east: -0.0001 })).toEqual({
      north: 3375600.25,
      east: 0,
      height: null,
      decimals: [3, 3, 255],
    });
    expect(freeVertex(DEGREES, { north: 30.123456789, east: 114 })).toMatchObject({
      north: 30.12345679,
      decimals: [8, 8, 255],
    });
  });

  it("measures degrees along the ellipsoid", () => {
    // A degree of the equator is 2π × 6378137 / 360.
    expect(lengthOf(DEGREES, vertices("0 0, 0 1"))).toBeCloseTo(111319.4908, 3);
    // An octant is an eighth of WGS 84's 510,065,621.724 km².
    expect(areaOf(DEGREES, vertices("0 0, 0 90, 90 0, 0 0")) / 1e6).toBeCloseTo(510065621.724 / 8, 2);
  });
});

describe("moving", () => {
  function moved(space, subject, from, to, takeHeight = false) {
    const [base, target] = [vertex(from), vertex(to)];
    return featuresOf(moveFeatures(space, [subject], { base, target, rise: riseBetween(base, target) }, takeHeight))[0];
  }

  it("adds written digits with no binary noise, and leaves a missing height missing", () => {
    const line = feature("line", "3375600.1 528400.20 21.1, ~3375610.125 528410, 3375600.1 528420.2 20.05");
    expect(moved(GRID, line, "3375600.1 528400.20 21.1", "3375600.3 528400.30 21.30").vertices).toEqual(
      vertices("3375600.3 528400.30 21.30, ~3375610.325 528410.10, 3375600.3 528420.30 20.25"),
    );
  });

  it("touches no digit of an axis that does not change, nor heights when the target has none", () => {
    const spot = feature("point", "10.5 20.25 3.1");
    expect(moved(GRID, spot, "0.000 0.000 9.000", "0.000 1.000").vertices).toEqual(vertices("10.5 21.250 3.1"));
  });

  it("gives a spot with no height that of the point it is put on", () => {
    expect(moved(GRID, feature("point", "1 2"), "1 2", "5.10 6.20 7.30", true).vertices).toEqual(
      vertices("5.10 6.20 7.30"),
    );
  });

  it("keeps lengths in degrees, where a degree of longitude halves on the way", () => {
    const [from, to] = moved(DEGREES, feature("line", "0 0, 0 0.001"), "0 0", "60 10").vertices;
    expect(legBetween(DEGREES, from, to)).toEqual({
      bearing: expect.closeTo(90, 5),
      distance: expect.closeTo(111.3195, 4),
    });
  });

  it("refuses a move to the same place", () => {
    const move = { base: vertex("1 2"), target: vertex("1 2"), rise: NO_RISE };
    expect(moveFeatures(GRID, [feature("point", "1 2")], move)).toEqual({ reason: "samePlace" });
  });
});

describe("reshaping", () => {
  const HOLED = "0 0, 0 10, ~5 15, 10 10, 10 0, 0 0, o4 4, 6 4, 6 6, 4 4";
  const attempt = (shape, text, kind, index, to?) =>
    reshape(GRID, feature(shape, text), { kind, index, to: to && vertex(to) });

  it.each([
    ["area", HOLED, "move", 0, "-1 -1", "-1 -1, 0 10, ~5 15, 10 10, 10 0, -1 -1, o4 4, 6 4, 6 6, 4 4"],
    ["area", HOLED, "move", 2, "5 12", "0 0, 0 10, ~5 12, 10 10, 10 0, 0 0, o4 4, 6 4, 6 6, 4 4"],
    ["area", HOLED, "move", 6, "3 3", "0 0, 0 10, ~5 15, 10 10, 10 0, 0 0, o3 3, 6 4, 6 6, 3 3"],
    ["area", HOLED, "insert", 4, "5 -2", "0 0, 0 10, ~5 15, 10 10, 10 0, 5 -2, 0 0, o4 4, 6 4, 6 6, 4 4"],
    ["area", HOLED, "bend", 4, "5 -2", "0 0, 0 10, ~5 15, 10 10, 10 0, ~5 -2, 0 0, o4 4, 6 4, 6 6, 4 4"],
    ["area", HOLED, "remove", 2, null, "0 0, 0 10, 10 10, 10 0, 0 0, o4 4, 6 4, 6 6, 4 4"],
    ["area", "0 0, 0 10, 10 10, 10 0, 0 0", "remove", 0, null, "0 10, 10 10, 10 0, 0 10"],
    ["line", "0 5, ~5 0, 0 -5", "insert", 0, "3 4", "0 5, ~1.58114 4.74342, 3 4, ~5 0, 0 -5"],
    ["line", "0 5, ~3 4, 4 3, ~5 0, 0 -5", "remove", 2, null, "0 5, ~3 4, 0 -5"],
    ["line", "0 5, ~5 0, 0 -5, 0 -9", "remove", 0, null, "0 -5, 0 -9"],
    ["line", "0 0, 0 4, +5 0, 5 2, 5 4", "remove", 2, null, "0 0, 0 4, +5 2, 5 4"],
    ["line", "0 0, 0 4, +5 0, 5 4", "insert", 1, "1 5", "0 0, 0 4, 1 5, +5 0, 5 4"],
    ["text", "0 0, 2 1", "move", 0, "10 10", "10 10, 12 11"],
    ["point", "0 0, +2 1", "remove", 0, null, "2 1"],
    // One crossing of two is mended.
    [
      "area",
      "0 0, 4 4, 0 4, 4 0, 9 -1, 5 -5, 9 -5, 2 -1, 0 0",
      "remove",
      2,
      null,
      "0 0, 4 4, 4 0, 9 -1, 5 -5, 9 -5, 2 -1, 0 0",
    ],
  ])("a %s %s: %s %i %s", (shape, text, kind, index, to, expected) => {
    expect(spelt(featuresOf(attempt(shape, text, kind, index, to))[0].vertices)).toBe(expected);
  });

  it.each([
    ["crossesItself", "area", HOLED, "move", 0, "12 5"],
    ["crossesItself", "area", HOLED, "move", 6, "5 -3"],
    ["holeOutside", "area", "0 0, 0 20, 20 20, 20 0, 0 0, o1 1, 2 1, 2 2, 1 1", "remove", 0, null],
    ["areaTooSmall", "area", "0 0, 0 4, 3 4, 0 0", "remove", 1, null],
    ["lastVertex", "line", "0 0, 0 4", "remove", 1, null],
    ["samePlace", "line", "0 0, 0 4", "move", 1, "0 0"],
    ["straightArc", "line", "0 5, ~5 0, 0 -5", "move", 1, "0 1"],
  ])("refuses with %s: %s %s, %s %i %s", (reason, shape, text, kind, index, to) => {
    expect(attempt(shape, text, kind, index, to)).toMatchObject({ reason });
  });

  it("keeps every other digit, and the attributes", () => {
    const [line] = featuresOf(attempt("line", "0.10 0.200 1.0, 5 5, 9.000 9.9 2.50", "move", 1, "5.123 5.456"));
    expect(line).toEqual(feature("line", "0.10 0.200 1.0, 5.123 5.456, 9.000 9.9 2.50"));
  });

  it("makes a line of an arc that is no longer one", () => {
    const shapeAfter = (kind, index) => featuresOf(attempt("arc", "0 5, ~5 0, 0 -5", kind, index, "3 4"))[0].shape;
    expect([shapeAfter("move", 1), shapeAfter("insert", 0), shapeAfter("remove", 1)]).toEqual(["arc", "line", "line"]);
  });

  it("offers no handle on a ring's closing vertex or a text's second", () => {
    const corners = (shape, text) =>
      handlesOf(GRID, feature(shape, text)).flatMap(({ kind, index }) => (kind === "side" ? [] : index));
    expect([corners("area", HOLED), corners("text", "0 0, 2 1")]).toEqual([[0, 1, 2, 3, 4, 6, 7, 8], [0]]);
  });
});

it.each([
  ["delete", 0, undefined, "nothingSelected"],
  ["delete", 100_001, "point", "tooMany"],
  ["move", 100_000, "text", null],
  ["reshape", 2, "line", "selectOne"],
  ["split", 1, "point", "notSplittable"],
  ["split", 1, "arc", null],
] as const)("%s on %i features, the first a %s, is hindered by %s", (tool, count, shape, reason) => {
  expect(hindranceOf(tool, count, shape, 100_000)).toBe(reason);
});
