import { describe, expect, it } from "vitest";
import { sectionCsv } from "#core/formats/reports/section-files.ts";
import { buildTin } from "#core/survey/surface/build.ts";
import { contoursOf } from "#core/survey/surface/contours.ts";
import { drape } from "#core/survey/surface/drape.ts";
import { SectionLine } from "#core/survey/surface/section.ts";
import { csvRows } from "#tests/core/formats/write/support.ts";
import { featuresOf } from "#tests/core/survey/support.ts";
import { columnsOf, EAST, grid, line, near, NORTH, PYRAMID, refusal, shoelace, spot, tinOf } from "./support.ts";

const pyramid = tinOf(PYRAMID);
const placesOf = ({ vertices }) => vertices.map(({ east, north }) => [east - EAST, north - NORTH]);
const drawn = (shape, ...given: Parameters<typeof contoursOf>) =>
  featuresOf(contoursOf(...given)).filter((feature) => feature.shape === shape);

describe("contours", () => {
  it("ring a pyramid with closed squares", () => {
    const rings = drawn("line", pyramid, 1.5);
    expect(rings.map((each) => [each.vertices[0].height, shoelace(placesOf(each))])).toEqual(
      [10.5, 12, 13.5, 15].map((level) => [level, expect.closeTo(((16 - level) / 0.3) ** 2, 5)]),
    );
    for (const each of rings) expect(placesOf(each).at(-1)).toEqual(placesOf(each)[0]);
  });

  it("cross a plane unbroken, also through its vertices and below zero", () => {
    const lines = drawn("line", tinOf(grid(20, 2, (x) => (x - 11) / 20)), 0.05).filter(
      ({ vertices }) => Math.abs(vertices[0].height) < 0.16,
    );
    expect(lines.map(({ attributes }) => attributes.Elevation)).toEqual([
      "-0.15",
      "-0.1",
      "-0.05",
      "0",
      "0.05",
      "0.1",
      "0.15",
    ]);
    for (const [nth, places] of lines.map(placesOf).entries()) {
      expect(places.map(([x]) => x)).toEqual(places.map(() => expect.closeTo(8 + nth, 6)));
      expect(Math.abs(places.at(-1)[1] - places[0][1])).toBe(20);
    }
  });

  it("label every fifth beside its own line, never upside down", () => {
    const labels = drawn("text", tinOf(grid(100, 50, (_, y) => 0.5 + y / 5)), 1, 2);
    expect(labels.map(({ name }) => name)).toEqual(["5", "10", "15", "20"]);
    for (const label of labels) {
      const [[, foot], [, top]] = placesOf(label);
      expect({ foot, top }).toEqual(near({ foot: 5 * Number(label.name) - 2.1, top: 5 * Number(label.name) - 0.1 }));
    }
  });

  it("are refused where the interval gives none", () => {
    expect(() => contoursOf(pyramid, 50)).toThrow(refusal("noContours"));
  });
});

describe("a section", () => {
  const profile = (tin, ...places) =>
    drape(tin, line(...places)).map(({ along, height }) => [along, height].map((value) => Number(value.toFixed(4))));

  it("has a place at each change of slope, counted from the line's start", () => {
    expect(profile(pyramid, [-5, 5], [25, 5])).toEqual([
      [5, 10],
      [10, 13],
      [20, 13],
      [25, 10],
    ]);
    expect(profile(pyramid, [10, 0], [10, 10], [10, 10], [15, 10])).toEqual([
      [0, 10],
      [10, 16],
      [15, 13],
    ]);
    expect(profile(pyramid, [0, 0], [20, 20])).toEqual([
      [0, 10],
      [14.1421, 16],
      [28.2843, 10],
    ]);
    expect(profile(pyramid, [30, 0], [30, 20])).toEqual([]);
  });

  it("is broken over a gap", () => {
    const { tin } = buildTin(columnsOf(grid(40, 10, (x) => x).filter(([x]) => x !== 20)), { longestEdge: 15 });
    expect(profile(tin, [0, 0], [40, 0])).toEqual([
      [0, 0],
      [10, 10],
      [10, NaN],
      [30, 30],
      [40, 40],
    ]);
  });

  it("takes the points within its width, each once and at its own distance", () => {
    const section = new SectionLine(line([0, 0], [30, 40], [30, 50]));
    const cloud = columnsOf([
      [3.4, 3.7, 1],
      [3.8, 3.4, 2],
      [30.2, 45, 3],
      [30, 40, 4],
      [-3, -4, 5],
      [6, 8, NaN],
    ]);
    expect(section.slice(cloud, 1.2)).toMatchObject(
      [
        [5, 1],
        [55, 3],
        [50, 4],
      ].map(([along, height]) => near({ along, height })),
    );
    expect(section.distanceTo(spot([33, 54]))).toBeCloseTo(5, 6);
    expect(section.stops(6).map(({ along }) => along)).toEqual([0, 10, 20, 30, 40, 50, 60]);
  });

  it("is written as rows, without its breaks", () => {
    const places = [
      { ...spot([1, 2, 3.0004]), along: 0.5 },
      { ...spot([1, 2, NaN]), along: 0.5 },
    ];
    const text = sectionCsv(
      [{ name: "Ground, May", colour: "#000000", shape: "line", places }],
      ["L", "D", "N", "E", "H"],
    );
    expect(csvRows(text).slice(1)).toEqual([["Ground, May", "0.500", "3375602.000", "38528401.000", "3.000"]]);
  });
});
