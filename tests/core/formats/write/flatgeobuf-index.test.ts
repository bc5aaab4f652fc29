import { expect, test } from "vitest";
import { hilbertOrder } from "#core/formats/flatgeobuf/write-index.ts";

test("the index visits a grid's cells one neighbour after another, as a Hilbert curve does", () => {
  const cells = Array.from({ length: 64 * 64 }, (_, i) => [(i % 64) + 0.5, Math.floor(i / 64) + 0.5]);
  const order = hilbertOrder(Float64Array.from(cells.flatMap((cell) => [...cell, ...cell])), [0, 0, 64, 64]);
  const path = Array.from(order, (item) => cells[item]);
  expect(new Set(path.slice(1).map(([x, y], i) => Math.hypot(x - path[i][0], y - path[i][1])))).toEqual(new Set([1]));
});
