import { expect, test } from "vitest";
import { SYMBOL_NAMES } from "#core/survey/symbols.ts";
import { EAST, everyShape, NORTH, shapeLayer, TEXT } from "#tests/core/formats/write/shapes.ts";
import { awkwardLayer, layerOf } from "#tests/core/formats/write/support.ts";
import { exportedFile, python } from "./support.ts";

async function audited(layers, options?) {
  const drawing = python("audit-dxf.py", [await exportedFile("dxf", layers, options)]);
  expect(drawing.findings).toEqual([]);
  return { ...drawing, all: (type) => drawing.entities.filter((entity) => entity.type === type) };
}

test("ezdxf finds nothing to mend in points, in any encoding, or in an empty drawing", async () => {
  expect((await audited([awkwardLayer()])).all("POINT")).toHaveLength(4);
  expect((await audited([layerOf([["𠀋 Қазақ", "a/b", "1", "2", ""]])])).all("TEXT")[0].text).toBe("𠀋 Қазақ");
  expect((await audited([layerOf([])])).entities).toEqual([]);
});

test("ezdxf reads every shape as its own entity, on its layer and in its colour", async () => {
  const { all, layers } = await audited([everyShape()], { plot: { scale: 500 } });
  expect(all("INSERT")).toMatchObject([
    { name: "CS_CONTROL", layer: "Опора", xscale: 0.625, insert: [EAST + 10.123456789, NORTH + 20.5, 21.5] },
  ]);
  expect(all("POLYLINE").map(({ path }) => path.map(([, , height]) => height))).toEqual([
    [1, 2, 3.5],
    [4, 5],
  ]);
  expect(all("HATCH")).toMatchObject([{ layer: "宗地", color: 3, solid_fill: 1, loops: { length: 3 } }]);
  expect(all("ARC")).toMatchObject([{ center: [EAST, NORTH + 100, 7], radius: 50, start_angle: 0, end_angle: 180 }]);
  expect(all("TEXT").find(({ text }) => text === "河 Река")).toMatchObject({
    height: 2,
    rotation: 90,
    halign: 1,
    valign: 3,
  });
  expect([layers["Опора"], layers["Roads_Kerbs"][1]]).toEqual([
    [1, null],
    [0x12, 0x34, 0x56],
  ]);
});

test("a bulge goes round the side that its arc does", async () => {
  const at = [
    [0, 0],
    [10, 0],
    [15, 5, null, "arcMiddle"],
    [10, 10],
    [5, 15, null, "arcMiddle"],
    [10, 20],
  ];
  const [{ path }] = (await audited([shapeLayer([{ shape: "line", at }])])).all("LWPOLYLINE");
  const easts = (north) => path.filter(([, y]) => Math.abs(y - NORTH - north) < 0.01).map(([x]) => x - EAST);
  expect([easts(5), easts(15)]).toEqual([[expect.closeTo(15, 2)], [expect.closeTo(5, 2)]]);
});

test("every symbol is a block, and a long text of several lines comes back whole", async () => {
  const words = `${"长 {a} \\P ".repeat(80)}\nвторая`;
  const points = SYMBOL_NAMES.map((symbol, i) => ({ shape: "point", at: [[i, 0]], look: { symbol } }));
  const { all, blocks } = await audited([shapeLayer([...points, { ...TEXT, name: words }])]);
  expect(all("INSERT").map(({ name }) => blocks[name].length > 0)).toEqual(SYMBOL_NAMES.map(() => true));
  expect(all("MTEXT")[0].text).toBe(words);
});
