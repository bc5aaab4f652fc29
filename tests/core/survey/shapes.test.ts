import { describe, expect, it } from "vitest";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import { clipLine, distanceFromOrigin } from "#core/survey/shapes/clip.ts";
import { labelPlaceOf, shapeAt, shapesInBox } from "#core/survey/shapes/find.ts";
import { mercatorOf, Screen } from "#core/survey/shapes/screen.ts";
import { ShapeIndex } from "#core/survey/shapes/shape-index.ts";
import { traceRow } from "#core/survey/shapes/trace.ts";
import { buildSpatialIndex } from "#core/survey/spatial-index.ts";
import { PAPER, stylerOf } from "#core/survey/style/appearance.ts";
import { contrast } from "#core/survey/style/colours.ts";
import { dayOf, daysOf } from "#core/survey/style/dates.ts";
import { groupsOf, withGroupsShown } from "#core/survey/style/groups.ts";
import { inDrawingOrder, ordersAfterMove } from "#core/survey/style/layer-style.ts";

const GRID = { system: null, geographic: false };
const STYLE = { visible: true, colour: "#e8590c", labels: [] };
const at = (east: number, north: number, join?, height = null) => ({ north, east, height, join });
const square = (from: number, to: number, join?) => [
  at(from, from, join),
  at(to, from),
  at(to, to),
  at(from, to),
  at(from, from),
];

function tableOf(features) {
  const builder = new FeatureTableBuilder(["When"]);
  features.forEach((each, i) =>
    builder.add({ id: i + 1, shape: "point", name: "", code: "", attributes: {}, vertices: [at(0, 0)], ...each }),
  );
  return builder.finish();
}

function indexOf(features, system = null) {
  const table = tableOf(features);
  return new ShapeIndex(table, new PointIndex(buildSpatialIndex(table, system).bytes), { system, geographic: false });
}

describe("tracing", () => {
  // PROJ's place of N 3376000, E 530000 in EPSG:4547. At zoom 24 a pixel is 4 mm there.
  const place = { longitude: 114.31251475321, latitude: 30.5037591004 };
  const closest = new Screen(
    [place.longitude, mercatorOf(place.latitude)],
    (512 * 2 ** 24) / 360,
    30,
    [-500, -500, 500, 500],
  );

  it.each([
    ["a straight line of 20 km", [at(523_000, 3_376_000), at(543_000, 3_376_000)]],
    ["an arc of 5 km radius", [at(532_000, 3_372_000), at(531_000, 3_375_000, "arcMiddle"), at(524_000, 3_376_000)]],
  ])("keeps %s within a millimetre of a point on it", (_, vertices) => {
    const index = indexOf([{ shape: "line", vertices }], systemByCode(4547));
    expect([...index.within(closest.planeBounds())]).toEqual([0]);
    const paths = traceRow(index, 0, closest);
    expect(distanceFromOrigin(paths)).toBeLessThan(0.25);
    expect(paths[0].length).toBeLessThan(200);
  });

  it("cuts a line to the screen, and keeps the count for its dashes", () => {
    expect(clipLine([-100, 0, 0, 0, 0, 100], [-10, -10, 10, 10])).toEqual([{ path: [-10, 0, 0, 0, 0, 10], from: 90 }]);
  });
});

describe("picking", () => {
  const index = indexOf([
    { shape: "area", vertices: square(10, 20) },
    { shape: "area", vertices: [...square(0, 100), ...square(40, 60, "newHole")] },
    { shape: "arc", vertices: [at(210, 0), at(206, 8, "arcMiddle"), at(190, 0)] },
    { shape: "text", name: "North\nwall", vertices: [at(300, 0), at(298, 0)] },
  ]);
  const pick = (east: number, north: number, mayPick = (_row: number) => true) =>
    shapeAt(index, new Screen([east, north], 10, 0, [-6, -6, 6, 6]), mayPick)?.row;

  it("finds the smaller of two areas, and nothing in a hole", () => {
    expect([pick(15, 15), pick(80, 80), pick(50, 50), pick(15, 15, (row) => row !== 0)]).toEqual([0, 1, undefined, 1]);
  });
  it("finds an arc on its bulge and not on its chord", () => {
    expect([pick(200, 10), pick(200, 0)]).toEqual([2, undefined]);
  });
  it("finds a text that runs north on its letters", () => {
    expect([pick(299, 5), pick(296, 5), pick(305, 1)]).toEqual([3, 3, undefined]);
  });
  it("boxes what the box touches, and not the area around it", () => {
    expect([...shapesInBox(index, new Screen([20, 15], 1, 0, [-2, -2, 2, 2]), () => true)]).toEqual([0]);
  });
  it("labels an area beside its hole", () => {
    const { x, y } = labelPlaceOf(index, 1, new Screen([50, 50], 1, 0, [-99, -99, 99, 99]));
    expect(Math.max(Math.abs(x), Math.abs(y))).toBeGreaterThan(10);
  });
});

describe("styles", () => {
  it("keeps a file's colours, but for ink and those too pale to see", () => {
    const table = tableOf([
      { look: { colour: "#0000ff" } },
      { look: { colour: "ink" } },
      {},
      { look: { colour: "#ffff00" } },
    ]);
    const colours = (style) => [0, 1, 2, 3].map((row) => stylerOf(table, style, GRID, PAPER).appearanceAt(row).colour);
    expect(colours(STYLE).slice(0, 3)).toEqual(["#0000ff", "#000000", "#e8590c"]);
    expect(colours(STYLE)[3]).toMatch(/^#(..)\1(00)$/);
    expect(contrast(colours(STYLE)[3], "#ffffff")).toBeGreaterThan(2.3);
    expect(new Set(colours({ ...STYLE, colouring: { by: "layer" } }))).toEqual(new Set(["#e8590c"]));
  });

  it("divides heights into ranges, and keeps those with none apart", () => {
    const table = tableOf([0, 4.9, 5, 10, null].map((height) => ({ vertices: [at(0, 0, undefined, height)] })));
    const colouring = { by: "range", column: "height", classes: 2, breaks: "equal", ramp: "heat" } as const;
    expect(stylerOf(table, { ...STYLE, colouring }, GRID, PAPER).legend).toMatchObject([
      { from: 0, to: 5, count: 2 },
      { from: 5, to: 10, count: 2 },
      { kind: "empty", count: 1 },
    ]);
  });

  it("colours by category, with a chosen colour", () => {
    const table = tableOf(["K10", "K2", "K2", ""].map((code) => ({ code })));
    const colouring = { by: "category", column: "code", colours: [["K10", "#123456"]] } as never;
    expect(stylerOf(table, { ...STYLE, colouring }, GRID, PAPER).legend).toMatchObject([
      { value: "K2", count: 2 },
      { value: "K10", colour: "#123456" },
      { kind: "empty" },
    ]);
  });

  it("hides a folder with all in it, and shows one of them alone", () => {
    const table = tableOf(["a/b", "a/c", "ab"].map((group) => ({ look: { group } })));
    const shown = (hiddenGroups) =>
      [0, 1, 2].filter((row) => stylerOf(table, { ...STYLE, hiddenGroups }, GRID, PAPER).appearanceAt(row));
    expect(shown(["a"])).toEqual([2]);
    expect(shown(withGroupsShown(groupsOf(table), ["a"], ["a/c"], true))).toEqual([1, 2]);
  });

  it("reads days that cannot be mistaken", () => {
    expect(["2024-05-03T23:00+08:00", "3.05.2024", "2024年5月3日", "03/05/2024", "2024.5"].map(dayOf)).toEqual([
      20240503, 20240503, 20240503, 0, 0,
    ]);
    const table = tableOf(["", "2024-05-03"].map((When) => ({ attributes: { When } })));
    expect([...daysOf(table, STYLE).byRow]).toEqual([0, 20240503]);
    expect(daysOf(table, { ...STYLE, timeColumn: null })).toBeNull();
  });

  it("moves layers in their stack", () => {
    let stack = ["a", "b", "c"].map((id) => ({ id, style: { ...STYLE, order: undefined } }));
    const seen = [
      [2, 0],
      [0, 1],
    ].map(([from, to]) => {
      for (const { layer, order } of ordersAfterMove(stack, from, to)) layer.style.order = order;
      return (stack = inDrawingOrder(stack)).map(({ id }) => id).join("");
    });
    expect(seen).toEqual(["cab", "acb"]);
  });
});
