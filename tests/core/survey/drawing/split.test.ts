import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { areaOf } from "#core/survey/drawing/figures.ts";
import { splitArea } from "#core/survey/drawing/split-area.ts";
import { footOnLine, splitLine, vertexAlong } from "#core/survey/drawing/split-line.ts";
import { DEGREES, feature, featuresOf, GRID, spelt, vertex, vertices } from "./support.ts";

describe("a line", () => {
  const pieces = (text, at, shape = "line") =>
    featuresOf(splitLine(GRID, feature(shape, text), vertex(at))).map((piece) => spelt(piece.vertices));

  it.each([
    ["square across, at an even height", "0 0 10, 0 40 14", "3 10", ["0 0 10, 0 10 11", "0 10 11, 0 40 14"]],
    ["with no height where an end has none", "0 0 10, 0 40", "3 10", ["0 0 10, 0 10", "0 10, 0 40"]],
    ["at its own vertex", "0 0, 0 40 5, 30 40", "-1 41", ["0 0, 0 40 5", "0 40 5, 30 40"]],
    ["between parts", "0 0, 0 4, +5 0, 5 4, +9 0, 9 4", "5 1", ["0 0, 0 4, +5 0, 5 1", "5 1, 5 4, +9 0, 9 4"]],
    // A half circle of radius 5, cut at 36.87° of 180°. Half that angle has a sine of √0.1.
    [
      "on an arc",
      "0 5 0, ~5 0 90, 0 -5 180",
      "6 8",
      ["0 5 0, ~1.58114 4.74342 18.43495, 3 4 36.8699", "3 4 36.8699, ~5 0 90, 0 -5 180"],
    ],
    ["at an arc's middle", "0 5, ~5 0, 0 -5", "5 0", ["0 5, ~3.53553 3.53553, 5 0", "5 0, ~3.53553 -3.53553, 0 -5"]],
  ])("is split %s", (_, text, at, expected) => expect(pieces(text, at)).toEqual(expected));

  it("keeps its attributes and digits in both pieces, and its id in the first", () => {
    const whole = feature("line", "3375600.250 528400.10 21.5, 3375600.250 528440.10 22.5");
    const { changes, added } = splitLine(GRID, whole, vertex("3375600.250 528410.100")) as never;
    const cut = { north: 3375600.25, east: 528410.1, height: 21.75, decimals: [3, 3, 255], join: "continue" };
    expect(changes).toEqual([{ id: 7, feature: { ...whole, vertices: [whole.vertices[0], cut] } }]);
    expect(added).toMatchObject([
      { name: "Lot", code: "BND", attributes: { owner: "Чжан" }, vertices: [cut, whole.vertices[1]] },
    ]);
  });

  it.each(["0 -3", "1 45"])("is not split at an end, from %s", (at) => {
    expect(splitLine(GRID, feature("line", "0 0, 0 40"), vertex(at))).toMatchObject({ reason: "atEnd" });
  });

  it("is measured along its arcs", () => {
    const line = feature("line", "-10 5, 0 5, ~5 0, 0 -5");
    expect(spelt([vertexAlong(GRID, line, 10 + 1.25 * Math.PI)])).toBe("3.53553 3.53553");
    expect(footOnLine(GRID, line, vertex("9 0")).along).toBeCloseTo(10 + 2.5 * Math.PI, 9);
    expect([vertexAlong(GRID, line, 26), vertexAlong(GRID, line, -1)]).toEqual([null, null]);
  });
});

describe("an area", () => {
  const SQUARE = "0 0, 0 10, 10 10, 10 0, 0 0";
  const HOLED = `${SQUARE}, o4 4, 6 4, 6 6, 4 6, 4 4`;
  const CIRCLE = "0 5, ~5 0, 0 -5, ~-5 0, 0 5";
  const cut = (text, line) => splitArea(GRID, feature("area", text), vertices(line));
  const areas = (text, line) => featuresOf(cut(text, line)).map((piece) => areaOf(GRID, piece.vertices));

  it.each([
    ["straight across", SQUARE, "-1 3, 11 3", [70, 30]],
    ["from edge to edge exactly", SQUARE, "0 3, 10 3", [70, 30]],
    ["from corner to corner", SQUARE, "0 0, 10 10", [50, 50]],
    ["when it runs clockwise", "0 0, 10 0, 10 10, 0 10, 0 0", "-1 3, 11 3", [70, 30]],
    ["by a bent line", SQUARE, "-1 3, 4 3, 4 -1", [88, 12]],
    ["by a line that first runs along an edge", SQUARE, "0 -2, 0 3, 10 3", [70, 30]],
    ["by a line that comes in again and stops", SQUARE, "-1 3, 11 3, 11 6, 5 6", [70, 30]],
    ["into three", SQUARE, "-1 2, 11 2, 11 5, -1 5", [50, 30, 20]],
    ["across both arms", "0 0, 0 10, 10 10, 10 6, 2 6, 2 3, 10 3, 10 0, 0 0", "5 -1, 5 11", [41, 20, 15]],
    ["beside a hole", HOLED, "-1 3, 11 3", [66, 30]],
    ["through a hole", HOLED, "-1 4.5, 11 4.5", [52, 44]],
    ["past a hole's corner", HOLED, "0 8, 8 0", [64, 32]],
    ["by a ring within it", SQUARE, "2 2, 2 5, 5 5, 5 2, 2 2", [91, 9]],
    ["along a circle's diameter", CIRCLE, "0 -9, 0 9", [12.5 * Math.PI, 12.5 * Math.PI]],
    // A segment 3 from the centre has an area of 25 acos 0.6 − 12.
    ["off a circle", CIRCLE, "3 -9, 3 9", [25 * Math.PI - 25 * Math.acos(0.6) + 12, 25 * Math.acos(0.6) - 12]],
    ["leaving another part with the largest piece", `${SQUARE}, +0 20, 0 22, 2 22, 2 20, 0 20`, "-1 3, 11 3", [74, 30]],
  ])("is split %s", (_, text, line, expected) => {
    expect(areas(text, line)).toEqual(expected.map((area) => expect.closeTo(area, 5)));
  });

  it("keeps attributes, digits, arcs and holes, and gives the cut's ends the edge's height", () => {
    const text =
      "0.00 0.00 1.0, 0.00 10.00 2.0, ~5.00 15.00, 10.00 10.00 4.0, 10.00 0.00 2.0, 0.00 0.00 1.0, o4 6, 6 6, 6 8, 4 6";
    const [large, small] = featuresOf(cut(text, "-1 3, 11 3"));
    expect(spelt(large.vertices)).toBe("0 3 1.3, 0 10 2, ~5 15, 10 10 4, 10 3 2.6, 0 3 1.3, o4 6, 6 6, 6 8, 4 6");
    expect(spelt(small.vertices)).toBe("0 0 1, 0 3 1.3, 10 3 2.6, 10 0 2, 0 0 1");
    expect([large.vertices[1].decimals, small.attributes, small.name]).toEqual([[2, 2, 1], { owner: "Чжан" }, "Lot"]);
  });

  it.each([
    ["cutNotAcross", SQUARE, "-1 3, 5 3"],
    ["cutNotAcross", SQUARE, "0 -5, 0 15"],
    ["cutNotAcross", SQUARE, "20 0, 20 10"],
    ["cutNotAcross", HOLED, "-1 5, 5 5"],
    ["cutNotAcross", CIRCLE, "5 -9, 5 9"],
    ["cutCrossesItself", SQUARE, "-1 3, 8 3, 5 6, 5 -1"],
    ["crossesItself", "0 0, 10 10, 0 10, 10 0, 0 0", "-1 2, 11 2"],
  ])("is refused with %s: %s by %s", (reason, text, line) => expect(cut(text, line)).toMatchObject({ reason }));

  it("is split in degrees", () => {
    const whole = feature("area", "60 30, 60 30.002, 60.001 30.002, 60.001 30, 60 30");
    const [, small] = featuresOf(splitArea(DEGREES, whole, vertices("59.999 30.0005, 60.002 30.0005")));
    expect(spelt(small.vertices)).toBe("60 30, 60 30.0005, 60.001 30.0005, 60.001 30, 60 30");
  });

  it("is the sum of its pieces, far from the origin and on whole numbers, where cuts meet corners", () => {
    const far = (all) =>
      all.map((each) => ({ ...each, north: each.north + 3375600.25, east: each.east + 38528400.125 }));
    const whole = feature("area", "0 0, 0 10, ~5 15, 10 10, 6 5, 10 0, 0 0, o2 2, 4 2, 4 4, 2 4, 2 2");
    const spot = fc.tuple(fc.integer({ min: -2, max: 12 }), fc.integer({ min: -2, max: 17 }));
    let split = 0;
    fc.assert(
      fc.property(fc.array(spot, { minLength: 2, maxLength: 5 }), (spots) => {
        const line = far(spots.map((each) => vertex(each.join(" "))));
        const outcome = splitArea(GRID, { ...whole, vertices: far(whole.vertices) }, line);
        if ("reason" in outcome) return outcome.reason.startsWith("cut");
        split++;
        const total = featuresOf(outcome).reduce((sum, piece) => sum + areaOf(GRID, piece.vertices), 0);
        expect(total).toBeCloseTo(100 - 20 - 4 + 12.5 * Math.PI, 3);
      }),
      { seed: 4, numRuns: 600 },
    );
    expect(split).toBeGreaterThan(150);
  });
});
