import { describe, expect, it } from "vitest";
import { COMPUTED, EXACT } from "#core/survey/features.ts";
import { block, dxf, EXPECTED, expectAsEzdxf, fixture, LINE, places, readDrawing, segmentsOf } from "./support.ts";

const modern = await readDrawing(fixture("r2018.dxf"));
const { features, flattened } = modern;
const on = (layer) => features.filter(({ look }) => look.group === layer);
const only = async (entity, more = {}) => (await readDrawing(dxf([entity], more))).features;

describe("beside ezdxf", () => {
  it.each(Object.keys(EXPECTED.layers))("draws the same %s", (layer) => expectAsEzdxf(flattened, layer));

  it("draws the same from R12", async () => {
    const old = (await readDrawing(fixture("r12.dxf"))).flattened;
    for (const layer of EXPECTED.classic) expectAsEzdxf(old, layer);
  });

  it.each(["r12", "r2018"])("reads binary %s as it does text", async (name) => {
    const [binary, text] = [
      await readDrawing(fixture(`${name}-binary.dxf`)),
      await readDrawing(fixture(`${name}.dxf`)),
    ];
    expect(binary.features).toEqual(text.features);
  });

  it("leaves nothing out", () => expect(modern.skipped).toBe(0));
});

it("keeps an arc as three points and a circle as five, until a block stretches them", () => {
  expect(on("arc")[0].vertices.map(({ join }) => join)).toEqual(["continue", "arcMiddle", "continue"]);
  expect([on("circle")[0].shape, on("circle")[0].vertices.length]).toEqual(["arc", 5]);
  expect(on("insert mirrored").map(({ shape }) => shape)).toEqual(["line", "arc", "line", "point"]);
  expect(on("insert uneven").map(({ shape }) => shape)).toEqual(["line", "line", "line", "point"]);
});

it("marks the file's own numbers as exact, and the rest as computed", () => {
  expect(on("line")[0].vertices[1]).toMatchObject({ east: 528410.125, north: 3375605, height: 22 });
  expect(
    on("polyline")[0]
      .vertices.slice(0, 3)
      .map(({ decimals }) => decimals[0]),
  ).toEqual([EXACT, COMPUTED, EXACT]);
});

it("shears a block that is turned inside one that is stretched", async () => {
  const blocks = [block("A", LINE), block("B", "0 INSERT|2 A|10 1|20 0|50 45")];
  const [line] = await only("0 INSERT|2 b|10 10|20 20|41 2|42 1", { blocks });
  expect(places(line)).toEqual([
    [12, 20],
    [13.414213562, 20.707106781],
  ]);
});

it("closes a spline through fit points smoothly", async () => {
  const [{ vertices }] = await only("0 SPLINE|70 1|71 3|11 1|21 0|11 0|21 1|11 -1|21 0|11 0|21 -1");
  // The periodic cubic through a square's corners passes 11/16 along each axis half way between them.
  for (const [x, y] of [
    [1, 1],
    [-1, 1],
    [1, -1],
  ]) {
    expect(
      Math.min(...vertices.map(({ east, north }) => Math.hypot(east - (x * 11) / 16, north - (y * 11) / 16))),
    ).toBeLessThan(1e-6);
  }
  expect(vertices.at(-1)).toEqual(vertices[0]);
});

it("leaves out the frame of a polyline that is fitted with a spline", async () => {
  const vertex = (x, y, flags) => `0 VERTEX|10 ${x}|20 ${y}|70 ${flags}`;
  const vertices = [vertex(0, 0, 16), vertex(0, 0, 8), vertex(1, 1, 8), vertex(2, 0, 8), vertex(1, 2, 16)];
  const [line] = await only(["0 POLYLINE|66 1|70 4", ...vertices, "0 SEQEND"].join("|"));
  expect(places(line).flat()).toEqual([0, 0, 1, 1, 2, 0]);
});

it("draws only the visible edges of a face", async () => {
  const [face] = await only("0 3DFACE|10 0|20 0|11 4|21 0|12 4|22 3|13 0|23 3|70 5");
  expect([face.shape, places(face).flat()]).toEqual(["line", [4, 0, 4, 3, 0, 3, 0, 0]]);
});

it("gives a leader its arrowhead, at the size that overrides its style", async () => {
  const override = "1001 ACAD|1000 DSTYLE|1002 {|1070 41|1040 1.5|1002 }";
  const tables = ["0 DIMSTYLE|2 S|40 2|41 9"];
  const [line, head] = await only(`0 LEADER|3 S|10 0|20 0|10 10|20 0|${override}`, { tables });
  expect([places(line).flat(), places(head).flat()]).toEqual([
    [0, 0, 10, 0],
    [0, 0, 3, 0.5, 3, -0.5, 0, 0],
  ]);
});

describe("a polyline's width", () => {
  it("is a pen and a column along a slender line", async () => {
    const [line, ...rest] = await only("0 LWPOLYLINE|43 0.3|10 0|20 0|10 50|20 0");
    expect([line.look.weight, line.attributes, rest]).toEqual([0.6, { width: "0.3" }, []]);
  });

  it("is an area where it tapers", async () => {
    const [, arrow] = await only("0 LWPOLYLINE|10 0|20 0|40 2|41 0|10 50|20 0");
    expect([arrow.look.fill, places(arrow).flat()]).toEqual(["solid", [0, -1, 50, 0, 50, 0, 0, 1, 0, -1]]);
  });

  it("is an area in a doughnut", async () => {
    const [, ring] = await only("0 LWPOLYLINE|70 1|43 1|10 -2|20 0|42 1|10 2|20 0|42 1");
    expect(new Set(places(ring).map((at) => Math.hypot(...at).toFixed(6)))).toEqual(new Set(["1.500000", "2.500000"]));
  });
});

describe("a hatch", () => {
  const square = (from, to) =>
    `92 2|72 0|73 1|93 4|10 ${from}|20 ${from}|10 ${to}|20 ${from}|10 ${to}|20 ${to}|10 ${from}|20 ${to}|97 0`;
  const ringsOf = ({ vertices }) =>
    vertices.flatMap(({ join, east }, i) => (i === 0 || join !== "continue" ? `${join} ${east}` : []));

  it.each([
    [0, ["continue 0", "newHole 2", "newPart 4"]],
    [1, ["continue 0", "newHole 2"]],
    [2, ["continue 0"]],
  ])("fills islands in style %d", async (style, rings) => {
    const [area] = await only(
      `0 HATCH|70 1|91 3|${square(4, 6)}|${square(0, 10)}|${square(2, 8)}|75 ${style}|98 1|10 1|20 1`,
    );
    expect([ringsOf(area), area.look.fill, area.look.unoutlined]).toEqual([rings, "solid", true]);
  });

  it("turns round an edge that is written backwards", async () => {
    const edges = "72 1|10 4|20 0|11 0|21 0|72 1|10 4|20 0|11 4|21 3|72 1|10 0|20 0|11 4|21 3";
    expect(places((await only(`0 HATCH|70 1|91 1|92 1|93 3|${edges}|75 0`))[0]).flat()).toEqual([
      0, 0, 4, 0, 4, 3, 0, 0,
    ]);
  });

  it("is clipped strokes, or a tint and a note when they are too many", async () => {
    const hatch = (spacing) => `0 HATCH|62 1|70 0|91 1|${square(0, 10)}|75 0|78 1|53 0|43 0|44 0.5|45 0|46 ${spacing}`;
    const drawing = await readDrawing(dxf([hatch(1), hatch(1e-9), hatch(0)]));
    const [lines, ...tints] = drawing.features;
    expect(segmentsOf([lines]).map(([a, b]) => [a[0], b[0], a[1]])).toEqual(
      Array.from({ length: 10 }, (_, i) => [0, 10, i + 0.5]),
    );
    expect(tints.map(({ look }) => look.fill)).toEqual(["#ff000040", "#ff000040"]);
    expect(drawing.notes).toEqual({ cadHatchesTinted: { count: 2 } });
  });
});

describe("a Z of zero", () => {
  const points = (...heights) => heights.map((z) => `0 POINT|8 H|10 1|20 2${z === null ? "" : `|30 ${z}`}`);
  async function heights(entities) {
    const { features: all, notes } = await readDrawing(dxf(entities));
    return [all.flatMap(({ vertices }) => vertices.map(({ height }) => height)), notes.cadZeroHeights?.count];
  }

  it("is no height in a flat drawing", async () =>
    expect(await heights(points(0, null))).toEqual([[null, null], undefined]));
  it("is no height among real ones, with a note", async () =>
    expect(await heights(points(0, 125.5))).toEqual([[null, 125.5], 1]));
  it("is a height between soundings and levels", async () => {
    expect(await heights(points(-2, 0, null, 1.5))).toEqual([[-2, 0, null, 1.5], undefined]);
  });
  it("is a height at one end of a sloping line", async () => {
    expect(await heights(["0 LINE|10 0|20 0|30 0|11 1|21 1|31 4"])).toEqual([[0, 4], undefined]);
  });
});
