import { describe, expect, it } from "vitest";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { localGrid } from "#core/geodesy/known-systems.ts";
import { aimedAtPointer } from "#core/survey/drawing/aiming.ts";
import { carry } from "#core/survey/drawing/carry.ts";
import { nameAfter, nextSpotName, pointsNamed } from "#core/survey/drawing/names.ts";
import { snapAt } from "#core/survey/drawing/snap.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import { buildSpatialIndex } from "#core/survey/spatial-index.ts";
import { DEGREES, feature, GRID, spelt, vertex } from "./support.ts";

function sourceOf(features: string[][], space = GRID, id = "a") {
  const builder = new FeatureTableBuilder([]);
  features.forEach(([shape, text, name = ""], i) => builder.add({ ...feature(shape, text, i + 1), name }));
  const table = builder.finish();
  return { id, name: id, space, table, index: new PointIndex(buildSpatialIndex(table, space.system).bytes) };
}

const snap = (sources, north, east) =>
  snapAt(sources, { sheet: GRID, at: { north, east }, reach: { north: 1, east: 1 } });
const spaceOf = (code, height = {}) => {
  const system = systemByCode(code);
  return { system: { ...system, height: { ...system.height, ...height } }, geographic: system.kind === "geographic" };
};

describe("snapping", () => {
  const site = sourceOf([
    ["line", "0 0 10, 0 40 14, +20 0, 20 40"],
    ["point", "0.000 0.000 10.120", "P1"],
    ["arc", "50 5 0, ~55 0 90, 50 -5 180"],
    ["text", "80 80, 83 80"],
    ["area", "100 0, 100 10, 110 10, 100 0"],
  ]);

  it.each([
    ["a point before the line through it", 0.3, 0.3, "point", "0 0 10.12"],
    ["a vertex before its line", 0.1, 39.3, "vertex", "0 40 14"],
    ["a line, at an even height", 0.6, 10, "line", "0 10 11"],
    ["an arc", 53.3, 4.4, "arc", "53 4 36.8699"],
    ["an area's closing side", 105.2, 4.8, "line", "105 5"],
    ["a text's position", 80.2, 80, "vertex", "80 80"],
  ])("takes %s", (_, north, east, kind, expected) => {
    const found = snap([site], north, east);
    expect([found.kind, spelt([found.vertex])]).toEqual([kind, expected]);
  });

  it.each([
    ["a text's second vertex", 83, 80],
    ["the gap between parts", 10, 20],
    ["an arc's chord", 50, 0],
    ["the rest of an arc's circle", 45, 0],
    ["what is out of reach", 1.1, 10],
  ])("does not take %s", (_, north, east) => expect(snap([site], north, east)).toBeNull());

  it("gives the written decimals and the name", () => {
    expect(snap([site], 0, 0)).toMatchObject({ name: "P1", vertex: { decimals: [3, 3, 3] } });
  });

  it("passes over what is not shown", () => {
    const isShown = () => false;
    expect([snap([{ ...site, isShown }], 0, 0), snap([{ ...site, isShown }], 0, 10)]).toEqual([null, null]);
  });

  it("does not stick to the feature in hand", () => {
    const aim = { sheet: GRID, reach: { north: 1, east: 1 }, except: { sourceId: "a", row: 0 } };
    expect([10, 40].map((east) => snapAt([site], { ...aim, at: { north: 0, east } }))).toEqual([null, null]);
  });

  it("comes back to the sketch's own vertex, unless a point is nearer", () => {
    const by = (east) =>
      aimedAtPointer([site], { sheet: GRID, at: { north: 0, east }, reach: { north: 1, east: 1 } }, GRID, [
        vertex("0 0.8"),
      ]).by;
    expect([by(0.7), by(0.1), by(-9)]).toMatchObject(["own", { name: "P1" }, "free"]);
  });

  it("takes the nearest of all layers, and the top one of equals", () => {
    const other = sourceOf(
      [
        ["point", "0 0"],
        ["point", "0.5 20"],
      ],
      GRID,
      "b",
    );
    expect(
      [snap([site, other], 0, 0), snap([other, site], 0, 0), snap([other, site], 0, 20)].map(({ source }) => source.id),
    ).toEqual(["b", "a", "b"]);
  });

  it("finds every side of a long line", () => {
    const long = sourceOf([["line", Array.from({ length: 100 }, (_, i) => `0 ${i * 10}`).join(", ")]]);
    for (let east = 5; east < 990; east += 10) expect(snap([long], 0.5, east).vertex.east).toBe(east);
  });

  it("gives a projected layer's own numbers for a pointer in degrees", () => {
    const placed = sourceOf([["line", "3375600.250 528390.125, 3375600.250 528410.125"]], spaceOf(4547));
    // PROJ puts 3375600.250, 528400.125 here.
    const at = { north: 30.50019217, east: 114.29583788 };
    const found = snapAt([placed], { sheet: DEGREES, at, reach: { north: 1e-5, east: 1e-5 } });
    expect(found.vertex).toMatchObject({ north: 3375600.25, east: expect.closeTo(528400.125, 3) });
  });
});

describe("carrying a vertex to another layer", () => {
  const point = vertex("3375600.250 528400.125 21.500");
  const { join: _, ...digits } = point as object as Record<string, unknown>;

  it("keeps every digit in the same system", () => {
    expect(carry(point, spaceOf(4547), spaceOf(4547))).toEqual({ vertex: digits, converted: null, height: "kept" });
    const local = { system: localGrid("Site", "metre"), geographic: false };
    expect(carry(point, local, local).vertex).toEqual(digits);
  });

  it("converts between systems, and says so", () => {
    expect(carry(point, spaceOf(4547), spaceOf(4490))).toMatchObject({
      vertex: {
        north: expect.closeTo(30.50019217, 8),
        east: expect.closeTo(114.29583788, 8),
        height: 21.5,
        decimals: [255, 255, 3],
      },
      converted: { from: { epsg: 4547 } },
    });
  });

  it.each([
    [{ kind: "ellipsoidal" }, { kind: "orthometric" }, "dropped", null],
    [{ kind: "orthometric", datum: "Baltic 1977" }, { kind: "orthometric", datum: "China 1985" }, "dropped", null],
    [{ kind: "ellipsoidal" }, { kind: "unknown" }, "unsure", 21.5],
  ])("from heights %j to %j is %s", (from, to, fate, height) => {
    expect(carry(point, spaceOf(4547, from), spaceOf(4547, to))).toMatchObject({ height: fate, vertex: { height } });
  });

  it("fails outside the system's domain", () => {
    expect(carry(vertex("10 -66"), DEGREES, spaceOf(4547))).toBeNull();
  });
});

describe("names", () => {
  it.each([
    ["P009", "P010"],
    ["99", "100"],
    ["BM", "BM1"],
    ["K2-07a", "K2-08a"],
    ["点9007199254740993", "点9007199254740994"],
  ])("%s is followed by %s", (name, next) => expect(nameAfter(name)).toBe(next));

  const named = (...names) => sourceOf(names.map((name, i) => ["point", `${i} 0`, name]));

  it("continue from the last point, past those that are taken", () => {
    expect([named(), named("T3", "T4", "T2", ""), named("T1")].map(({ table }) => nextSpotName(table))).toEqual([
      "S1",
      "T5",
      "T2",
    ]);
  });

  it("find points by their whole name as text", () => {
    const sources = [named("001", "01", "P1", "P10", "Рп1"), named("01")];
    const norths = (name) => pointsNamed(sources, name).map((found) => found.vertex.north);
    expect(["1", "001", "01", " p1 ", "Ｐ１", "Рп1", ""].map(norths)).toEqual([[], [0], [0, 1], [2], [2], [4], []]);
  });
});
