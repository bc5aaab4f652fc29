import { describe, expect, it } from "vitest";
import { elevationAt } from "#core/survey/road/profile.ts";
import { stakeAt } from "#core/survey/road/stake.ts";
import { stakeList, stakeTable } from "#core/survey/road/stake-list.ts";
import { levelerOf } from "#core/survey/surface/tin.ts";
import { textAt } from "#core/survey/text-column.ts";
import { withProfile } from "./support.ts";

const near = (values, digits = 6) => values.map((value) => (value === null ? null : expect.closeTo(value, digits)));

describe("a profile", () => {
  const points = [
    [0, 100],
    [200, 116],
    [500, 98],
    [700, 116],
  ];
  const heightsAt = (curves, stations) => {
    const { profile } = withProfile(points.map(([station, elevation], at) => ({ station, elevation, ...curves[at] })));
    return stations.map((along) => elevationAt(profile, along));
  };

  // From NumPy, by the circle's centre on the bisector of the grades. A parabola is 5 mm off at 200.
  it("follows true circles over a crest and through a sag", () => {
    const curves = [{}, { curve: "circle", radius: 1500 }, { curve: "circle", radius: -800 }];
    expect(heightsAt(curves, [90, 100, 150, 200, 260, 300, 450, 500, 555, 600])).toEqual(
      near(
        [107.2, 107.992709, 110.997292, 112.330038, 111.728393, 109.992276, 101.061282, 100.246092, 102.964236, 107],
        5,
      ),
    );
  });

  // L = 1500 × 0.14 = 210, and the offset from the grade is x² / 2R.
  it("takes a parabola by its radius or its length", () => {
    const heights = near([112 - 55 ** 2 / 3000, 116 - 105 ** 2 / 3000, 112.4 - 45 ** 2 / 3000]);
    for (const curve of [{ radius: 1500 }, { length: 210 }])
      expect(heightsAt([{}, curve], [150, 200, 260])).toEqual(heights);
  });

  // The external is 0.14 × 60 × 140 / 400 = 2.94.
  it("takes an unequal parabola", () => {
    expect(heightsAt([{}, { length: 200, lengthIn: 60 }], [170, 200, 270])).toEqual(
      near([113.6 - 0.735, 113.06, 111.8 - 0.735]),
    );
  });

  it("gives no height beyond its ends, where curves overlap, or while a row is unreadable", () => {
    expect(heightsAt([], [-0.1, 700.1])).toEqual([null, null]);
    expect(heightsAt([{}, { length: 340 }, { length: 300 }], [20, 360, 660])).toEqual(near([101.6, null, 112.4]));
    expect(heightsAt([{}, {}, { elevation: "9B" }], [20])).toEqual([null]);
  });

  it("takes its stations as they are labelled after an equation", () => {
    const rows = [
      { station: 0, elevation: 10 },
      { station: "380#2", elevation: 14.3 },
    ];
    expect(elevationAt(withProfile(rows, { equations: [{ back: 400, ahead: 350 }] }).profile, 215)).toBeCloseTo(
      12.15,
      9,
    );
  });
});

describe("a cross-section", () => {
  const level = [
    { station: 0, elevation: 50 },
    { station: 1000, elevation: 50 },
  ];
  const parts = [
    { role: "fixed", width: 1, slope: 0 },
    { role: "lane", width: 3.5, slope: -2 },
    { role: "shoulder", width: 1.5, slope: -4 },
    { role: "fixed", side: "right", width: 2, slope: 1, step: 0.15 },
  ];
  const sections = {
    templates: [
      { fill: 1.5, cut: 1, parts },
      { station: 800, fill: 2, parts: [{ width: 3, slope: -2.5 }] },
    ],
    superelevation: [
      { station: 100 },
      { station: 200, left: 6, right: -6 },
      { station: 300, left: 6, right: -6 },
      { station: 400 },
    ],
    widening: [{ station: 100 }, { station: 200, right: 0.8 }, { station: 300, right: 0.8 }, { station: 400 }],
  };
  const design = withProfile(level, sections);

  // Each is summed by hand, part by part, from the centre line.
  it.each([
    ["the median", 50, -0.5, {}, 0, "section"],
    ["the crown", 50, -3, {}, -2 * 0.02, "section"],
    ["the shoulder", 50, -6, {}, -0.07 - 0.06, "section"],
    ["the foot of the kerb", 50, 6, {}, -0.13, "section"],
    ["the footway", 50, 7, {}, -0.13 + 0.15 + 0.01, "section"],
    ["the high side, half rotated", 150, -6, {}, 3.5 * 0.02 + 1.5 * 0.01, "section"],
    ["the low side, half rotated and half widened", 150, 6.4, {}, -3.9 * 0.04 - 1.5 * 0.05, "section"],
    ["the widened lane, fully rotated", 250, 5.3, {}, -4.3 * 0.06, "section"],
    ["the subgrade", 250, -4.5, { depth: 0.62 }, 3.5 * 0.06 - 0.62, "section"],
    ["the fill slope", 50, -9, { slope: "fill" }, -0.13 - 2, "fill"],
    ["the cut slope", 250, 10.8, { slope: "cut" }, -0.258 - 0.09 + 0.15 + 0.02 + 2, "cut"],
    ["the next template, from its own station", 800, 2, {}, -0.05, "section"],
    ["its only slope", 900, -7, {}, -0.075 - 2, "fill"],
  ])("gives %s", (_, along, offset, heights, rise, basis) => {
    expect(stakeAt(design, along, offset, heights)).toMatchObject({
      height: expect.closeTo(50 + rise, 9),
      basis,
      elevation: 50,
    });
  });

  it("says why it gives no height", () => {
    expect(stakeAt(design, 50, -9)).toMatchObject({ height: null, basis: "whichSlope" });
    expect(stakeAt(design, 900, 9, { slope: "cut" })).toMatchObject({ height: null, basis: "offSection" });
    const broken = withProfile(level, { ...sections, widening: [{ station: 100, left: "O.5" }] });
    expect(stakeAt(broken, 50, 2)).toMatchObject({ height: null, basis: "sectionInError" });
  });

  it("is staked at each of its corners", () => {
    const stakes = stakeList(
      design,
      { interval: 50, offsets: [], edges: true, from: { value: 250 }, to: { value: 250 } },
      {},
    );
    expect(stakes.map(({ name }) => name.slice(5))).toEqual(["L6", "L4.5", "L1", "", "R1", "R5.3", "R6.8", "R8.8"]);
  });

  it("gives way to a design surface, which has no height off its triangles", () => {
    // The plane 40 + 0.01 north + 0.1 east, from the road's start.
    const [north, east, height] = [
      [1000, 1100, 1000],
      [4990, 4990, 5030],
      [39, 40, 43],
    ].map((values) => Float64Array.from(values));
    const surface = levelerOf({ north, east, height, faces: Uint32Array.of(0, 1, 2) });
    expect(stakeAt(design, 20, 5, { surface, depth: 0.2 })).toMatchObject({
      height: expect.closeTo(40.5, 9),
      basis: "surface",
    });
    expect(stakeAt(design, 90, 5, { surface })).toMatchObject({ height: null, basis: "offSurface" });
  });

  it("is never made up: with none, a height at an offset is labelled as the centre line's", () => {
    const bare = withProfile(level);
    const table = stakeTable(
      bare,
      stakeList(bare, { interval: 500, offsets: [0, 3], mainPoints: false }, {}),
      (key) => key,
    );
    expect([0, 1].map((row) => [table.height[row], textAt(table.codes, row)])).toEqual([
      [50, ""],
      [50, "borrowedCode"],
    ]);
  });
});
