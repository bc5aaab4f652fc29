import fc from "fast-check";
import { expect, it } from "vitest";
import { EAST, NORTH, shapeLayer, square } from "#tests/core/formats/write/shapes.ts";
import { exported } from "#tests/core/formats/write/support.ts";
import { readDrawing } from "./support.ts";

const number = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((thousandths) => thousandths / 1000);
const height = fc.option(number(1, 500));
const [place, size] = [number(0, 2000), number(1, 50)];
const look = fc.record({
  group: fc.constantFrom("Roads", "道路", "Опоры"),
  colour: fc.constantFrom("ink", "#ff0000", "#123456"),
});
const words = fc
  .array(fc.constantFrom("A", "道", "Ж", "°", "%%d", "^J", "\\P", "\\U+0041", "{", "}", "a b", "x\ny"), {
    minLength: 1,
    maxLength: 6,
  })
  .map((parts) => parts.join(""));

const feature = fc.tuple(fc.nat(6), place, place, height, size, look, words).map(([kind, x, y, z, r, own, name]) => {
  const rising = z === null ? null : z + 1;
  const half = [
    [x, y, z],
    [x + r, y + r, z, "arcMiddle"],
    [x + 2 * r, y, z],
  ];
  const filled = { ...own, fill: "solid", unoutlined: true };
  return [
    { shape: "point", look: own, at: [[x, y, z]] },
    {
      shape: "line",
      look: { ...own, weight: 0.35, dashes: [2, 1] },
      at: [
        [x, y, z],
        [x + r, y, rising],
        [x, y + r, z],
      ],
    },
    { shape: "line", look: own, at: [...half, [x + 2 * r, y - r, z]] },
    { shape: "arc", look: own, at: half },
    { shape: "area", look: filled, at: [...square(x, y, 3 * r, z), ...square(x + r, y + r, r, z, "newHole")] },
    {
      shape: "text",
      name,
      look: own,
      at: [
        [x, y, z],
        [x - r, y + 1, z],
      ],
    },
    {
      shape: "text",
      name,
      look: { ...own, align: "centre", baseline: "top" },
      at: [
        [x, y, z],
        [x, y + r, z],
      ],
    },
  ][kind];
});

/** An arc may come back the other way round, and a ring from another corner, so the order is left out. */
const spots = (at) =>
  new Set(at.map(([x, y, z]) => `${(x + 1e-7).toFixed(3)} ${(y + 1e-7).toFixed(3)} ${z?.toFixed(3)}`));

it("reads back what the DXF writer wrote", () => {
  const property = fc.asyncProperty(fc.array(feature, { minLength: 1, maxLength: 8 }), async (written) => {
    const { bytes } = await exported("dxf", [shapeLayer(written)], { plot: { scale: 500, labels: [] } });
    const drawing = await readDrawing(bytes);
    // What has a code is the symbol of a point.
    const read = drawing.features.filter(({ code }) => code === "");
    expect(read).toMatchObject(written.map(({ shape, name = "", look: own }) => ({ shape, name, look: own })));
    expect(read.map(({ vertices }) => spots(vertices.map((v) => [v.east - EAST, v.north - NORTH, v.height])))).toEqual(
      written.map(({ at }) => spots(at)),
    );
    expect(drawing.features.filter(({ shape, code }) => shape === "point" && code)).toEqual([]);
  });
  return fc.assert(property, { seed: 4, numRuns: 60, endOnFailure: true });
});
